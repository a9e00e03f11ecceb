"""Hit points in words: the objections, the line that answers each event, and their panel.

A track is one kind of hit points. The main one is called Vigueur, and a loss of it is an Impact.
"""

from collections.abc import Iterator
from functools import lru_cache

from events.vigueur import CameRound, ImpactTaken, MaximumChanged, VigueurRegained, WentOut
from replay.state import Character
from tracker.engine.objections import objections
from tracker.features.vigueur.rules import MAIN, AgainstVigueur
from tracker.i18n import N_, _, language
from tracker.language.drafts.draft import Act, Draft
from tracker.views.crowds import wave_of
from tracker.views.lines import ALERT, GOOD, Line
from tracker.views.panels import Item, Meter, panel
from tracker.views.parts import Change
from tracker.views.wording import FOUND_BY, answers, changed, gists
from tracker.voice import Voice, add_terms, local

add_terms(impact=N_("Impact"))
# The words by which a search of the log finds these events.
FOUND_BY[ImpactTaken] = "hit"
FOUND_BY[WentOut] = "out hors de combat"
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
    change = Change(event.who, voice.term(event.track), event.before, event.after)
    return changed(voice, change, f"{voice.term('impact')} {event.impact}", event.cause)


@answers
def regained(voice: Voice, event: VigueurRegained) -> Line:
    change = Change(event.who, voice.term(event.track), event.before, event.after)
    return changed(voice, change, _("given back") if event.by_effort else "")


@answers
def maximum_changed(voice: Voice, event: MaximumChanged) -> Line | None:
    """The new maximum. A change to that of a track which is turned off is not told."""
    if event.before is not None and all(track.key != event.track for track in voice.state.tracks):
        return None
    label = _("maximum {track}", track=voice.term(event.track))
    change = Change(event.who, label, event.before, event.after)
    return changed(voice, change, f"{event.current}/{event.after}")


@answers
def went_out(voice: Voice, event: WentOut) -> Line:
    """Say that they are out, and suggest a wound unless they are one of a nameless wave of foes."""
    if wave_of(voice, event.who):
        message = N_("{name} is out.")
    else:
        message = N_("{name} is out. A `wound` may be in order.")
    return Line(_(message, name=voice.name(event.who)), ALERT)


@answers
def came_round(voice: Voice, event: CameRound) -> Line:
    return Line(_("{name} is up again.", name=voice.name(event.who)), GOOD)


@gists
def level_gist(voice: Voice, event: ImpactTaken | VigueurRegained) -> str:
    return f"{voice.name(event.who)} {event.before} → {event.after}"


@panel("keys")
def hit_points(voice: Voice, character: Character) -> Iterator[Item]:
    """Two items for each track: its value and its maximum.

    The two usual tracks are always there, if only as empty items, so that the JSON keeps its keys.
    """
    numbers = character.numbers
    counting = {track.key: track for track in voice.state.tracks}
    for key in dict.fromkeys((MAIN, "mental", *counting)):
        if key in counting and f"{key}_max" in numbers:  # which the players never have for an NPC
            yield from _track_items(
                who=character.name,
                key=key,
                label=local(counting[key].names),
                value=numbers[key],
                most=numbers[f"{key}_max"],
                tongue=language(),
            )
        else:
            yield Item(key, numbers.get(key) if key in counting else None)
            yield Item(f"{key}_max")


@lru_cache(maxsize=1_024)  # a page's slider has the same ones at every step
def _track_items(
    who: str, key: str, label: str, value: int, most: int, tongue: str
) -> tuple[Item, Item]:
    """A track's value, with its bar and buttons, and its maximum. `tongue` only keys the cache."""
    meter = Meter(key, label, value, lowest=0, highest=most, is_gauge=False)
    track = None if key == MAIN else key
    acts = (Act(Draft.of("hit", who=who, track=track)), Act(Draft.of("heal", who=who, track=track)))
    return (
        Item(key, value, label, str(value), meter=meter, acts=acts),
        Item(f"{key}_max", most, _("maximum {track}", track=label), str(most)),
    )
