"""Taking on followers, and letting them go.

A follower is an NPC, such as a porter or a mule, who eats from the party's stock and carries it.
Their capacity is the weight that they can carry. Their appetite for a gauge, such as hunger, is how
many units of a supply one point of it takes.

A `@decides` function turns a request (a typed line, once understood) into events. `is_play = False`
marks a line that only sets things up, and so opens no session.
"""

from attrs import frozen

from events.cast import CharacterCreated
from events.followers import FollowerLeft, FollowerSet
from events.frame import RuleChanged
from replay.state import Character, State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, stored_request
from tracker.features.cast.rules import Create, CreateNpc, create
from tracker.features.crowd import less_the_dead, those, unless_dead
from tracker.features.gear.burden import capacity_of
from tracker.features.sheets.rules import FillSheet, fill_sheet


class AgainstFollowers(Code):
    TOO_MANY = "too_many_followers"
    IS_A_PLAYERS = "follower_is_a_players"
    IS_NONE = "no_follower"


@stored_request("create_follower")
@frozen
class CreateFollower(Create):
    """Make a new NPC, or several alike, and take them on at once."""

    wave: int | None  # how many, if the line gives a count
    appetites: dict[str, int]  # by gauge, those that the line gives

    @property
    def as_npcs(self) -> CreateNpc:
        return CreateNpc(self.name, self.traits, self.numbers, self.wave, entry=self.entry)


@stored_request("take_on")
@frozen
class TakeOn(ForSeveral):
    """Take on NPCs who already exist, or change a follower. What the line leaves out stays."""

    traits: dict[str, int]
    numbers: dict[str, int]
    appetites: dict[str, int]

    is_play = False
    introduces = True  # the players meet any hidden NPC that it names, as no follower is secret


@stored_request("let_go")
@frozen
class LetGo(ForSeveral):
    is_play = False


@decides
def create_followers(state: State, request: CreateFollower, dice: Dice) -> Outcomes:
    return as_followers(state, request, create(state, request.as_npcs, dice))


def as_followers(state: State, request: CreateFollower, created: Outcomes) -> Outcomes:
    """Yield the outcomes that create some NPCs, then those that make followers of them."""
    _check_room(state, arriving=request.wave or 1)
    outcomes = list(created)
    yield from outcomes
    for event in outcomes:
        if isinstance(event, CharacterCreated):
            # They are not in the state yet, so a blank one stands in.
            character = Character(event.who, event.name, player=False, numbers=event.numbers)
            yield _follower_event(state, character, request.appetites, event.numbers)
    yield from _burden_turned_on(state)


@decides
def take_on(state: State, request: TakeOn, dice: Dice) -> Outcomes:
    """Make followers of those NPCs, or change the appetites and capacity of existing ones."""
    # A group's dead are left out. One who is dead and is named is objected to, further down.
    characters = less_the_dead(request.who, those(state, request.who))
    newcomers = [character for character in characters if not character.follower]
    _check_room(state, arriving=len(newcomers))
    # The capacity goes in the follower's own event, below. The other numbers go on their sheet.
    numbers = {key: value for key, value in request.numbers.items() if key != "capacity"}
    for character in characters:
        if character.player:
            raise Impossible(AgainstFollowers.IS_A_PLAYERS(character.id))
        if request.traits or numbers:
            yield from fill_sheet(state, FillSheet(character.id, request.traits, numbers), dice)
        terms = _follower_event(state, character, request.appetites, request.numbers)
        present_terms = _follower_event(state, character, appetites={}, numbers={})
        if terms.is_new or terms != present_terms:
            yield terms
    yield from unless_dead(newcomers)
    yield from _burden_turned_on(state)


def _follower_event(
    state: State, character: Character, appetites: dict[str, int], numbers: dict[str, int]
) -> FollowerSet:
    """Return the event that makes them a follower, with those appetites and any new capacity.

    A new follower's gauges are full. The event is public, so of a new follower's things it lists
    only those that the players know of (`shown`).
    """
    all_appetites = {}
    levels = {}
    for gauge in state.ruleset.meals.values():
        present_appetite = character.appetites.get(gauge.key, 1)
        all_appetites[gauge.key] = appetites.get(gauge.key, present_appetite)
        levels[gauge.key] = character.gauges.get(gauge.key, gauge.highest)
    if character.follower:
        items = dict(character.items)
    else:
        items = {
            thing: min(count_shown, character.items[thing])
            for thing, count_shown in character.shown.items()
            if thing in character.items
        }
    return FollowerSet(
        character.id,
        appetites=all_appetites,
        capacity=numbers.get("capacity", capacity_of(character)),
        gauges=levels,
        items=items,
        is_new=not character.follower,
    )


def turns_burden_on(state: State) -> bool:
    """Would a new follower turn on the rule by which the stock must be carried?"""
    return not (state.had_followers or state.is_on("burden"))


def _burden_turned_on(state: State) -> Outcomes:
    """With a campaign's first follower, turn on the rule by which the stock must be carried."""
    if turns_burden_on(state):
        yield RuleChanged("burden", "off", "on")


def _check_room(state: State, arriving: int) -> None:
    if len(state.all_followers) + arriving > limits.FOLLOWERS:
        raise Impossible(AgainstFollowers.TOO_MANY(n=limits.FOLLOWERS))


@decides
def let_go(state: State, request: LetGo, dice: Dice) -> Outcomes:
    """Make plain NPCs of those followers. They keep their things, and any secret `stash`."""
    characters = those(state, request.who)
    if not any(character.follower for character in characters):
        raise Impossible(AgainstFollowers.IS_NONE(request.who.ids[0]))
    for character in characters:
        if character.follower:
            yield FollowerLeft(character.id, dict(character.items), dict(character.stash))
