"""Reading `give`, `lose`, `item` and `inventory`: the commands for things that are carried.

A lot is a thing with its count. A holder is a character or the stock, which is what the party holds
in common: in a request, a `who` of None means the stock.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `also` has more spellings, `after_a_name` has the forms that may follow a
character's name, and `tried` has words that only get a hint. A `Reader` is a cursor on the line:
`at` is its position, `takes` moves past a match, `filler` skips one of some little words, `expect`
says what Tab offers, `subject` is a name typed before the command, and `roster` knows the
characters' names. `showing(f)` answers by calling `f`, and changes nothing. `near` lists those that
a typo may mean.
"""

import re

import attrs

from events.gear import WEIGHT_UNIT
from events.ids import STOCK, Id
from tracker import limits
from tracker.engine.request import Who
from tracker.features.gear import counts, naming
from tracker.features.gear.packs import known_thing
from tracker.features.gear.rules import Describe, Give, GiveToTheirStock, Lose, Lot, Trade
from tracker.features.gear.wording import show_inventory, show_thing
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import amounts, names, one_name
from tracker.language.actions import Look, Understood, showing
from tracker.language.reader import Reader, did_you_mean
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import near

# `2`, `1.5` or `1,5 kg`. Group 1 has the units, and group 2 the decimals.
_WEIGHT = re.compile(r"([0-9]{1,7})(?:[.,]([0-9]+))?(?:\s?kg)?(?![\w.])", re.IGNORECASE)
_DECIMALS = 3  # weights are kept in thousandths
# The `to` of `5 arrows to yao`.
_TO_SOMEONE = re.compile(r"\s(to|[aà]|aux?)\s", re.IGNORECASE)
# By the word that `item` takes: the meal that may then use the thing.
MEAL_OF = dict.fromkeys(("food", "nourriture", "comestible"), "eat")
MEAL_OF |= dict.fromkeys(("drink", "boisson", "potable"), "drink")
FIGURES = ("weight", "impact", "armour")  # a thing's numbers. Impact is a weapon's damage


@command(
    names="give donne",
    section="gear",
    summary=N_("Give each that many. With `from` they are moved. `give stock …` puts them back."),
    example=N_("give itz arrows 20"),
    after_a_name="give gives donne",
    tried="take takes get gets find finds loot prend recoit trouve ramasse pick",
    label=N_("Gets a thing"),
)
def give(reader: Reader) -> Give:
    """Read `give itz arrows 20 from yao`, `give 5 arrows to yao`, or `itz gives yao 5 arrows`."""
    # In `itz gives yao rope`, the giver came first. `then="traits"` lets another name follow.
    giver: Id | None = names.character(reader, then="traits").id if reader.subject else None
    is_their_stock = at_their_stock(reader)
    is_thing_first = _thing_comes_first(reader)
    if is_thing_first:  # `give 5 arrows to yao`, with any `from itz` before or after `to yao`
        lots, giver = _lots_and_giver(reader, giver)
        if not reader.filler(one_name.TO):
            raise reader.wanted(_("`to` and a name"))
        who = _holder(reader)
        if giver is None:
            giver = _giver(reader)
    else:  # `give yao 5 arrows from itz`
        who = _holder(reader)
        lots, giver = _lots_and_giver(reader, giver)

    says_all = any(lot.count is None for lot in lots)
    if says_all and (giver is None or len(_holder_ids(who)) > 1):
        raise Refusal(_("How many?"), _("`all` of a thing goes from one pack to one other."))
    if giver is None:
        return Give(who, lots)
    return _handed_over(reader, who, lots, giver, is_their_stock)


def _lots_and_giver(reader: Reader, giver: Id | None) -> tuple[tuple[Lot, ...], Id | None]:
    """Read `5 arrows each from itz`. No `from` is read if the `giver` is known already."""
    lots = counts.lots(reader)
    reader.keyword("each")
    return lots, _giver(reader) if giver is None else giver


def _handed_over(
    reader: Reader, who: Who | None, lots: tuple[Lot, ...], giver: Id, is_their_stock: bool
) -> Give:
    """Return the request for things that come out of a giver's pack.

    A thing may be typed cut short: `naming.among` completes it from what the giver holds.
    """
    state = reader.state
    held = list(state.pack(giver))
    for lot in lots:
        if not lot.thing:  # `everything`
            continue
        is_known = known_thing(state, naming.among(reader, lot.thing, held))
        if not is_known and "force" not in reader.prefixes:
            raise _never_had(reader, lots, giver)
    takers = _holder_ids(who)
    if takers == (giver,):
        raise reader.refuse(_("The giver and the taker are the same."))

    lots = tuple(attrs.evolve(lot, thing=naming.among(reader, lot.thing, held)) for lot in lots)
    if is_their_stock:
        return GiveToTheirStock(who, lots, giver)
    if any(state.is_ours(taker) != state.is_ours(giver) for taker in takers):
        return Trade(who, lots, giver)  # between the party and an NPC
    return Give(who, lots, giver)


def _holder_ids(who: Who | None) -> tuple[Id, ...]:
    return who.ids if who else (STOCK,)


def at_their_stock(reader: Reader) -> bool:
    """Take the `their` of `give their stock rope from cy`, and say whether it was there.

    It means the stock of the giver's own band, while the party is split.
    """
    start = reader.at
    if reader.filler("their leur") and reader.bare_word not in SPELLINGS["stock"]:
        reader.at = start
    return reader.at != start


