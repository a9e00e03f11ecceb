"""Joining a fight that is under way, as in `fight add wolves after itz`.

A fight's order is a list of turns, each for one character or for a whole group. Joining inserts
turns into it. Whose turn it is, and the round, stay as they are.

A `@decides` function turns a request (a typed line, once understood) into events.
"""

from collections.abc import Sequence

from attrs import frozen

from events.fight import FightJoined, FightOrdered, Turn
from events.ids import CharacterId
from replay.state import Character, State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, stored_request
from tracker.features.crowd import those
from tracker.features.fight.rules import AgainstFight, begin_turn, turns_of, with_those_named_back
from tracker.features.fight.turns import actors, acts, members


@stored_request("join_fight")
@frozen
class JoinFight(ForSeveral):
    order: tuple[CharacterId | str, ...]  # characters by id, and groups by name
    after: CharacterId | str | None  # None for the end of the order


@decides
def join_fight(state: State, request: JoinFight, dice: Dice) -> Outcomes:
    """Give each of them a turn. Whoever has one already keeps it, and gets no second."""
    fight = state.fight
    if not fight:
        yield AgainstFight.NO_FIGHT()
        return
    were_fighting = fighters(state)
    # Anyone who had fled or surrendered is back in the fight, if the line names them one by one.
    # They get their old turn back, and so are `placed`, though not among those who `were_fighting`.
    state = with_those_named_back(state, request.who)
    placed = fighters(state)
    joining = those(state, request.who)

    insert_at = len(fight.order)
    if request.after is not None:
        # Someone who has a turn already can't be given a place `after` another.
        for character in joining:
            if character.id in placed:
                yield AgainstFight.HAS_A_TURN(character.id)
        place = _place_of(state, request.after)
        if place is None:
            yield AgainstFight.NOT_IN_THE_ORDER()
        else:
            insert_at = place + 1
    added = _new_turns(state, request, placed)
    order = (*fight.order[:insert_at], *added, *fight.order[insert_at:])
    yield FightOrdered(order, lineup=tuple(actors(state, turn) for turn in order))
    yield from _announced(state, joining, were_fighting)

    present_place = fight.place
    if insert_at <= fight.place:  # the present turn has moved down the order
        present_place += len(added)
    yield from begin_turn(state, fight.round, present_place, order[present_place])


def _announced(
    state: State, joining: Sequence[Character], were_fighting: set[CharacterId]
) -> Outcomes:
    """Yield a `FightJoined` for each of them who is new to the fight, or was hidden until now.

    There is none for someone who is still withdrawn from it, or whom the players know to be dead.
    """
    withdrawn = state.fight.withdrawn if state.fight else ()
    for character in joining:
        is_news = character.secret or character.id not in were_fighting
        is_known_to_be_dead = "dead" in character.footing_seen
        if is_news and character.id not in withdrawn and not is_known_to_be_dead:
            yield FightJoined(character.id)


def fighters(state: State) -> set[CharacterId]:
    """All who have a turn, of their own or with their group."""
    order = state.fight.order if state.fight else ()
    return {character.id for turn in order for character in members(state, turn)}


def _new_turns(state: State, request: JoinFight, placed: set[CharacterId]) -> list[Turn]:
    """The turns to add, for those who are not `placed` in the order yet.

    `fight add wolves` adds one turn for the whole group. But if Wolf1 has a turn already, it adds
    one for Wolf2 and one for Wolf3.
    """
    keys_in_the_order = {turn.key for turn in state.fight.order} if state.fight else set()
    placed = set(placed)  # a copy, which grows here
    added = []
    for turn in turns_of(state, request.order):
        its_members = members(state, turn)
        unplaced = [character for character in its_members if character.id not in placed]
        some_have_a_turn = len(unplaced) < len(its_members)
        if some_have_a_turn:
            added += [Turn(character.name, character.id) for character in unplaced]
        elif unplaced and turn.key not in keys_in_the_order:
            added.append(turn)
        placed.update(character.id for character in unplaced)
    return added


def _place_of(state: State, named: CharacterId | str) -> int | None:
    """The place of the last turn that is that character's or group's, or has one of them in it."""
    order = state.fight.order if state.fight else ()
    found = None
    for wanted in turns_of(state, [named]):  # one turn; or none, if that character is gone
        theirs = {character.id for character in members(state, wanted)}
        for place, turn in enumerate(order):
            has_one_of_them = any(member.id in theirs for member in members(state, turn))
            if turn.key == wanted.key or has_one_of_them:
                found = place
    return found


def waiting(state: State) -> list[Turn]:
    """The turns that could be added: one for each group or lone NPC that is up, and has none."""
    if not state.fight:
        return []
    free = _npcs_with_no_turn(state, withdrawn=state.fight.withdrawn)
    turns = []
    for group in state.groups.values():
        up = [who for who in group.members if acts(state.characters[who])]
        # A numbered group, such as Wolf1 to Wolf3, shares a turn if none of it has one yet.
        if group.numbered and up and all(who in free for who in up):
            turns.append(Turn(group.name))
            for who in up:
                del free[who]
    return turns + [Turn(character.name, character.id) for character in free.values()]


def _npcs_with_no_turn(
    state: State, withdrawn: Sequence[CharacterId]
) -> dict[CharacterId, Character]:
    """By id, those outside the party who can act, and have neither a turn nor left the fight."""
    busy = fighters(state) | set(withdrawn)
    return {
        character.id: character
        for character in state.characters.values()
        if acts(character) and not state.is_ours(character.id) and character.id not in busy
    }


def is_hidden(state: State, turn: Turn) -> bool:
    """Whether the players know of nobody who acts in that turn."""
    return all(character.secret for character in members(state, turn))


def newcomers(state: State) -> list[Turn]:
    """The waiting turns of a new wave: NPCs made after all who fight, and known to the players."""
    lineup = state.fight.lineup if state.fight else ()
    newest_fighter = max((who for turn in lineup for who in turn), default=0)  # ids only rise
    return [
        turn
        for turn in waiting(state)
        if any(member.id > newest_fighter and not member.secret for member in members(state, turn))
    ]
