"""Summing up the followers: the NPCs, such as porters or mules, who travel with the party.

A wave is several NPCs made by one line, such as twenty porters, and is shown as one team. A gauge
is a need such as hunger, and a track is a kind of hit points.
"""

from collections import Counter, defaultdict

from attrs import frozen

from events.ruleset import Gauge
from replay.state import Character
from tracker.features.gear.burden import Weights, capacity_of, loads
from tracker.features.gear.panels import carried_text, lot_text
from tracker.i18n import _
from tracker.views import cards
from tracker.views.crowds import wave_of
from tracker.views.panels import Meter, briefs
from tracker.voice import Voice, local

NAMED = 3  # the most members of a team whose troubles are listed


@frozen
class Team:
    """One follower, or the living of one wave."""

    name: str
    members: list[Character]
    gauges: list[Meter]  # of whoever is worst off
    notes: list[str]  # their troubles (such as wounds), the weight that they carry, their things


def waves(voice: Voice) -> list[list[Character]]:
    """Group the followers by wave, with a wave's dead in a group of their own.

    If the party has split, these are only the followers of the part that is being played.
    """
    state = voice.state
    if not state.had_followers:
        return []
    found = defaultdict(list)
    for character in state.characters.values():
        if not (character.follower and character.id in state.band.members):
            continue
        # Someone who died in an earlier session is listed only while things remain on the body.
        if character.items or not cards.is_long_dead(state, character):
            wave = wave_of(voice, character.id) or character.id
            found[wave, character.dead].append(character)
    return list(found.values())


def teams(voice: Voice) -> list[Team]:
    every_wave = waves(voice)
    carried = loads(voice.state) if every_wave else {}
    return [team_of(voice, members, carried) for members in every_wave]


def team_of(voice: Voice, members: list[Character], carried: Weights) -> Team:
    """Sum up one wave. `carried` has everyone's load."""
    lead = members[0]
    name = voice.name(lead.id)
    if len(members) > 1:
        name = f"{wave_of(voice, lead.id)} ×{len(members)}"
    if lead.dead:
        gauges: list[Meter] = []
        notes = list(cards.states(voice, lead))
    else:
        gauges = []
        for gauge in voice.state.ruleset.meals.values():  # the gauges that a meal restores
            if any(cards.is_in_play(voice.state, gauge, member) for member in members):
                gauges.append(_worst_off(members, gauge))
        notes = _troubles(voice, members)
        if load := _load_text(members, carried):
            notes.append(load)
    held: Counter[str] = Counter()
    for member in members:
        held += Counter(member.items)
    for thing, count in held.items():
        notes.append(lot_text(voice, thing, count))
    return Team(name, members, gauges, notes)


def _worst_off(members: list[Character], gauge: Gauge) -> Meter:
    """Return a meter for the lowest level that any of them has on that gauge."""
    level = min(member.gauges.get(gauge.key, gauge.highest) for member in members)
    return Meter(gauge.key, local(gauge.names), level, gauge.lowest, gauge.highest, is_gauge=True)


def _load_text(members: list[Character], carried: Weights) -> str:
    """Word what they carry together, as in "load 32/40"; or nothing, with no load or capacity."""
    weight = sum(carried.get(member.id, 0) for member in members)
    capacity = sum(capacity_of(member) for member in members)
    label = _("load")
    if capacity:
        return f"{label} {carried_text(weight)}/{capacity}"
    if weight:
        return f"{label} {carried_text(weight)}"
    return ""


def _troubles(voice: Voice, members: list[Character]) -> list[str]:
    """List the troubles of the first few members who have any, and count the others."""
    found = []
    for member in members:
        if own := _own_troubles(voice, member):
            text = ", ".join(own)
            found.append(f"{voice.name(member.id)} {text}" if len(members) > 1 else text)
    if len(found) > NAMED:
        return [*found[:NAMED], _("{n} more", n=len(found) - NAMED)]
    return found


def _own_troubles(voice: Voice, member: Character) -> list[str]:
    """List their lost hit points, states, wounds and conditions. The team's row has the gauges."""
    troubles = []
    for track in voice.state.tracks:
        points = member.numbers.get(track.key)
        most = member.numbers.get(f"{track.key}_max")
        if most and points != most:
            troubles.append(f"{points}/{most}")
    troubles += cards.states(voice, member)
    if member.wounds or member.conditions:
        troubles += briefs(voice, member, "troubles")  # the short form of each one
    return troubles
