"""The rules of turns and rounds. They take no game time, and never say who may roll.

A fight's order is a tuple of turns, each for one character or for a whole group. A place is an
index in it, and a turn's key tells it from the others. The lineup is the ids of those who act in
each turn. A condition may last some rounds, and then ends on a given turn of its `last_round`.

Someone who falls or leaves in secret keeps their turn, since skipping it would tell the players.

A character's `footing_seen` is what the players believe: that they are out, dying or dead. To bring
on an NPC is to show a hidden one to the players.

A `@decides` function turns a request (a typed line, once understood) into events. An objection that
it yields can be overridden with `force`; raising `Impossible` can't. `same` finds the name that
differs only by case or accents.
"""

from collections.abc import Iterator, Sequence

import attrs
from attrs import frozen

from events.base import Event
from events.cast import Appeared, Dismissed, Grouped, Returned
from events.fight import (
    FightEnded,
    FightJoined,
    FightOrdered,
    Fled,
    LineupChanged,
    Surrendered,
    Turn,
    TurnBegan,
)
from events.frame import SceneStarted
from events.ids import CharacterId
from events.wounds import ConditionHandedOn
from replay.fight import Fight
from replay.state import Character, State
from replay.wounds import Condition
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import closes_a_line, decides
from tracker.engine.request import ForSeveral, Request, Who, stored_request
from tracker.engine.secrecy import appearances
from tracker.engine.secrecy.appearances import gone_unseen
from tracker.features.crowd import those
from tracker.features.fight.turns import actors, acts, can_act, members
from tracker.features.hooks import reacts
from tracker.features.wounds.rules import ending
from tracker.text import same


class AgainstFight(Code):
    NO_FIGHT = "no_fight"
    NOBODY_STANDS = "nobody_stands"
    CANNOT_WITHDRAW = "cannot_withdraw"
    HAS_A_TURN = "has_a_turn"
    NOT_IN_THE_ORDER = "not_in_the_order"
    NO_SUCH_TURN = "no_such_turn"


@stored_request("order_fight")
@frozen
class OrderFight(ForSeveral):
    order: tuple[CharacterId | str, ...]  # characters by id, and groups by name


@stored_request("next_turn")
@frozen
class NextTurn(Request):
    pass


@stored_request("end_fight")
@frozen
class EndFight(Request):
    pass


@stored_request("withdraw")
@frozen
class Withdraw(ForSeveral):
    flees: bool  # or else they surrender


def turns_of(state: State, named: Sequence[CharacterId | str]) -> tuple[Turn, ...]:
    """A turn for each group, given by name, and for each character who is there, given by id."""
    turns = []
    for each in named:
        if isinstance(each, str):
            turns.append(Turn(same(each, state.groups) or each))
        elif each in state.characters:
            turns.append(Turn(state.characters[each].name, each))
    return tuple(turns)


def with_those_named_back(state: State, who: Who) -> State:
    """That state, as if those whom a line names one by one had not fled or surrendered."""
    if not state.fight:
        return state
    withdrawn = tuple(each for each in state.fight.withdrawn if each not in who.called.named)
    return attrs.evolve(state, fight=attrs.evolve(state.fight, withdrawn=withdrawn))


@decides
def order_fight(state: State, request: OrderFight, dice: Dice) -> Outcomes:
    """Start a fight in that order, or give a new order to the one under way.

    Whoever has fled or surrendered is back in it only if the line names them.
    """
    old = state.fight or Fight()
    were_fighting = [member for turn in old.order for member in members(state, turn)]
    state = with_those_named_back(state, request.who)
    fight = state.fight or Fight()  # like `old`, but those who are named are no longer withdrawn
    order = turns_of(state, request.order)
    if not order:
        raise Impossible(AgainstFight.NOBODY_STANDS())

    lineup = tuple(actors(state, turn) for turn in order)
    yield FightOrdered(order, lineup, left_out=_left_out(were_fighting, lineup))

    # Those who were already in the fight, or who stay withdrawn from it, are not newcomers.
    not_joining = {each.id for each in were_fighting} | set(fight.withdrawn)
    for character in those(state, request.who):
        if character.id not in not_joining and "dead" not in character.footing_seen:
            yield FightJoined(character.id)
    yield from reordered(state, fight, order)


