"""What has just been played, and what the Fight tab offers because of it."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from attrs import evolve, frozen

from events.cast import Appeared, CharacterCreated, Returned
from events.fight import FightEnded
from events.frame import SceneStarted
from events.ids import CharacterId
from replay.state import Character, State
from tracker.engine.campaign.story import Entry
from tracker.features.dice.face_fields import faces_field
from tracker.features.dice.faces import BY_THE_TOOL
from tracker.features.fight.arranging import GiveTurn
from tracker.features.fight.rules import NextTurn, OrderFight
from tracker.features.fight.turns import members
from tracker.features.rolls.rules import Roll
from tracker.features.strikes.rules import Strike
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import opened

LOOKED_BACK = 16  # entries
# What the next of a wave keeps of an attack: the target, and how they defend.
_OF_THE_TARGET = ("target", "difficulty", "their_traits")


def lately(board: Board) -> list[Entry]:
    """The latest entries, newest first, since time last passed or a scene or a fight ended.

    There are none when the screen shows the past.
    """
    if board.state is not board.campaign.state:
        return []
    story = board.campaign.story
    links = list(story.links(max(1, story.length - LOOKED_BACK))) if story.length else []
    timeless = []
    for link, earlier in pairwise(reversed(links)):
        if earlier.clock != link.clock:  # a journey's entry may have thousands of events to read
            break
        timeless.append(link)
    entries = list(story.entries_of(timeless[::-1]))
    return list(takewhile(lambda entry: not _turns_the_page(entry), reversed(entries)))


def _turns_the_page(entry: Entry) -> bool:
    return any(isinstance(event, (FightEnded, SceneStarted)) for event in entry.events)


def arrivals(entries: Sequence[Entry]) -> set[CharacterId]:
    """Those who were made, shown or brought back in those entries, since a fight last began."""
    found = set()
    for entry in takewhile(lambda entry: not isinstance(entry.request, OrderFight), entries):
        for event in entry.events:
            if isinstance(event, (CharacterCreated, Appeared, Returned)):
                found.add(event.who)
    return found


def stands(state: State, character: Character) -> bool:
    """Whether they are there, able to roll, and have not left the fight."""
    has_left = state.fight is not None and character.id in state.fight.withdrawn
    return character.state == "ok" and not (character.away or has_left)


@frozen
class NextAttack:
    """The same attack again, by the next of a wave: Wolf2 after Wolf1."""

    attacker: Character
    target: Character
    is_secret: bool
    buttons: list[Button]  # to have the tool roll, and to give the faces


def next_attack(board: Board, entries: Sequence[Entry]) -> NextAttack | None:
    """The latest attack of a wave, for its next member, if the target still stands.

    Once the turn has passed, it is offered only to that wave's members whose turn it is.
    """
    state = board.state
    has_turn_passed = False
    for entry in entries:
        attack = entry.request
        if isinstance(attack, (NextTurn, GiveTurn)):
            has_turn_passed = True
        elif isinstance(attack, Strike) or (isinstance(attack, Roll) and attack.kind == "attack"):
            wave = _wave_of(state, attack.about[0])
            if not has_turn_passed:
                later = [each for each in wave if each.id > attack.about[0]]
                return _repeated(board, attack, later)
            if up := [each for each in wave if each.id in _those_who_play(state)]:
                return _repeated(board, attack, up)
    return None


def _those_who_play(state: State) -> list[CharacterId]:
    if not state.fight:
        return []
    return [each.id for each in members(state, state.fight.order[state.fight.place])]


def _wave_of(state: State, who: CharacterId) -> list[Character]:
    """The members of their numbered group, if they are of one."""
    for group in state.groups.values():
        if group.numbered and who in group.members:
            return [state.characters[member] for member in group.members]
    return []


def _repeated(board: Board, attack: Roll | Strike, wave: list[Character]) -> NextAttack | None:
    """That attack for the first of them who stands. A public one is never a hidden NPC's."""
    state = board.state
    target = state.characters.get(attack.about[1])
    if not (target and stands(state, target)):
        return None
    for attacker in wave:
        would_be_shown = attacker.secret and not attack.secret
        if stands(state, attacker) and attacker is not target and not would_be_shown:
            buttons = _buttons(board, attack, attacker)
            return NextAttack(attacker, target, is_secret=attack.secret, buttons=buttons)
    return None


def _buttons(board: Board, attack: Roll | Strike, attacker: Character) -> list[Button]:
    """One that has the tool throw all the dice, and one that asks for the faces.

    If the tool threw for one side only, as for the wolf and not the player, the second keeps that.
    """
    played = opened(board.voice, attack)
    draft = _made_by(attacker, played)
    sides = [faces_field(side) for side in range(len(attack.approaches))]
    by_the_tool = evolve(draft, values=draft.values | dict.fromkeys(sides, ()))
    the_tools = [name for name in sides if played.one(name) == BY_THE_TOOL]
    if len(the_tools) < len(sides):
        draft = evolve(draft, values=draft.values | dict.fromkeys(the_tools, (BY_THE_TOOL,)))
    rolling = board.buttons.for_draft(by_the_tool, _("Roll for me"))
    giving = [evolve(each, icon="dices") for each in board.buttons.for_draft(draft, _("Real dice"))]
    return rolling + giving


def _made_by(attacker: Character, played: Draft) -> Draft:
    """That attack on the same target, with its traits and weapon if this attacker has them too."""
    values = {name: played.values[name] for name in _OF_THE_TARGET if played.every(name)}
    values["who"] = (attacker.name,)
    traits = played.every("traits")
    if traits and all(trait in attacker.traits for trait in traits):
        values["traits"] = traits
    if played.one("weapon") in attacker.items:
        values["weapon"] = played.every("weapon")
    return Draft("attack", values, secret=played.secret)
