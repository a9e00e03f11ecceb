"""What has just been played, and what the Fight tab offers because of it.

A wave is a group of numbered NPCs, such as Wolf1 to Wolf4. Once one of them has attacked, the tab
offers the same attack for the next.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from attrs import evolve, frozen

from events.cast import Appeared, CharacterCreated, Returned
from events.fight import FightEnded, TurnBegan
from events.frame import SceneStarted
from events.ids import CharacterId
from replay.state import Character, State
from replay.wounds import Condition
from tracker.engine.campaign.story import Entry
from tracker.features.cast.rules import CreateNpc
from tracker.features.dice.face_fields import faces_field
from tracker.features.dice.faces import BY_THE_TOOL
from tracker.features.fight.arranging import GiveTurn
from tracker.features.fight.rules import NextTurn, OrderFight
from tracker.features.fight.turns import members
from tracker.features.rolls.rules import Roll
from tracker.features.strikes.rules import Strike
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import opened

LOOKED_BACK = 16  # the most entries of the log that `lately` returns
LULL = 10  # minutes of game time with no new turn, after which a fight is likely to be over
# The condition that marks someone with no hit points as down, and the names that it may have.
KNOCKED_OUT = N_("unconscious")
_NAMES_FOR_IT = ("unconscious", "knocked out", "inconscient", "inconsciente", "assommé", "assommée")
# The fields that are copied when an attack is repeated: its target, and how the target defends.
_OF_THE_TARGET = ("target", "difficulty", "their_traits")


def lately(board: Board) -> list[Entry]:
    """The latest entries, newest first, since time last passed or a scene or a fight ended.

    There are none when the screen shows the past.
    """
    if board.state is not board.campaign.state:
        return []
    story = board.campaign.story
    links = list(story.links(max(1, story.length - LOOKED_BACK))) if story.length else []
    at_this_minute = []
    for link, earlier in pairwise(reversed(links)):
        # Stop at an entry that moved the clock, unread: it may have thousands of events.
        if earlier.clock != link.clock:
            break
        at_this_minute.append(link)
    entries = list(story.entries_of(at_this_minute[::-1]))
    return list(takewhile(lambda entry: not _ends_a_fight_or_scene(entry), reversed(entries)))


def _ends_a_fight_or_scene(entry: Entry) -> bool:
    return any(isinstance(event, (FightEnded, SceneStarted)) for event in entry.events)


def arrivals(entries: Sequence[Entry]) -> set[CharacterId]:
    """Those who were made, shown or brought back in those entries, since a fight last began."""
    found = set()
    for entry in takewhile(lambda entry: not isinstance(entry.request, OrderFight), entries):
        for event in entry.events:
            if isinstance(event, (CharacterCreated, Appeared, Returned)):
                found.add(event.who)
    return found


def made_to_fight(entries: Sequence[Entry]) -> set[CharacterId]:
    """Those whom these entries made with numbers of their own, which a mere acquaintance lacks."""
    found = set()
    for entry in entries:
        request = entry.request
        if isinstance(request, CreateNpc) and (request.traits or request.numbers):
            found |= {event.who for event in entry.events if isinstance(event, CharacterCreated)}
    return found


def has_lapsed(board: Board) -> bool:
    """Whether a fight is still under way, though a good while has passed since its latest turn."""
    if not board.state.fight or board.state is not board.campaign.state:
        return False
    story = board.campaign.story
    links = list(story.links(max(1, story.length - LOOKED_BACK)))
    recent = [link for link in links if board.state.clock - link.clock < LULL]
    if len(recent) == len(links):  # no such while has passed in the entries looked at
        return False
    # `outline` gives an entry's events of those kinds, without reading its others.
    return not any(story.outline(link, [TurnBegan]) for link in recent)


def has_hit_points(state: State, character: Character) -> bool:
    return any(track.key in character.numbers for track in state.tracks)


def knock_out_of(character: Character) -> Condition | None:
    """The condition that says that they are unconscious, if they have one."""
    for condition in character.conditions:
        if condition.name.lower() in _NAMES_FOR_IT:
            return condition
    return None


def stands(state: State, character: Character) -> bool:
    """Whether they are there, able to roll, and have not left the fight."""
    has_left = state.fight is not None and character.id in state.fight.withdrawn
    return character.state == "ok" and not (character.away or has_left or knock_out_of(character))


@frozen
class NextAttack:
    """The same attack again, by the next of a wave: Wolf2 after Wolf1."""

    attacker: Character
    target: Character
    is_secret: bool
    buttons: list[Button]  # one has Veillée roll, and one asks what the real dice show


def next_attack(board: Board, entries: Sequence[Entry]) -> NextAttack | None:
    """Offer a wave's latest attack again, for its next member. `entries` come newest first.

    During the same turn, the next member is one with a higher id than the attacker. If the turn has
    changed since the attack, it is a member whose turn it now is.
    """
    state = board.state
    has_turn_passed = False  # since the entry being looked at
    for entry in entries:
        request = entry.request
        if isinstance(request, (NextTurn, GiveTurn)):
            has_turn_passed = True
        elif attack := _attack_in(entry):
            attacker = attack.about[0]
            wave = _wave_of(state, attacker)
            if not has_turn_passed:  # Wolf1 has just attacked, so Wolf2 is offered
                later = [each for each in wave if each.id > attacker]
                return _repeated(board, attack, later)
            # The turn has come round to that wave again. If not, an earlier attack is looked for.
            if playing := [each for each in wave if each.id in _whose_turn_it_is(state)]:
                return _repeated(board, attack, playing)
    return None


def _attack_in(entry: Entry) -> Roll | Strike | None:
    """Return an entry's request if it is an attack, which in some games is a `Strike`."""
    request = entry.request
    if isinstance(request, Strike) or (isinstance(request, Roll) and request.kind == "attack"):
        return request
    return None


def _whose_turn_it_is(state: State) -> list[CharacterId]:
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
    """Repeat that attack for the first member of `wave` who can fight, if the target still can.

    A hidden NPC is passed over if the attack is public, since it would show them to the players.
    """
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
    """Return a button that has Veillée throw all the dice, and one that asks for real dice.

    If Veillée threw for only one side of the first attack, say for the wolf and not the player, the
    second button asks only for the other side's dice.
    """
    played = opened(board.voice, attack)
    draft = _made_by(attacker, played)
    dice_fields = [faces_field(side) for side in range(len(attack.approaches))]
    # A field that is given as empty is not asked for, so Veillée throws its dice.
    all_by_the_tool = evolve(draft, values=draft.values | dict.fromkeys(dice_fields, ()))

    with_real_dice = draft
    thrown_by_the_tool = [name for name in dice_fields if played.one(name) == BY_THE_TOOL]
    had_real_dice = len(thrown_by_the_tool) < len(dice_fields)
    if had_real_dice:
        left_to_the_tool = dict.fromkeys(thrown_by_the_tool, (BY_THE_TOOL,))
        with_real_dice = evolve(draft, values=draft.values | left_to_the_tool)

    rolling = board.buttons.for_draft(all_by_the_tool, _("Roll for me"))
    asking = board.buttons.for_draft(with_real_dice, _("Real dice"))
    giving = [evolve(button, icon="dices") for button in asking]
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
