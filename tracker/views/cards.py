"""A character at a glance, which is a card; and the titles of the session, scene and place.

A meter is a value that is drawn as a bar: a track, which is a kind of hit points, or a gauge, such
as hunger. A panel is a feature's description of one part of a character, and its briefs are its
items in a few words. A session's rank is its position in the campaign, from 1. A `Voice` is a state
of the campaign, with the names and terms in which to word it.
"""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from events.ruleset import Gauge
from replay.frame import Session
from replay.state import Character, State
from tracker import words
from tracker.i18n import _
from tracker.views.panels import CHARACTER_PANELS, Meter, briefs
from tracker.voice import Voice

WITH_METERS = ("hit_points", "gauges")  # the names of the panels whose items are drawn as bars


@frozen
class Card:
    """What the party's table and the players' pages show of one character, already in words."""

    name: str
    states: tuple[str, ...]  # out, dying, dead, away
    meters: tuple[Meter, ...]  # hit points, and gauges such as hunger
    ills: tuple[str, ...]  # wounds and conditions
    things: tuple[str, ...]  # what they carry
    is_dead: bool

    @property
    def troubles(self) -> list[str]:
        """All that is wrong with them, the worst first. Of the dead, only that they are dead."""
        if self.is_dead:
            return list(self.states)
        low_meters = [meter for meter in self.meters if meter.low]
        low_meters.sort(key=lambda meter: meter.share)  # the emptiest bar first
        return [*self.states, *(meter.text for meter in low_meters), *self.ills]


def alike(party: Iterable[Card], most: int | None = None) -> dict[str, list[str]]:
    """Group the names of those who have the same troubles: {"hunger −1": ["Ana", "Bo"]}.

    With `most`, only that many of each one's troubles count, the worst first.
    """
    names = defaultdict(list)
    for member in party:
        troubles = member.troubles
        if troubles:
            names[", ".join(troubles[:most])].append(member.name)
    return names


def session_title(state: State) -> str:
    """Return the title of the latest session."""
    return title_of(state.session)


def title_of(session: Session) -> str:
    """Return "Session 3", or "Session 3: The ford" if the GM named it."""
    label = _("Session {n}", n=session.number)
    return words.labelled(label, session.title) if session.title else label


def session_status(state: State) -> str:
    """Return the latest session's title, with "(ended)" if it is over."""
    return words.annotated(session_title(state), _("ended") if state.session.ended else "")


def scene_title(state: State) -> str:
    """Return the scene's name, or "Scene 2". It is empty until the session's first scene."""
    scene = state.scene
    if not scene.number or scene.session != state.session.rank:  # none, or an earlier session's
        return ""
    return scene.title or _("Scene {n}", n=scene.number)


def place_title(state: State) -> str:
    """Say where the party is: "Tlacopan", "on the road from Tlacopan", or "" if nowhere yet."""
    road = state.band.road  # the band is the party or, once that is split, the part being followed
    if road:
        destination = state.topics[road.to].name
        time_left = words.duration(road.left)
        return _("on the road to {place}, {time} away", place=destination, time=time_left)
    place = words.marked(state.place_name, state.band.came_in_secret)
    if place and state.band.has_travelled:
        return _("on the road from {place}", place=place)
    return place


def card(voice: Voice, character: Character) -> Card:
    """Make a character's card from the features' panels."""
    return Card(
        name=voice.name(character.id),
        states=states(voice, character),
        meters=meters(voice, character),
        ills=tuple(briefs(voice, character, "troubles")),
        things=tuple(briefs(voice, character, "things")),
        is_dead=character.state_seen == "dead" and character.dead,  # and the players know it
    )


def columns(state: State) -> list[str]:
    """Return the keys of the meters that a table of the party shows.

    They are the game's main kind of hit points, if any player character has it, and each gauge
    that is in play.
    """
    keys = []
    if state.tracks:
        main_track = state.tracks[0].key
        if any(main_track in character.numbers for character in state.players):
            keys.append(main_track)
    return keys + [gauge.key for gauge in state.ruleset.gauges if is_in_play(state, gauge)]


def is_in_play(state: State, gauge: Gauge, character: Character | None = None) -> bool:
    """Is a gauge worth showing, for the party or for that character?

    One that the settings keep still is not, unless the GM has moved it by hand.
    """
    if not _is_kept_still(state, gauge):
        return True
    characters = [*state.players, character] if character else state.players
    return any(each.gauges.get(gauge.key, gauge.start) != gauge.start for each in characters)


def _is_kept_still(state: State, gauge: Gauge) -> bool:
    """Do the settings keep this gauge from mattering?

    With `rule survival off`, a gauge that drops `every` so often, as hunger does, no longer drops.
    One that time never lowers, such as morale, stops mattering only if its penalties are off too.
    """
    if state.is_on("survival"):
        return False
    if gauge.every:
        return True
    return bool(gauge.penalises) and not state.is_on("penalties")


def meals_in_play(state: State, character: Character | None = None) -> list[Gauge]:
    """Return the gauges in play that a meal restores."""
    return [gauge for gauge in state.ruleset.meals.values() if is_in_play(state, gauge, character)]


def meters(voice: Voice, character: Character) -> tuple[Meter, ...]:
    """Return a character's hit points, and then their gauges that are in play."""
    state = voice.state
    every = every_meter(voice, character)
    if state.is_on("survival"):
        return every
    idle = [gauge.key for gauge in state.ruleset.gauges if not is_in_play(state, gauge, character)]
    return tuple(meter for meter in every if meter.key not in idle)


def every_meter(voice: Voice, character: Character) -> tuple[Meter, ...]:
    """Return a character's hit points, and then all their gauges."""
    found = []
    for name in WITH_METERS:
        for item in CHARACTER_PANELS.named[name].describe(voice, character):
            if item.meter:
                found.append(item.meter)
    return tuple(found)


def states(voice: Voice, character: Character) -> tuple[str, ...]:
    """Word a character's state, such as ("dying", "away"). It is empty if all is well.

    If the players believe otherwise, because of a secret, the GM is told both.
    """
    state = voice.term(character.state)
    # `state_seen` is what the players believe. Of a hidden NPC, they believe nothing.
    if character.state != character.state_seen and not character.secret:
        state = words.instead(state, voice.term(character.state_seen))
    elif character.state == "ok":
        state = ""
    found = [state] if state else []
    if character.away:
        found.append(voice.term("away"))
    return tuple(found)


def is_long_dead(state: State, character: Character) -> bool:
    """Is the session of their death over? If so, their gauges are no longer shown."""
    if not character.dead:
        return False
    session = state.session
    current_or_next = session.rank + 1 if session.ended else session.rank
    return current_or_next > character.died_in  # the rank of the session of their death