def reordered(state: State, old: Fight, order: Sequence[Turn]) -> Outcomes:
    """Yield what follows from a new order: the turn that is played, and the conditions' ends."""
    round_, place = _where_play_goes_on(state, old, order)
    yield from begin_turn(state, round_, place, order[place])
    yield from _move_conditions_ends(state, old, order, round_, now=order[place])


def _left_out(
    were_fighting: Sequence[Character], lineup: Sequence[tuple[CharacterId, ...]]
) -> tuple[CharacterId, ...]:
    """Those of them who can act, and have no turn in that new lineup."""
    have_a_turn = {who for turn in lineup for who in turn}
    return tuple(each.id for each in were_fighting if acts(each) and each.id not in have_a_turn)


def _where_play_goes_on(state: State, old: Fight, order: Sequence[Turn]) -> tuple[int, int]:
    """The round, and the place in a new order, at which the fight goes on.

    Say that the order A, B, C becomes C, B, A. If it was still A's turn, nobody has acted, and the
    round starts again with C. If it was B's turn, it is still B's. If nobody is left to act in this
    round, the next round begins.
    """
    first_place = next((place for place, turn in enumerate(order) if can_act(state, turn)), 0)
    has_anyone_acted = any(can_act(state, turn) for turn in old.order[: old.place])
    if not has_anyone_acted:
        return old.round, first_place
    following = _still_to_act(state, old, order)
    if following is None:
        return old.round + 1, first_place
    keys = [turn.key for turn in order]
    return old.round, keys.index(following.key)


def _still_to_act(state: State, old: Fight, order: Sequence[Turn]) -> Turn | None:
    """The next turn of this round that the new order keeps; or else a newcomer's; or else None."""
    new_keys = {turn.key for turn in order}
    present_turn = old.order[old.place]
    for turn in old.order[old.place :]:
        if turn.key in new_keys and (turn is present_turn or can_act(state, turn)):
            return turn
    old_keys = {turn.key for turn in old.order}
    for turn in order:
        if turn.key not in old_keys and can_act(state, turn):
            return turn
    return None


def _move_conditions_ends(
    state: State, old: Fight, order: Sequence[Turn], round_: int, now: Turn
) -> Outcomes:
    """After a new order, see to each condition that was to end on a turn which is now gone.

    It will end on that turn's heir instead: the next turn of the old order that is still there. If
    that is the turn being played `now`, in the condition's last round, it ends at once.
    """
    heirs = _heirs(old.order, order)

    def is_over(condition: Condition) -> bool:
        ends_now = condition.last_round == round_ and heirs.get(condition.turn) == now.key
        return ends_now or _is_overdue(condition, round_)

    yield from ending(state, is_over)
    for character in state.characters.values():
        for condition in character.conditions:
            heir = heirs.get(condition.turn, condition.turn)
            if condition.last_round and heir != condition.turn and not is_over(condition):
                yield ConditionHandedOn(character.id, condition.id, heir, secret=True)


def _heirs(old_order: Sequence[Turn], new_order: Sequence[Turn]) -> dict[str, str]:
    """For each old turn's key: its own if it stays, or else that of the next one that does.

    It is "" if no later turn stays. If A, B, C, D becomes C, A, then the heir of A is A, that of B
    and of C is C, and that of D is "".
    """
    staying = {turn.key for turn in new_order}
    heirs = {}
    heir = ""
    for turn in reversed(old_order):
        if turn.key in staying:
            heir = turn.key
        heirs[turn.key] = heir
    return heirs


def _is_overdue(condition: Condition, round_: int) -> bool:
    """Whether it was to end in a round before that one."""
    if not condition.last_round:
        return False
    return condition.last_round < round_


@decides
def next_turn(state: State, request: NextTurn, dice: Dice) -> Outcomes:
    """Begin the next turn, and end the conditions that are due. Whoever can't act is skipped."""
    fight = state.fight
    if not fight:
        yield AgainstFight.NO_FIGHT()
        return
    reached = set()  # the round and the key of each turn that comes, even if it is skipped
    for step in range(1, len(fight.order) + 1):
        more_rounds, place = divmod(fight.place + step, len(fight.order))
        round_ = fight.round + more_rounds
        turn = fight.order[place]
        reached.add((round_, turn.key))
        if can_act(state, turn):
            break
    else:
        yield AgainstFight.NOBODY_STANDS()
        return

    def is_over(condition: Condition) -> bool:
        return (condition.last_round, condition.turn) in reached or _is_overdue(condition, round_)

    yield from begin_turn(state, round_, place, turn)
    yield from ending(state, is_over)


