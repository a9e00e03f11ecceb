"""A roll that the GM has asked a player for, in words: objections and answers.

An `@answers` function words an event for the GM, just after the line that caused it.
`@answers_last` adds to the end of an answer, and sees the state before and after the line.
`voice.told` is the entry (the line of play) being answered. For the GM's screen, `for_taps` gives a
line other words.
"""

from collections.abc import Iterator

from events.asks import Asked, AskEnded
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.decide import decide
from tracker.engine.objections import objections
from tracker.engine.registry import no_dice
from tracker.engine.request import Who
from tracker.features.asks.panels import asked_text
from tracker.features.asks.rules import AgainstAsks, Ask
from tracker.features.rolls.wording import missing_lines
from tracker.i18n import N_, _
from tracker.refusal import Refusal
from tracker.views.facts import told_with_others
from tracker.views.lines import ALERT, Line
from tracker.views.surroundings import Surroundings
from tracker.views.wording import answers, answers_last
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(Asked, AskEnded)
# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstAsks.SECRET_TEST: (
            N_("The test that {name} owes is secret."),
            N_("`endure {name}` makes it out of sight."),
        ),
        AgainstAsks.NOT_ASKED: (
            N_("No roll is asked of them."),
            N_("`ask` alone lists those that are."),
        ),
    }
)


@answers
def roll_asked(voice: Voice, event: Asked) -> Iterator[Line]:
    yield Line(asked_text(voice, event))
    if voice.told and isinstance(voice.told.request, Ask):
        yield from missing_lines(voice, voice.told.request.missing)


@answers
def ask_ended(voice: Voice, event: AskEnded) -> Line | None:
    text = _("The roll that was asked of {name} is withdrawn.", name=voice.name(event.who))
    return None if event.rolled else Line(text)


def show_asks(campaign: Campaign) -> list[Line]:
    """A line for each request that is waiting, with anything that stops it being answered."""
    voice = campaign.voice
    lines = []
    for event in campaign.state.asks.values():
        text = words.annotated(asked_text(voice, event), _hindrance(voice.state, event))
        lines.append(Line(f"#{event.ask} {text}").for_taps(text))
    return lines or [Line(_("No roll is waited for."))]


@answers_last
def hindered_asks(around: Surroundings) -> Iterator[Line]:
    """After a line of play, warn of each waiting request that can no longer be answered.

    Only earlier requests are checked, and only those about someone whom this line has affected.
    """
    state = around.after
    entry = around.entry
    for asked in state.asks.values():
        sides = set(asked.about)
        is_touched = any(sides.intersection(event.about) for event in entry.events)
        if asked.ask == entry.number or not is_touched:
            continue
        if why := _hindrance(state, asked):
            stuck = N_("{name} can no longer answer #{n}. {why}")
            name = around.voice.name(asked.who)
            line = Line(_(stuck, name=name, n=asked.ask, why=why), ALERT, stands_apart=True)
            told = N_("{name} can no longer make the roll that was asked. {why}")
            yield line.for_taps(_(told, name=name, why=why))


def _hindrance(state: State, asked: Asked) -> str:
    """Why that request can no longer be answered, or "". The player is not told.

    It is found by trying the same request again, as things now stand.
    """
    try:
        decide(state, Ask(Who.only(asked.who), (asked.terms,), force=asked.forced), no_dice)
    except Refusal as refusal:
        return refusal.message
    return ""
