"""A character at a glance, and the titles of the session and the scene."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from replay.frame import Session
from replay.state import Character, State
from tracker import words
from tracker.i18n import _
from tracker.views.panels import CHARACTER_PANELS, Meter, briefs
from tracker.voice import Voice

WITH_METERS = ("hit_points", "gauges")  # panels


@frozen
class Card:
    name: str
    states: tuple[str, ...]  # out, dying, dead, away; in words
    meters: tuple[Meter, ...]
    ills: tuple[str, ...]  # wounds and conditions
    things: tuple[str, ...]
    is_dead: bool

    @property
    def troubles(self) -> list[str]:
        """The worst first. The dead have no other."""
        if self.is_dead:
            return list(self.states)
        low = sorted((meter for meter in self.meters if meter.low), key=lambda meter: meter.share)
        return [*self.states, *(meter.text for meter in low), *self.ills]


def alike(party: Iterable[Card], most: int | None = None) -> dict[str, list[str]]:
    """The names of those in trouble, by their troubles, or by their `most` worst."""
    names = defaultdict(list)
    for member in party:
        if troubles := member.troubles:
            names[", ".join(troubles[:most])].append(member.name)
    return names


def session_title(state: State) -> str:
    return title_of(state.session)


def title_of(session: Session) -> str:
    label = _("Session {n}", n=session.number)
    return words.labelled(label, session.title) if session.title else label


def session_status(state: State) -> str:
    return words.annotated(session_title(state), _("ended") if state.session.ended else "")


def scene_title(state: State) -> str:
    """Empty until the session's first `scene` line."""
    scene = state.scene
    if not scene.number or scene.session != state.session.rank:
        return ""
    return scene.title or _("Scene {n}", n=scene.number)


def place_title(state: State) -> str:
    """Tlacopan, or: on the road from Tlacopan."""
    if road := state.band.road:
        to, time = state.topics[road.to].name, words.duration(road.left)
        return _("on the road to {place}, {time} away", place=to, time=time)
    place = words.marked(state.place_name, state.band.came_in_secret)
    return (
        _("on the road from {place}", place=place) if place and state.band.has_travelled else place
    )


def card(voice: Voice, character: Character) -> Card:
    ills, things = (
        tuple(briefs(voice, character, "troubles")),
        tuple(briefs(voice, character, "things")),
    )
    footing, is_dead = states(voice, character), character.state_seen == "dead" and character.dead
    return Card(voice.name(character.id), footing, meters(voice, character), ills, things, is_dead)


def columns(state: State) -> list[str]:
    """The meters that a table of the party shows."""
    main = [track.key for track in state.tracks[:1]]
    held = [key for key in main if any(key in character.numbers for character in state.players)]
    return [*held, *(gauge.key for gauge in state.ruleset.gauges)]


def meters(voice: Voice, character: Character) -> tuple[Meter, ...]:
    panels = (CHARACTER_PANELS.named[name] for name in WITH_METERS)
    return tuple(i.meter for each in panels for i in each.describe(voice, character) if i.meter)


def states(voice: Voice, character: Character) -> tuple[str, ...]:
    state = voice.term(character.state)
    if character.state != character.state_seen and not character.secret:
        state = words.instead(state, voice.term(character.state_seen))
    elif character.state == "ok":
        state = ""
    return tuple(filter(None, (state, voice.term("away") if character.away else "")))


def is_long_dead(state: State, character: Character) -> bool:
    """The session of their death is over, so their gauges are no longer shown."""
    return character.dead and state.session.rank + state.session.ended > character.died_in
