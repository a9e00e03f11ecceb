"""The rows of the Fight tab. A block is one turn or one wave, and has a row for each character.

A wave is a group of numbered NPCs, such as Wolf1 to Wolf3. A character `stands` if they are there,
are able to roll, and have not left the fight.
"""

import re
from collections.abc import Sequence

from attrs import Factory, evolve, frozen

from events.fight import Turn
from events.ids import CharacterId
from replay.rolls import ROLES, usual_weapon
from replay.state import Character, State
from tracker.features.fight.turns import name_of
from tracker.features.gear.packs import impact_with
from tracker.features.strikes.drafts import harm_to
from tracker.gm_screen.areas.fight_lately import has_hit_points, knock_out_of, stands
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button, with_icon
from tracker.gm_screen.figures import NameTag, figure
from tracker.i18n import _
from tracker.language.registry import profile_of
from tracker.views.panels import Meter, briefs

# A name that ends with a number, such as `Wolf2` or `Guerrier jaguar 12`.
_NUMBERED = re.compile(r"(?P<stem>.*\D)(?P<number>[0-9]{1,4})")


@frozen
class FighterRow:
    """One character. Their name is in two parts, so that a long one is cut before its number."""

    id: CharacterId
    stem: str
    number: str = ""
    life: Meter | None = None
    marks: Sequence[NameTag] = ()  # such as dying or fled; then wounds and conditions
    is_secret: bool = False
    is_down: bool = False
    is_here: bool = True  # False for an NPC who has fled, and so has no sheet
    buttons: list[Button] = Factory(list)

    @property
    def name(self) -> str:
        return self.stem + self.number


@frozen
class FightBlock:
    """One character, or a group that shares a turn."""

    turn: Turn
    name: str  # as it is typed in a command
    characters: Sequence[Character]
    standing: int  # how many of the characters stand

    @property
    def is_a_group(self) -> bool:
        return self.turn.who is None

    @property
    def is_secret(self) -> bool:
        return bool(self.characters) and all(each.secret for each in self.characters)

    @property
    def hides_someone(self) -> bool:
        return any(each.secret for each in self.characters)

    @property
    def first(self) -> int:
        """The id of its first character, which stands for it in a view. 0 if it has none."""
        return self.characters[0].id if self.characters else 0


def block_of(state: State, turn: Turn, characters: Sequence[Character]) -> FightBlock:
    standing = sum(stands(state, character) for character in characters)
    return FightBlock(turn, name_of(state, turn), characters, standing)


def blocks_of(state: State, characters: Sequence[Character]) -> list[FightBlock]:
    """Put those characters in blocks, the newest first.

    A wave is one block if all of its members are among them. Anyone else has a block of their own.
    """
    unplaced = {character.id: character for character in characters}
    waves = {}
    for group in state.groups.values():
        is_a_wave = group.numbered and len(group.members) > 1
        if is_a_wave and all(who in unplaced for who in group.members):
            wave = [unplaced.pop(who) for who in group.members]
            waves[wave[-1].id] = block_of(state, Turn(group.name), wave)
    alone = {who: block_of(state, Turn(each.name, who), [each]) for who, each in unplaced.items()}
    by_id = waves | alone  # a wave is under its last member's id. A newer character's is higher
    return [by_id[who] for who in sorted(by_id, reverse=True)]


def row_of(board: Board, character: Character, may_attack: bool = False) -> FighterRow:
    """Their row, with a button to harm them and, if they `may_attack`, one for that."""
    buttons = []
    if may_attack and stands(board.state, character):
        buttons += board.buttons.of("attack", who=character.name)
    # Outside a fight, a mere acquaintance has Wound only in their menu.
    if not character.dead and (board.state.fight or has_hit_points(board.state, character)):
        harm = board.buttons.for_draft(harm_to(character, board.state, secret=False))
        buttons += with_icon(harm, "")  # there is room for its word, or for its icon
    seen = figure(board, character)  # their meters and tags, as the screen shows them anywhere
    marks = [*seen.state_marks]
    if seen.known_as:
        marks.append(NameTag(_("known as {name}", name=seen.known_as), is_secret=True))
    if not character.dead:
        marks += seen.troubles
    return evolve(
        named_row(character.id, character.name),
        life=None if character.dead else seen.life,
        marks=marks,
        is_secret=character.secret,
        is_down=character.state != "ok" or knock_out_of(character) is not None,
        buttons=buttons,
    )


def named_row(who: CharacterId, name: str) -> FighterRow:
    found = _NUMBERED.fullmatch(name)
    return FighterRow(who, found["stem"], found["number"]) if found else FighterRow(who, name)


def rows_of_those_who_left(board: Board) -> list[FighterRow]:
    """A row for each who has fled the fight or surrendered, which says which."""
    fight = board.state.fight
    if not fight:
        return []
    rows = []
    for who in fight.withdrawn:
        how = _("has surrendered") if who in fight.surrendered else _("has fled")
        if character := board.state.characters.get(who):
            row = row_of(board, character)
        else:
            row = evolve(named_row(who, board.voice.name(who)), is_here=False)
        rows.append(
            evolve(row, marks=[NameTag(how, is_grave=True), *row.marks], is_down=True, buttons=[])
        )
    return rows


@frozen
class AtHand:
    """The traits, weapons and buttons of the character whose turn it is."""

    traits: list[str]
    weapons: list[str]
    buttons: list[Button]


def at_hand(board: Board, block: FightBlock) -> AtHand | None:
    """Return what that block fights with, or None if nobody in it stands.

    A group shows the traits and weapons of its first member who stands. It gets no buttons, since
    each member has an Attack button in their own row.
    """
    able = [each for each in block.characters if stands(board.state, each)]
    if not able:
        return None
    character = able[0]
    buttons = []
    if not block.is_a_group:
        for command in ("attack", "roll", "narrate"):
            buttons += board.buttons.of(command, who=character.name)
    return AtHand(_traits(board, character), _weapons(board, character), buttons)


def _traits(board: Board, character: Character) -> list[str]:
    """Each trait with its value, such as "Lance 2". A game with named levels writes "Lance 9+"."""
    traits = []
    for brief in briefs(board.voice, character, "traits"):  # such as "Physique 3, Lance 2"
        traits += brief.split(", ")
    if not profile_of(board.state).levels:
        return traits
    with_a_number = {f"{trait} {value}" for trait, value in character.traits.items()}
    return [f"{each}+" if each in with_a_number else each for each in traits]


def _weapons(board: Board, character: Character) -> list[str]:
    """The weapon that they last fought with, then any other thing of theirs that has an Impact."""
    usual = usual_weapon(character, ROLES[0])  # as an attacker
    weapons = []
    for thing in sorted(character.items, key=lambda thing: thing != usual):
        impact = impact_with(board.state, thing)
        if impact is not None:
            weapons.append(f"{board.voice.supply(thing)} · {board.voice.term('impact')} {impact}")
        elif thing == usual:
            weapons.append(board.voice.supply(thing))
    return weapons
