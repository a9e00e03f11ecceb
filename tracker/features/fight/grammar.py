"""The commands for turns and rounds: `fight`, `next`, `flee` and `surrender`.

A character may be called End or Add, so a keyword counts only where it is nobody's whole name.
`slips.py` answers the lines that sound right, but can't be played as they are.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `also` has more spellings, `after_a_name` has the forms that may follow a
character's name, and `tried` has words that only get a hint. A `Reader` is a cursor on the line:
`sees` looks ahead, `expect` says what Tab offers, and `roster` knows the characters' names.
`showing(f)` answers by calling `f`, and changes nothing.
"""

from collections.abc import Callable

from events.ids import CharacterId
from tracker.engine.request import Who
from tracker.features.fight.arranging import GiveTurn, MoveTurn, RemoveTurn
from tracker.features.fight.joining import JoinFight
from tracker.features.fight.rules import EndFight, NextTurn, OrderFight, Withdraw
from tracker.features.fight.slips import check_no_new_wave, check_not_only_foes
from tracker.features.fight.turns import keys_by_name
from tracker.features.fight.wording import show_order
from tracker.i18n import N_, _
from tracker.language import names, one_name, terms
from tracker.language.actions import Understood, showing
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal


@command(
    names="fight combat",
    section="dice",
    summary=N_(
        "Start a fight in that order, or change its order. A group takes one turn. "
        "With `add`, they join it, and the turn stays. Alone, show it."
    ),
    example=N_("fight yao pillards itz"),
    tried="initiative init order ordre bataille turn tour add ajoute ajouter",
    label=N_("Start a fight"),
)
def fight(reader: Reader) -> Understood:
    """Read `fight yao pillards itz`, `fight add wolves`, `fight move itz first`, and so on."""
    if not _at_a_name(reader) and reader.keyword("end"):
        return EndFight()
    if not _at_a_name(reader) and reader.keyword("add"):
        return _joining(reader)
    if not _at_a_name(reader) and (way := reader.keyword("move", "remove", "turn")):
        return _arranging(reader, way)
    check_no_new_wave(reader)
    if not _at_a_name(reader):
        check_not_only_foes(reader)
    reader.expect(lambda: reader.roster.offered(groups=True))
    if reader.done:
        return showing(show_order)
    who, order = _in_order(reader, until=lambda: False)
    return OrderFight(who, order)


def _at_a_name(reader: Reader) -> bool:
    """Whether the next word is someone's whole name."""
    return reader.bare_word in reader.roster.exact


def _joining(reader: Reader) -> JoinFight:
    """Read what follows `fight add`, such as `wolves after itz`."""

    def at_after() -> bool:
        return not _at_a_name(reader) and bool(reader.sees_keyword("after"))

    check_no_new_wave(reader)
    who, order = _in_order(reader, until=at_after)
    after = None
    if reader.keyword("after"):
        # `then="syntax"` says that only numbers and keywords may follow the name.
        after = one_name.character_or_group(reader, groups=True, then="syntax")
    return JoinFight(who, order, after)


def _arranging(reader: Reader, way: str) -> MoveTurn | RemoveTurn | GiveTurn:
    """Read what follows `fight move`, `fight remove` or `fight turn`."""
    keys = keys_by_name(reader.state)
    if not keys:
        raise Refusal(_("There is no fight."), _("`fight` and some names starts one."))
    turn = _a_turn(reader, keys)
    if way == "remove":
        return RemoveTurn(turn)
    if way == "turn":
        return GiveTurn(turn)
    if reader.one_of("after", "first") == "first":
        return MoveTurn(turn, after=None)
    after = _a_turn(reader, keys)
    if after == turn:
        raise reader.refuse(_("A turn can't come after itself."))
    return MoveTurn(turn, after)


def _a_turn(reader: Reader, keys: dict[str, str]) -> str:
    """Read the name of a turn in the order, and return its key."""
    return keys[terms.pick(reader, _("a name"), keys, N_("No turn is called “{typed}”."))]


def _in_order(
    reader: Reader, until: Callable[[], bool]
) -> tuple[Who, tuple[CharacterId | str, ...]]:
    """Read names, perhaps with an `except`. Returns who they are, and their turns in order.

    A turn is a character's id or a group's name.
    """
    who, order = names.in_order(reader, until, then="syntax")
    left_out = set(who.but.members(reader.state)) if who.but else set()
    groups = (reader.state.groups[each] for each in order if isinstance(each, str))
    if any(not left_out.isdisjoint(group.members) for group in groups):
        raise Refusal(_("A group takes its turn whole."), _("Name its members one by one."))
    return who, tuple(each for each in order if each not in left_out)


@command(
    names="next suivant suivante",
    section="dice",
    summary=N_("The next turn. Whoever is out or dead is skipped."),
    tried="turn tour round",
    ends_with="nothing",
    label=N_("Next turn"),
)
def next_(reader: Reader) -> NextTurn:
    return NextTurn()


@command(
    names="flee fuit",
    section="dice",
    summary=N_("They leave the fight, and an NPC is dismissed."),
    example=N_("flee pillard1"),
    after_a_name="flee flees fled fuit fuient s'enfuit s'enfuient",
    also="fuir",
    tried="escape retreat run runs fuite away",
    label=N_("Flees"),
)
def flee(reader: Reader) -> Withdraw:
    return Withdraw(names.who(reader), flees=True)


@command(
    names="surrender capitule",
    section="dice",
    summary=N_("They leave the fight, and stay."),
    example=N_("surrender pillard1"),
    after_a_name="surrender surrenders capitule rend rendent",
    tried="yield prisoner prisonnier",
    label=N_("Surrenders"),
)
def surrender(reader: Reader) -> Withdraw:
    return Withdraw(names.who(reader), flees=False)
