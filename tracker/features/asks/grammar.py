"""The command `ask`, which has a player make a roll from their phone.

The roll is typed as any other, less its dice. A Dilemme in it (one more die, for a price) is an
offer, which the player may accept or not.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `tried` has words that only get a hint, and `where` says which campaigns have
it. A `Reader` is a cursor on the line: `at` is its position, `sees` looks ahead, and `expect` says
what Tab offers. `showing(f)` answers by calling `f`, and changes nothing. `bare` drops case and
accents.
"""

from contextlib import suppress

import attrs

from events.asks import Terms
from replay.spelling import bare
from tracker.engine.request import Who
from tracker.features.asks.rules import Ask, WithdrawAsk
from tracker.features.asks.wording import show_asks
from tracker.features.dice.faces import EQUALS
from tracker.features.game import has_dice
from tracker.features.rolls.clauses import with_clauses
from tracker.features.rolls.contest import read_sides
from tracker.features.rolls.grammar import KIND_OF, kind_of_roll
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.together import RollTogether
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import names, prose
from tracker.language.actions import Understood, showing
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal


@command(
    names="ask demande",
    section="phones",
    summary=N_(
        "Ask for a roll on a player's phone; `ask save …` and `ask attack …` too. "
        "The Dilemme is an offer."
    ),
    example=N_("ask itz phy vs 2 dilemme hit 1: climb the cliff"),
    where=has_dice,
    tried="request",
    label=N_("Ask their phone to roll"),
)
def ask(reader: Reader) -> Understood:
    """Read `ask itz phy vs 2: climb`. `ask itz none` withdraws it, and `ask` alone lists them."""
    reader.expect(lambda: (character.name for character in reader.state.party))
    if reader.done:
        return showing(show_asks)
    if withdrawal := _withdrawal(reader):
        return withdrawal
    # `kind_of_roll` takes any `save` or `attack`. Several names, as in `ask all phy`, give a
    # `RollTogether`.
    roll = read_sides(reader, KIND_OF[kind_of_roll(reader).name])
    if isinstance(roll, RollTogether):
        who = roll.who
        rolls = _each_with_the_offer(reader, roll)
    else:
        who = _the_player(reader, roll)
        rolls = [roll]
    # An `=` would begin the faces of the dice.
    if reader.sees(EQUALS):
        raise Refusal(_("`ask` throws no dice: the player does."), _("`roll` takes yours."))
    why = prose.caption(reader)
    terms = tuple(_terms_of(each, why) for each in rolls)
    return Ask(who, terms, missing=rolls[0].missing)


def _withdrawal(reader: Reader) -> WithdrawAsk | None:
    """Read `itz none`. If the line is anything else, read nothing and return None."""
    start = reader.at
    last_word = bare(reader.up_to_colon()).split(" ")[-1]
    reader.at = start
    if last_word not in SPELLINGS["none"]:
        return None
    who = None
    with suppress(Refusal):  # an attack `with none` ends in that word too
        who = names.who(reader, until=lambda: reader.sees_keyword("none"))
    if who and reader.keyword("none"):
        return WithdrawAsk(who)
    reader.at = start
    return None


def _terms_of(roll: Roll, why: str) -> Terms:
    return Terms(
        kind=roll.kind,
        approaches=roll.approaches,
        target=roll.target,
        favoured=roll.favoured,
        impact=roll.impact,
        dilemme=roll.dilemme,
        weapons=roll.weapons,
        why=why,
    )


def _each_with_the_offer(reader: Reader, together: RollTogether) -> list[Roll]:
    """One roll for each of several. If a Dilemme comes next, read it and offer it to each."""
    rolls = together.rolls(reader.state)
    first = rolls[0]
    if not reader.done and reader.sees_keyword("dilemme"):
        # Read the Dilemme, and any Impact, onto the first roll. They are copied to each below.
        first = with_clauses(reader, first, weapon=None)
    offered = []
    for roll in rolls:
        offer = attrs.evolve(first.dilemme, who=roll.about[0]) if first.dilemme else None
        offered.append(attrs.evolve(roll, impact=first.impact, dilemme=offer))
    return offered


def _the_player(reader: Reader, roll: Roll) -> Who:
    """Who is asked for that roll: the player character in it, whether they attack or defend."""
    players = [who for who in roll.about if reader.state.is_player(who)] or [roll.about[0]]
    if len(players) > 1:
        raise Refusal(
            _("Only one side of a roll can be asked for."),
            _("Between two player characters, type the roll yourself."),
        )
    if roll.dilemme and roll.dilemme.who != players[0]:
        raise reader.refuse(_("The Dilemme is offered to the player."))
    return Who.only(players[0])