def begin_turn(state: State, round_: int, place: int, turn: Turn) -> Outcomes:
    """Begin that turn.

    If all in it have fallen or left in secret, it is played only for show, and the GM is reminded.
    """
    yield TurnBegan(round_, place, turn, actors(state, turn))
    if not any(map(acts, members(state, turn))):
        yield from appearances.alerts(state, actors(state, turn), takes_part=True)


@closes_a_line.only_for(Appeared, Grouped, Returned)
def reinforcements(state: State, request: Request, events: Sequence[Event]) -> Iterator[Event]:
    """After any line during a fight, put in the lineup whoever it brings on or adds to a group."""
    fight = state.fight
    if not fight:
        return
    news = _public_arrivals(events)
    settles_the_lineup = any(isinstance(event, (FightOrdered, FightEnded)) for event in events)
    if news and not settles_the_lineup:
        yield from _lineup_after(state, fight, news)


def _lineup_after(
    state: State, fight: Fight, news: Sequence[Appeared | Grouped | Returned]
) -> Iterator[Event]:
    """Yield the new lineup if those events bear on it, and the present turn if they join that."""
    old_lineup = tuple(actors(state, turn) for turn in fight.order)
    lineup = tuple(_actors_after(state, turn, news) for turn in fight.order)
    brought_on = {event.who for event in news if not isinstance(event, Grouped)}
    # A hidden NPC who is brought on may have been in the lineup already, unknown to the players.
    has_a_new_face = any(brought_on.intersection(turn) for turn in lineup)
    if lineup != old_lineup or has_a_new_face:
        yield LineupChanged(lineup)

    # The present turn is announced again if the players have only now met someone who acts in it,
    # or if it had nobody left and a new wave has filled it.
    acting = lineup[fight.place]
    is_newly_seen = bool(brought_on.intersection(acting))
    is_refilled = bool(acting) and not old_lineup[fight.place]
    if is_newly_seen or is_refilled:
        yield TurnBegan(fight.round, fight.place, fight.order[fight.place], acting)


def _public_arrivals(events: Sequence[Event]) -> list[Appeared | Grouped | Returned]:
    arrivals = [event for event in events if isinstance(event, (Appeared, Grouped, Returned))]
    return [event for event in arrivals if not event.secret]


def _actors_after(state: State, turn: Turn, news: Sequence[Event]) -> tuple[CharacterId, ...]:
    """Who will act in that turn, once those events have happened."""
    ids = actors(state, turn)
    for event in news:
        if isinstance(event, Grouped) and event.name == turn.key:
            # The group has new members. Those who were dismissed in secret keep their place.
            ids = (*gone_unseen(state, ids), *event.members)
        # Someone dismissed is back. A turn's key is a character's id, or a group's name.
        elif isinstance(event, Returned) and turn.key in (str(event.who), *event.groups):
            ids = (*ids, event.who)
    return tuple(dict.fromkeys(ids))


@decides
def withdraw(state: State, request: Withdraw, dice: Dice) -> Outcomes:
    """Have them flee or surrender. An NPC who flees is dismissed from the story too.

    When a group is named, its fallen members are passed over, unless all of them have fallen.
    """
    characters = those(state, request.who)
    any_stands = any(map(appearances.seems_able, characters))
    for character in characters:
        if not appearances.seems_able(character):
            if any_stands and character.id not in request.who.called.named:
                continue
            yield AgainstFight.CANNOT_WITHDRAW(character.id, term=character.state)
        yield Fled(character.id) if request.flees else Surrendered(character.id)
        if request.flees and not character.player:
            yield Dismissed(character.id, character.name)


@decides
def end_fight(state: State, request: EndFight, dice: Dice) -> Outcomes:
    if not state.fight:
        yield AgainstFight.NO_FIGHT()
    yield from _ended(state)


@reacts
def fight_over(state: State, event: SceneStarted) -> Outcomes:
    """A new scene ends any fight."""
    return _ended(state)


def _ended(state: State) -> Outcomes:
    """End the fight, if there is one, and every condition that was counted in rounds."""
    if state.fight:
        yield FightEnded(state.fight.round)
        yield from ending(state, lambda condition: condition.last_round is not None)
