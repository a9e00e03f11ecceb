"""Hit points in words: the objections, and the line that answers each event.

A track is one kind of hit points. The main one is called Vigueur, and a loss of it is an Impact.

`@answers` words an event for the GM just after its line, and `@gists` gives an event's few words in
the log. A `Line` is written for the prompt. On the GM's screen, `for_taps` gives it other words.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from events.vigueur import CameRound, ImpactTaken, MaximumChanged, VigueurRegained, WentOut
from tracker.engine.objections import objections
from tracker.features.vigueur.rules import AgainstVigueur
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.views.crowds import wave_of
from tracker.views.lines import ALERT, GOOD, Line
from tracker.views.parts import Change, Offer
from tracker.views.wording import FOUND_BY, answers, changed, gists
from tracker.voice import Voice

# The words by which a search of the log finds these events.
FOUND_BY[ImpactTaken] = "hit"
FOUND_BY[WentOut] = "out hors de combat"
# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstVigueur.NO_TRACK: (
            N_("{name} has no {term}."),
            N_("`set {name} {field} 6` gives some."),
        ),
        AgainstVigueur.TRACK_OFF: (
            N_("Vigueur Mentale is off."),
            N_("`rule mental on` turns it on."),
        ),
        AgainstVigueur.ABOVE_MAXIMUM: (N_("{name} has at most {maximum} {term}."), ""),
    }
)


@answers
def impact_taken(voice: Voice, event: ImpactTaken) -> Line:
    change = Change(voice.term(event.track), event.before, event.after)
    return changed(voice, event.who, change, f"{voice.term('impact')} {event.impact}", event.cause)


@answers
def regained(voice: Voice, event: VigueurRegained) -> Line:
    change = Change(voice.term(event.track), event.before, event.after)
    # An Effort is a reroll, which may give back what the first roll took.
    return changed(voice, event.who, change, _("given back") if event.by_effort else "")


@answers
def maximum_changed(voice: Voice, event: MaximumChanged) -> Line | None:
    """The new maximum. A change to that of a track which is turned off is not told."""
    is_turned_off = all(track.key != event.track for track in voice.state.tracks)
    had_a_maximum = event.before is not None
    if had_a_maximum and is_turned_off:
        return None
    label = _("maximum {track}", track=voice.term(event.track))
    change = Change(label, event.before, event.after)
    return changed(voice, event.who, change, f"{event.current}/{event.after}")


@answers
def went_out(voice: Voice, event: WentOut) -> Line:
    """Say that they are out, and suggest a wound unless they are a numbered foe, like Bandit2."""
    name = voice.name(event.who)
    is_out = _("{name} is out.", name=name)
    character = voice.state.characters.get(event.who)
    if wave_of(voice, event.who):
        return Line(is_out, ALERT)
    line = Line(_("{name} is out. A `wound` may be in order.", name=name), ALERT)
    if not character:  # they are no longer in the story, so no button can give them a wound
        return line.for_taps(is_out)
    return line.for_taps(is_out, Offer(_("Give a wound"), Draft.of("wound", who=character.name)))


@answers
def came_round(voice: Voice, event: CameRound) -> Line:
    return Line(_("{name} is up again.", name=voice.name(event.who)), GOOD)


@gists
def level_gist(voice: Voice, event: ImpactTaken | VigueurRegained) -> str:
    return f"{voice.name(event.who)} {event.before} → {event.after}"
