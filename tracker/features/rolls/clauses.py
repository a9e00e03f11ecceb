"""Reading the clauses that may end a typed roll, once its sides have been read.

`with lance` names a weapon. `favour ana` says who wins a tie. `impact 3` is the damage at stake.
`dilemme hit 1` is a Dilemme: a bargain in which a character gets one more die, and pays a price
whether they win or lose.

A side is one character's part in a roll, and an `Approach` is the traits and modifiers that they
roll with.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`fitting` lists the names that a word may be short for.
"""

import re
from collections.abc import Sequence

import attrs

from events.ids import CharacterId
from events.rolls import Approach, Dilemme
from replay.state import Character
from tracker.features.game import game_of
from tracker.features.gear import counts, naming
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.sides import CLAUSES
from tracker.features.rolls.weapons import NamedWeapon, armed
from tracker.features.wounds.grammar import severity_of
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import amounts, terms
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.text import fitting

PRICES = ("hit", "wound", "lose")
# The "with a" of `with a Dilemme`.
_WITH_A_DILEMME = re.compile(r"(?:with|avec)\s+(?:(?:a|un)\s+)?(?=dilemm[ea]\b)", re.IGNORECASE)


def weapon_of(reader: Reader, sides: Sequence[Approach]) -> str | None:
    """Read `with lance`, and return the weapon's name.

    Returns "" for `with none`, and None if no weapon comes next.
    """
    if pass_to_a_dilemme(reader) or not reader.keyword("with"):
        return None
    if reader.keyword("none"):
        return ""
    reader.filler("a an un une")
    held = [name for side in sides for name in reader.state.characters[side.who].items]
    return naming.thing(reader, held, until=clause_words())


def pass_to_a_dilemme(reader: Reader) -> bool:
    """Skip the "with a" of `with a Dilemme`, and return whether a Dilemme comes next."""
    reader.takes(_WITH_A_DILEMME)
    return reader.bare_word in SPELLINGS["dilemme"]


def clause_words() -> set[str]:
    """Every spelling of the words that begin a clause. The name of a thing ends at one."""
    return {word for key in CLAUSES for word in SPELLINGS[key]}


def with_clauses(reader: Reader, roll: Roll, weapon: NamedWeapon) -> Roll:
    """Read `favour`, `impact`, `dilemme` and `with`, in any order, and add them to that roll.

    `weapon` is the attacker's, if the line named it just after their traits.
    """
    unread = _clauses_allowed(reader, roll)
    trailing_weapons: list[str] = []  # those named here, after both sides
    # Each side may name one weapon, and the attacker may have done so already.
    most_trailing_weapons = 2 if weapon is None else 1
    while True:
        pass_to_a_dilemme(reader)
        if roll.kind == "attack" and len(trailing_weapons) < most_trailing_weapons:
            named = weapon_of(reader, roll.approaches)
            if named is not None:
                trailing_weapons.append(named)
                continue
        clause = reader.keyword(*unread)
        if not clause:
            break
        unread.remove(clause)
        roll = _with_clause(reader, roll, clause)
    _check_no_stray_clause(reader, roll)
    if roll.kind == "attack":
        return armed(reader.state, roll, weapon, trailing_weapons)
    return roll


def _clauses_allowed(reader: Reader, roll: Roll) -> list[str]:
    """The keywords of the clauses that this roll may have in this game, weapons apart."""
    game = game_of(reader.state)
    allowed = []
    if len(roll.approaches) == 2 and game.has_favour:
        allowed.append("favour")
    if roll.kind in ("attack", "save"):
        allowed.append("impact")
    if game.has_dilemmes:
        allowed.append("dilemme")
    return allowed


def _with_clause(reader: Reader, roll: Roll, clause: str) -> Roll:
    """Read what follows that clause's keyword, and add it to the roll."""
    if clause == "favour":
        favoured = None if reader.keyword("none") else _one_of_the_sides(reader, roll)
        return attrs.evolve(roll, favoured=favoured)
    if clause == "impact":
        return attrs.evolve(roll, impact=amounts.amount(reader, _("an Impact")))
    return attrs.evolve(roll, dilemme=_dilemme(reader, roll))


def _check_no_stray_clause(reader: Reader, roll: Roll) -> None:
    """Refuse the line, with the reason, if it goes on with a clause that this roll can't have."""
    if reader.done:
        return
    if roll.kind != "attack" and reader.bare_word in SPELLINGS["with"]:
        raise Refusal(
            _("Only an `attack` takes a weapon."),
            _("Put it in a caption, after a colon."),
        )
    clause = reader.sees_keyword("favour", "dilemme")
    if not clause:
        return
    game = game_of(reader.state)
    is_in_the_game = game.has_favour if clause == "favour" else game.has_dilemmes
    if not is_in_the_game:
        message = _("{game} has no `{word}`.", game=reader.state.ruleset.title, word=reader.peek())
        raise Refusal(message, _("A modifier such as `+1` does the same job."))
    if clause == "dilemme":  # the game has Dilemmes, so this one was left because one came before
        raise Refusal(_("A roll has at most one Dilemme."), _("Keep one price."))


def _one_of_the_sides(reader: Reader, roll: Roll) -> CharacterId:
    """Read the name of someone who is in that roll."""
    sides = {reader.state.characters[side.who].name: side.who for side in roll.approaches}
    name = terms.pick(reader, _("a name"), sides, N_("“{typed}” is not a side of this roll."))
    return sides[name]


def usual_payer(sides: Sequence[Character]) -> Character:
    """Who pays for a Dilemme, unless the line says: the first player character."""
    return next((side for side in sides if side.player), sides[0])


def _dilemme(reader: Reader, roll: Roll) -> Dilemme:
    """Read what follows `dilemme`: perhaps the name of who pays, then the price."""
    sides = [reader.state.characters[side.who] for side in roll.approaches]
    who = usual_payer(sides).id
    is_name = fitting(reader.peek(), (side.name for side in sides))
    if is_name and not reader.sees_keyword(*PRICES):  # as in `dilemme ana hit 1`
        start = reader.at
        named = _one_of_the_sides(reader, roll)
        if reader.at_quote or reader.sees_keyword(*PRICES):
            who = named
        else:
            reader.move_to(start)  # no price follows, so that was not the payer's name
    return read_price(reader, who)


def read_price(reader: Reader, who: CharacterId) -> Dilemme:
    """Read the price that `who` pays: `hit 1`, `lose 2 torches`, `wound light`, or quoted text."""
    price = reader.keyword(*PRICES)
    if price == "hit":
        return Dilemme(who, "hit", amount=amounts.amount(reader, _("an Impact")))
    if price == "lose":
        lot = counts.lot(reader, reader.state.characters[who].items, until=clause_words())
        if lot.count is None:
            raise reader.wanted(_("a number of things"))
        return Dilemme(who, "lose", text=lot.thing, amount=lot.count)
    if price == "wound":
        severity = severity_of(reader)
        description = reader.word(_("some text")) if reader.at_quote else ""
        return Dilemme(who, severity, description)
    if not reader.at_quote:
        what = _("a price: text in quotes, `hit N`, `wound light` or `lose THING`")
        example = _('For example: dilemme "the guard knows her face"')
        raise reader.wanted(what, hint=example)
    # The kind of price is "text": it is only the GM's own words.
    return Dilemme(who, "text", reader.word(_("some text")))