def _giver(reader: Reader) -> Id | None:
    """Read `from yao` or `from the stock`, if that comes next."""
    if not naming.takes_from(reader):
        return None
    return STOCK if naming.at_stock(reader) else names.character(reader).id


def _never_had(reader: Reader, lots: tuple[Lot, ...], giver: Id) -> Refusal:
    """Return the refusal for the first of those things that the campaign does not know."""
    unknown = [lot.thing for lot in lots if lot.thing and not known_thing(reader.state, lot.thing)]
    thing = unknown[0]
    if close := near(thing, reader.state.pack(giver)):
        hint = did_you_mean(close)
    else:
        hint = _("If a name is part of the thing's, put quotes round it all.")
    return Refusal(_("There is no “{text}” yet.", text=thing), hint, forceable=True)


def _thing_comes_first(reader: Reader) -> bool:
    """Does the thing come before whoever gets it, as in `give 5 arrows to yao`?"""
    start = reader.at
    reader.filler(one_name.TO)
    is_holder = naming.at_stock(reader) or one_name.at_name(reader) or names.at_everyone(reader)
    reader.at = start
    return not is_holder and bool(_TO_SOMEONE.search(reader.plain[start:]))


def _holder(reader: Reader) -> Who | None:
    """Read who gets or loses the things. Return None for the stock."""
    if not reader.subject:  # that is a name before the command, as in `itz loses rope`
        reader.filler(one_name.TO)
        if naming.at_stock(reader):
            return None
    return names.joined(reader)


@command(
    names="lose perd",
    section="gear",
    summary=N_("It is used up, broken or lost."),
    example=N_("lose itz arrows 3"),
    after_a_name="lose loses perd perdent",
    also="perdre",
    tried="drop drops use uses spend break utilise casse jette depense remove enleve",
    label=N_("Loses a thing"),
)
def lose(reader: Reader) -> Lose:
    who = _holder(reader)
    held = [name for holder in _holder_ids(who) for name in reader.state.pack(holder)]
    return Lose(who, counts.lots(reader, held))


@command(
    names="item objet",
    section="gear",
    summary=N_("Say what a thing is. It is never required. `none` clears it all."),
    example=N_("item spear weight 1.5 impact 3"),
    tried="thing weapon arme equipement",
    label=N_("Describe a thing"),
)
def item(reader: Reader) -> Understood:
    """Read `item spear weight 1.5 impact 3`, or `item meat food`. A known thing alone is shown."""
    if "secret" in reader.prefixes:
        raise Refusal(
            _("`item` needs no `secret`: the players are never told what a thing is."),
            _("Type the line without `secret`."),
        )
    thing = naming.thing(reader, until=item_words())
    request = _description(reader, thing)
    says_nothing_of_it = request == Describe(thing)
    if says_nothing_of_it and thing in reader.state.things and not reader.has_colon:
        return showing(show_thing, thing)
    return request


def _description(reader: Reader, thing: str) -> Describe:
    """Read any `none`, then `food`, `drink` and the thing's numbers, in any order."""
    meals = reader.state.ruleset.meals
    afresh = bool(reader.keyword("none"))
    restores = []
    figures: dict[str, int] = {}
    while True:
        while reader.filler("is are est sont de la du a une and et"):
            pass
        reader.expect(lambda: (_("food"), _("drink")))
        meal = MEAL_OF.get(reader.bare_word)
        if meal in meals:
            reader.word("")  # pass over that word
            restores.append(meals[meal].key)
            continue
        not_yet_given = [key for key in FIGURES if key not in figures]
        key = reader.keyword(*not_yet_given)
        if not key:
            break
        what = _("a value for {field}", field=reader.voice.spelled(key))
        if key == "weight":
            figures[key] = read_weight(reader, what)
        else:
            figures[key] = amounts.amount(reader, what)
    return Describe(
        thing,
        afresh=afresh,
        restores=tuple(restores),
        weight=figures.get("weight"),
        impact=figures.get("impact"),
        armour=figures.get("armour"),
    )


def item_words() -> set[str]:
    """Return the words that end a thing's name in `item`."""
    ends = set(MEAL_OF)
    for key in (*FIGURES, "none"):
        ends.update(SPELLINGS[key])
    return ends


def read_weight(reader: Reader, what: str) -> int:
    """Read a weight such as `1.5`, and return it in thousandths. `what` names it in a refusal."""
    found = reader.takes(_WEIGHT)
    if not found:
        raise reader.wanted(what)
    decimals = (found[2] or "").rstrip("0")
    if len(decimals) > _DECIMALS:
        raise reader.refuse(_("A weight has at most three decimals."))
    units = reader.within(found[1], what, lowest=0, highest=limits.NUMBER)
    thousandths = int(decimals.ljust(_DECIMALS, "0"))
    return units * WEIGHT_UNIT + thousandths


@command(
    names="inventory inventaire inv",
    section="gear",
    summary=N_("Who carries what, and their load."),
    example=N_("inventory itz"),
    tried="gear items bag sac objets have has",
    only_looks=True,
)
def inventory(reader: Reader) -> Look:
    reader.expect(lambda: reader.roster.ids)
    return showing(show_inventory, () if reader.done else names.who(reader).ids)
