"""Hit points, in words."""

from events.vigueur import CameRound, ImpactTaken, MaximumChanged, VigueurRegained, WentOut
from replay.state import Character, State
from tracker import words
from tracker.engine.objections import objections
from tracker.features.vigueur.rules import MAIN, Against
from tracker.i18n import N_, _
from tracker.views.screen import ALERT, GOOD, Line
from tracker.views.wording import FOUND_AS, Json, answers, change, character_json, gists
from tracker.voice import Voice, add_terms

add_terms(impact=N_("Impact"))
FOUND_AS[ImpactTaken] = "hit"
objections({
    Against.NO_TRACK: (N_("{name} has no {term}."), N_("`set {name} {field} 6` gives some.")),
    Against.TRACK_OFF: (N_("Vigueur Mentale is off."), N_("`rule mental on` turns it on.")),
    Against.ABOVE_MAXIMUM: (N_("{name} has at most {maximum} {term}."), ""),
})  # fmt: skip


@answers(ImpactTaken)
def impact_taken(voice: Voice, event: ImpactTaken) -> Line:
    text = change(voice, event.who, voice.term(event.track), event.before, event.after)
    return Line(words.annotated(text, f"{voice.term('impact')} {event.impact}", event.cause))


@answers(VigueurRegained)
def regained(voice: Voice, event: VigueurRegained) -> Line:
    text = change(voice, event.who, voice.term(event.track), event.before, event.after)
    return Line(words.annotated(text, _("given back") if event.by_effort else ""))


@answers(MaximumChanged)
def maximum_changed(voice: Voice, event: MaximumChanged) -> Line | None:
    if event.before is not None and all(track.key != event.track for track in voice.state.tracks):
        return None
    label = _("maximum {track}", track=voice.term(event.track))
    text = change(voice, event.who, label, event.before, event.after)
    return Line(words.annotated(text, f"{event.current}/{event.after}"))


@answers(WentOut)
def went_out(voice: Voice, event: WentOut) -> Line:
    return Line(_("{name} is out. A `wound` may be in order.", name=voice.name(event.who)), ALERT)


@answers(CameRound)
def came_round(voice: Voice, event: CameRound) -> Line:
    return Line(_("{name} is up again.", name=voice.name(event.who)), GOOD)


@gists(ImpactTaken, VigueurRegained)
def level_gist(voice: Voice, event: ImpactTaken | VigueurRegained) -> str:
    return f"{voice.name(event.who)} {event.before} → {event.after}"


@character_json(10)
def tracks_json(state: State, character: Character) -> Json:
    counting = {track.key for track in state.tracks}
    return {
        key + end: character.numbers.get(key + end) if key in counting else None
        for key in (MAIN, "mental")
        for end in ("", "_max")
    }
