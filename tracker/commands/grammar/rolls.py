"""Commands that throw dice."""

import re

import attrs

from events.rolls import Kept
from tracker import limits
from tracker.commands import actions, amounts, dice, names, prose
from tracker.commands.dispatch import read_command
from tracker.commands.grammar.contest import read_roll
from tracker.commands.grammar.past import entry_number
from tracker.commands.reader import Reader
from tracker.commands.registry import BY_SPELLING, COMMANDS, command
from tracker.i18n import N_, _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.text import fold, same

_ROLLS = ("roll", "attack", "save", "endure", "delicate")
_NUMBERED = re.compile("#[0-9]")
_TERM = re.compile(
    r"(?P<signs>(?:[+-]\s*){0,2})(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)"
    r"(?:(?P<keep>k[hl]?)(?P<kept>[0-9]*))?|(?P<number>[0-9]+))(?![\w.%])",
    re.IGNORECASE,
)


def _with_dice(reader: Reader, kind: str) -> r.Roll:
    roll = read_roll(reader, kind)
    return attrs.evolve(roll, dice=dice.thrown(reader, len(roll.approaches)))


@command(
    "roll jet", "dice", N_("roll SIDE vs TARGET [dilemme PRICE] [= DICE]"),
    N_("Roll. A target is a number, a difficulty or another side. With no `=`, the tool rolls."),
    after_a_name="roll rolls jet",
)  # fmt: skip
def roll(reader: Reader) -> r.Roll:
    return _with_dice(reader, "roll")


@command(
    "attack attaque", "dice",
    N_("attack SIDE vs SIDE [favour NAME|none] [impact N] [dilemme PRICE] [= DICE / DICE]"),
    N_("A Confrontation whose winner, attacker or defender, deals its Impact."),
    N_("attack itz phy+lance vs pillard1 = 5 5 2 1 1 / ?"),
    after_a_name="attack attacks attaque",
)  # fmt: skip
def attack(reader: Reader) -> r.Roll:
    return _with_dice(reader, "attack")


@command(
    "save sauvegarde", "dice", N_("save SIDE vs N [impact N] [dilemme PRICE] [= DICE]"),
    N_("A Sauvegarde: the difficulty cancels the Impact, and half of it halves it."),
    N_("save itz phy vs 3 impact 3 = 5 5 1"), after_a_name="save saves sauvegarde",
)  # fmt: skip
def save(reader: Reader) -> r.Roll:
    return _with_dice(reader, "save")


@command(
    "effort effort", "dice", N_("effort NAME [= DICE]"),
    N_("Roll that character's latest pool again, once a scene. You then owe a consequence."),
    N_("effort itz"), after_a_name="effort",
)  # fmt: skip
def effort(reader: Reader) -> r.Effort:
    character = names.character(reader)
    if character.latest is None:
        raise Refusal(
            _("{name} has not rolled in this scene.", name=character.name),
            _("An Effort comes after a roll."),
        )
    return r.Effort(character.id, character.latest.rolled.roll, dice.thrown(reader, 1))


@command(
    "consequence conséquence", "dice", N_("consequence NAME [#N] TEXT"),
    N_("Record the consequence of an Effort, or of a critical."),
    N_("consequence itz The current takes the waterskin."),
)  # fmt: skip
def consequence(reader: Reader) -> r.Consequence:
    who = names.character(reader, "text").id
    debt = entry_number(reader) if reader.sees(_NUMBERED) else None
    return r.Consequence(who, prose.text(reader, _("some text")), debt)


@command(
    "endure encaisse", "harm", N_("endure NAME [= DICE]"),
    N_("The test owed from the second serious wound on. Failure means dying."), N_("endure itz"),
    after_a_name="endure endures encaisse",
)  # fmt: skip
def endure(reader: Reader) -> r.Roll:
    return _with_dice(reader, "endure")


@command(
    "narrate raconte", "dice", N_("narrate NAME success|failure TEXT"),
    N_("An action settled by its telling, with no dice."),
    N_("narrate itz success A lullaby calms the korrigan."),
)  # fmt: skip
def narrate(reader: Reader) -> r.Narrate:
    who = names.character(reader).id
    return r.Narrate(
        who, reader.one_of("success", "failure") == "success", prose.text(reader, _("some text"))
    )


@command(
    "delicate délicat délicate", "dice", N_("delicate NAME [= DICE]"),
    N_("A delicate action: 3d6, and 15 or more fails."), N_("delicate itz = 6 4 2"),
)  # fmt: skip
def delicate(reader: Reader) -> r.Roll:
    return _with_dice(reader, "delicate")


@command(
    "dice dés dé", "dice", N_("dice 2d6+1 [= DICE]"),
    N_("Any other roll. It also takes 4d6kh3, 2d20kl1 and d%."), N_("dice 2d6+1"),
)  # fmt: skip
def any_dice(reader: Reader) -> r.ThrowDice:
    sides: list[int] = []
    kept: list[Kept] = []
    bonus, is_first = 0, True
    while (term := reader.sees(_TERM)) and (term["signs"] or is_first):
        reader.move_to(term.end())
        sign, is_first = -1 if term["signs"].count("-") % 2 else 1, False
        if term["number"]:
            bonus += sign * reader.within(term["number"], _("a modifier"), 0, limits.NUMBER)
            continue
        faces = term["sides"].replace("%", "100")
        more = amounts.dice_of(reader, sign, term["count"], faces, len(sides))
        if term["keep"]:
            count = reader.within(term["kept"] or "1", _("a number of dice"), 1, len(more))
            kept.append(Kept(len(sides), len(more), count, term["keep"].lower() != "kl"))
        sides += more
    if not sides:
        raise reader.wanted(_("dice such as 2d6+1"))
    return r.ThrowDice(tuple(sides), bonus, dice.thrown(reader, 1, bonus), tuple(kept))


@command(
    "odds chances", "dice", N_("odds SIDE vs TARGET"),
    N_("What to throw, why, and the exact chance. A next line of `= DICE` makes that roll."),
)  # fmt: skip
def odds(reader: Reader) -> actions.ShowOdds:
    """`odds attack …`, `odds save …` and the like weigh those rolls instead."""
    named, cast = BY_SPELLING.get(fold(reader.peek())), reader.state.characters.values()
    kind = COMMANDS["roll"]
    if named and named.name in _ROLLS and not same(reader.peek(), (c.name for c in cast)):
        kind = read_command(reader)
    start = reader.at
    request = read_roll(reader, kind.name)
    if reader.sees(dice.EQUALS):
        raise Refusal(_("`odds` throws no dice."), _("Type `= DICE` alone on the next line."))
    return actions.ShowOdds(request, f"{kind.spelled} {reader.text[start : reader.at].strip()}")
