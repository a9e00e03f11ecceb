"""What any entry can hold, in words: a caption, an alert, or a rule that the GM overrode.

An `@answers` function words an event for the GM, just after the line that caused it. A `@tells`
function gives the fact for the recap. `objections` gives each refusal's message and hint.

A fact's salience is how much it matters to the story. For the GM's screen, `for_taps` gives a line
other words, and `drawn_as` gives a line a drawn form.
"""

from events.entry import Captioned, Doubted, Forced, NothingChanged
from events.noticing import SecretBore
from tracker import words
from tracker.engine.objections import objections, worded
from tracker.features.crowd import Unfit
from tracker.i18n import N_, _
from tracker.language.vocabulary import vocabulary_of
from tracker.views.facts import Fact, Salience, happened, tells, told_with_others
from tracker.views.journal import reasons
from tracker.views.lines import ALERT, QUIET, Line
from tracker.views.parts import Prose
from tracker.views.wording import answered_with_others, answers
from tracker.voice import Voice

# These events get no line of their own in the answer to the GM.
answered_with_others(Doubted)
# These events get no sentence of their own in a recap.
told_with_others(Captioned, NothingChanged, Doubted, SecretBore)
objections(
    {
        Unfit.NPC: (
            N_("{name} is an NPC: this is for player characters."),
            N_("`note` records anything else."),
        ),
        Unfit.DEAD: (N_("{name} is dead."), N_("`force stabilise {name}` brings them back.")),
    }
)


@answers
def captioned(voice: Voice, event: Captioned) -> Line:
    line = Line(words.labelled(_("Caption"), event.text), QUIET)
    return line.drawn_as(Prose(event.text, is_a_caption=True))


@answers
def nothing_changed(voice: Voice, event: NothingChanged) -> Line:
    """The screen shows no typed line, so it also says what the entry was."""
    line = Line(_("Nothing changed."))
    command = voice.told and vocabulary_of(voice.state.ruleset).command_of(voice.told.text)
    if not command:
        return line
    return line.for_taps(_("“{action}” changed nothing.", action=command.title))


@answers
def secret_bore(voice: Voice, event: SecretBore) -> Line:
    """Alert the GM that a secret about someone, such as their death, bore on a public line."""
    truth = _("dismissed") if event.truth == "gone" else voice.term(event.truth)
    if event.takes_part:
        message = N_("{name} ({truth}) seems to take part, as the players would notice a gap.")
    else:
        message = N_("{name} ({truth}) is left out, which the players may notice.")
    return Line(_(message, name=event.name, truth=truth), ALERT)


@answers
def forced(voice: Voice, event: Forced) -> Line:
    """Quote the objections that `force` overrode."""
    refusals = [worded(voice, objection) for objection in event.overridden]
    overridden = " ".join(message for message, _hint in refusals)
    line = Line(words.labelled(_("Forced"), overridden), QUIET)
    return line.for_taps(words.labelled(_("Forced"), reasons(voice, event.overridden)))


def overrides(voice: Voice) -> str:
    return _("the GM overrides a rule")


@tells
def tell_forced(voice: Voice, event: Forced) -> Fact:
    return happened(overrides, salience=Salience.MINOR)
