"""The forms of `fight`, `next`, `flee` and `surrender`.

`@declares` gives a command's fields, for a draft: a line in the making. `@opens` turns a stored
request back into a draft. A field's `suggested` value is what Enter replies at the prompt.

`crowd` gives the two fields of `all except Ana`, and `called` gives their values. A field's `lead`
is what the line has before it. An `unwritten` choice adds no word to the line, and only decides
which fields follow.
"""

from collections.abc import Iterable, Iterator, Sequence

from events.fight import Turn
from replay.state import Character, State
from tracker.features.fight.arranging import GiveTurn, MoveTurn, RemoveTurn
from tracker.features.fight.joining import JoinFight, fighters, newcomers
from tracker.features.fight.rules import EndFight, NextTurn, OrderFight, Withdraw
from tracker.features.fight.turns import acts, keys_by_name
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import (
    Field,
    called,
    crowd,
    declares,
    declares_no_field,
    opens,
)
from tracker.language.drafts.kinds import Characters, Choice, Exceptions, Known, Switch
from tracker.language.drafts.order import InOrder, names_in_order
from tracker.voice import Voice


def adding(turns: Iterable[Turn]) -> Draft:
    """The draft of the `fight add` that would put those turns in the order."""
    return Draft.of("fight", way="add", who=[turn.name for turn in turns])


def party_names(state: State) -> Value:
    return tuple(character.name for character in state.party)


def _foes(state: State) -> list[str]:
    """The names of the groups and lone NPCs that can act, less any whom the GM hides."""
    seen = {
        character.id: character
        for character in state.characters.values()
        if acts(character) and not (state.is_ours(character.id) or character.secret)
    }
    groups = [group for group in state.groups.values() if any(who in seen for who in group.members)]
    grouped = {who for group in groups for who in group.members}
    alone = [character.name for character in seen.values() if character.id not in grouped]
    return [*(group.name for group in groups), *alone]


@declares("fight")
def fight(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Whether to give the order, change it or end the fight; then who, and after whom."""
    state = voice.state
    labels = {
        "order": _("Give the order"),
        "add": _("Join the fight"),
        "move": _("Move a turn"),
        "turn": _("Give the turn"),
        "remove": _("Take out of the order"),
        "end": _("End the fight"),
    }
    ways = Choice(list(labels), labels, unwritten=["order"], branches=True)
    yield Field("way", _("What to do"), ways, default=("order",))
    if draft.one("way") == "end":
        return
    if draft.one("way") in ("move", "turn", "remove"):
        yield from _one_turn(state, draft)
        return
    is_adding = draft.one("way") == "add"
    yield _who_joins(state) if is_adding else _who_acts(state)
    exceptions = Exceptions(draft.every("who"))
    yield Field("but", _("Except"), exceptions, need="optional", lead=spelled("except"))
    if is_adding:
        turns = [turn.name for turn in state.fight.order] if state.fight else []
        yield Field("after", _("After whom?"), Known(turns), need="optional", lead=spelled("after"))


def _one_turn(state: State, draft: Draft) -> Iterator[Field]:
    """The fields that name a turn and, for a move, say where it goes."""
    names = list(keys_by_name(state))
    yield Field("turn", _("Whose turn?"), Known(names))
    if draft.one("way") != "move":
        return
    yield Field("first", _("First in the order"), Switch("first"), need="optional")
    if not draft.one("first"):
        others = [name for name in names if name != draft.one("turn")]
        yield Field("after", _("After whom?"), Known(others), lead=spelled("after"))


def _who_joins(state: State) -> Field:
    """The field for those who have no turn yet. It suggests any new wave of foes."""
    with_a_turn = fighters(state)
    waiting = Characters(lambda character: acts(character) and character.id not in with_a_turn)
    new = tuple(turn.name for turn in newcomers(state))
    return Field("who", _("Who joins it?"), waiting, suggested=new)


def _who_acts(state: State) -> Field:
    """The field for the whole order. It suggests the party, then the foes.

    During a fight it suggests nothing, so that Enter never reorders it.
    """
    usual = () if state.fight else (*party_names(state), *_foes(state))
    withdrawn = state.fight.withdrawn if state.fight else ()
    still_in = Characters(lambda character: acts(character) and character.id not in withdrawn)
    return Field("who", _("Who acts, in which order?"), still_in, suggested=usual)


# There is nothing to ask for, so the form has no field.
declares_no_field("next")


@declares("flee", "surrender")
def withdraw(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Who leaves: anyone who can act and, during a fight, has a turn."""
    with_a_turn = fighters(voice.state)

    def may_withdraw(character: Character) -> bool:
        return acts(character) and (character.id in with_a_turn or not with_a_turn)

    yield from crowd(draft, kind=Characters(may_withdraw))


def _in_order(voice: Voice, request: OrderFight | JoinFight) -> dict[str, Value]:
    """The values of the fields that name the fighters, in the request's order."""
    state = voice.state

    def turns_of_group(name: str) -> Sequence[InOrder]:
        """A group has one turn, under its name. For a band or `followers`, each member has one."""
        return [name] if name in state.groups else list(state.members_of(name))

    who = names_in_order(state, request.who.called, request.order, turns_of_group)
    return called(voice, request.who) | {"who": who}


@opens
def open_order(voice: Voice, request: OrderFight) -> Draft:
    return Draft.of("fight", way="order", **_in_order(voice, request))


@opens
def open_joining(voice: Voice, request: JoinFight) -> Draft:
    after = request.after
    if isinstance(after, int):  # a character's id, and not a group's name
        after = voice.state.characters[after].name
    return Draft.of("fight", way="add", **_in_order(voice, request), after=after)


def _turn_called(state: State, key: str) -> str:
    """The name of the turn that has that key, or "" if it has left the order."""
    names = {its_key: name for name, its_key in keys_by_name(state).items()}
    return names.get(key, "")


@opens
def open_move(voice: Voice, request: MoveTurn) -> Draft:
    turn = _turn_called(voice.state, request.turn)
    if request.after is None:
        return Draft.of("fight", way="move", turn=turn, first="first")
    return Draft.of("fight", way="move", turn=turn, after=_turn_called(voice.state, request.after))


@opens
def open_one_turn(voice: Voice, request: RemoveTurn | GiveTurn) -> Draft:
    way = "remove" if isinstance(request, RemoveTurn) else "turn"
    return Draft.of("fight", way=way, turn=_turn_called(voice.state, request.turn))


@opens
def open_end(voice: Voice, request: EndFight) -> Draft:
    return Draft.of("fight", way="end")


@opens
def open_next(voice: Voice, request: NextTurn) -> Draft:
    return Draft("next")


@opens
def open_withdrawal(voice: Voice, request: Withdraw) -> Draft:
    return Draft.of("flee" if request.flees else "surrender", **called(voice, request.who))
