"""Reading `stock`: the command for the supplies that the party holds in common.

`stock rations 26` sets a count, and `stock rations +4` adds to it. One line may have several
supplies, each of which is read as a `Delivery`.

In a `@command`, `names` are its English and French words, `tried` lists words that only get a hint,
and `implied` says whether a line with no command means it.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`reader.expect` notes what completion may offer. `roster.exact` holds the whole names of characters
and groups. `bare` strips case and accents.
"""

import re
from functools import partial

from attrs import evolve

from replay.spelling import bare
from tracker import limits
from tracker.features.gear import counts, naming
from tracker.features.gear.packs import known_thing, whole_name
from tracker.features.survival.rules import Delivery, Stock
from tracker.features.survival.wording import show_stock
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language import amounts, prose
from tracker.language.actions import Understood, showing
from tracker.language.drafts.fields import opened
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal, Suggestion

_ELIDED = re.compile(r"d'(?=\w)", re.IGNORECASE)  # as in `4 d'eau`
# A name and a signed number, as in `rations -2`. Group 1 is the name.
_NAME_AND_CHANGE = re.compile(r"([^\W\d][^+=:]*?)\s*[+-]\s*[0-9]")
# The rest of a list whose last number has no name after it: `rope torches 10`.
_ENDS_ON_A_NUMBER = re.compile(r"(?:(?!\s(?:and|et)\s)[^,])*[0-9]\s*(?:$|,|(?:and|et)\s)", re.I)


def _begins_with_a_supply(reader: Reader) -> bool:
    """Does a line with no command mean `stock`, as `rations -2` does?"""
    state = reader.state
    found = reader.sees(_NAME_AND_CHANGE)
    if not found or bare(found[1]) in reader.roster.exact:
        return False
    thing = known_thing(state, found[1])
    return thing in state.band.stock or thing in state.ruleset.staples


@command(
    names="stock stock",
    section="survival",
    summary=N_(
        "Shared supplies. A number after a name sets, and a signed one adds. Alone, list them."
    ),
    example=N_("stock rations 26 water 60"),
    tried="supplies provisions vivres rations add remove ajoute ajouter enleve enlever",
    implied=_begins_with_a_supply,
)
def stock(reader: Reader) -> Understood:
    """Read `stock rations 26 water +10`, or `stock add 4 rations`. Alone, it shows the stock."""
    deliveries: list[Delivery] = []
    doubtful: list[int] = []  # the indexes of those that could add or set
    verb = None  # add, remove or set. It holds until another is typed
    while True:
        staples = reader.state.ruleset.staples.values()
        reader.expect(partial(map, reader.voice.supply, [*staples, *reader.state.things]))
        if reader.done and doubtful:
            raise _ask_whether_to_add_or_set(reader, deliveries, doubtful)
        if reader.done:
            return Stock(tuple(deliveries)) if deliveries else showing(show_stock)
        if deliveries:
            reader.filler("and et")
        # A supply that is itself called `set` or `add` is not taken for the verb.
        if not known_thing(reader.state, reader.peek()):
            verb = reader.keyword("add", "remove", "set") or verb
        delivery, is_in_doubt = _delivery(reader, verb, [each.supply for each in deliveries])
        if is_in_doubt:
            doubtful.append(len(deliveries))
        deliveries.append(delivery)


def _delivery(reader: Reader, verb: str | None, earlier: list[str]) -> tuple[Delivery, bool]:
    """Read `rations 24` or `24 rations`, and say whether it could as well add as set.

    `stock 6 rations` may mean that a hunt has brought 6 more, or that a recount has found 6 in all.
    `verb` is any `add`, `remove` or `set` that applies, and `earlier` are the supplies that the
    line has already named.
    """
    # A leading `more` is read only where a new supply plainly begins.
    if not earlier or reader.after_comma:
        verb = _more_or_fewer(reader, verb)  # `encore 4 rations`
    start = reader.at
    is_number_first = amounts.at_amount(reader)
    if is_number_first:
        amount, is_signed = _amount(reader)
        verb = _more_or_fewer(reader, verb)  # `4 more rations`
        supply = _name_after_its_number(reader, counted_at=start)
    else:
        supply = _name_before_its_number(reader, is_first=not earlier)
        amount, is_signed = _amount(reader)
    if naming.at_a_last_more_or_fewer(reader):
        verb = _more_or_fewer(reader, verb)  # `4 rations de plus`
    if is_signed and verb:
        _check_sign(reader, amount, verb)

    if verb == "remove":
        amount = -abs(amount)
    adds = is_signed or verb in ("add", "remove")  # a removal adds a negative amount
    if adds:
        supply = _whole_supply_name(reader, supply, earlier)
    # `rations 6` always sets. With none in the stock, adding and setting come to the same.
    says_which = is_signed or bool(verb)
    is_in_doubt = is_number_first and not says_which and _in_stock(reader, supply) > 0
    return Delivery(supply, amount, adds), is_in_doubt


def _whole_supply_name(reader: Reader, supply: str, earlier: list[str]) -> str:
    """Return the known supply that this name begins, if any. `force` keeps it as it is typed."""
    if "force" in reader.prefixes:
        return supply
    return whole_name(supply, [*reader.state.things, *earlier, *reader.state.ruleset.staples])


def _amount(reader: Reader) -> tuple[int, bool]:
    """Take an amount, and say whether it had a sign."""
    is_signed = amounts.at_sign(reader)
    lowest = -limits.NUMBER if is_signed else 0
    return amounts.amount(reader, _("an amount"), lowest), is_signed


def _name_before_its_number(reader: Reader, is_first: bool) -> str:
    """Take the `water` of `water 10`. A last name with no number is likely a unit: refuse it."""
    supply = naming.supply(reader, counted_at=None)
    if not is_first and supply and reader.done:  # `stock water 10 litres`
        hint = _("A supply is only counted: leave out any unit, and put a colon before a caption.")
        raise Refusal(_("Did not understand “{typed}”.", typed=supply), hint)
    return supply


def _name_after_its_number(reader: Reader, counted_at: int) -> str:
    """Take the `of water` of `10 of water`. `counted_at` is that number's position in the line."""
    reader.filler("of de")
    reader.takes(_ELIDED)
    # In `8 rope torches 10`, the words before the 10 hold the next supply's name as well.
    may_run_on = bool(reader.sees(_ENDS_ON_A_NUMBER))
    return naming.supply(reader, counted_at, may_run_on=may_run_on)


def _check_sign(reader: Reader, signed_amount: int, verb: str) -> None:
    """Refuse `add -2`, `remove +2`, and `set` with either sign."""
    opposite = "add" if signed_amount < 0 else "remove"
    if verb in ("set", opposite):
        raise reader.refuse(_("That sign goes against `{word}`.", word=spelled(verb)))


def _more_or_fewer(reader: Reader, verb: str | None) -> str | None:
    """Take a `more` or a `fewer`, and return what is then to be done with the amount.

    After `remove`, `more` still removes: `stock remove 2 more rations`.
    """
    if verb != "set" and counts.takes_more(reader):
        return verb or "add"
    if verb in (None, "remove") and counts.takes_fewer(reader):
        return "remove"
    return verb


def _in_stock(reader: Reader, supply: str) -> int:
    return reader.state.band.stock.get(known_thing(reader.state, supply) or supply, 0)


def _ask_whether_to_add_or_set(
    reader: Reader, deliveries: list[Delivery], doubtful: list[int]
) -> Refusal:
    """Return one question for all the numbers that are in doubt, with a line for each reply."""
    voice = reader.voice
    caption = prose.caption(reader)
    message = N_("The stock has {supply} {there}. Is that {n} more, or {n} in all?")
    hint = N_("`stock {supply} +{n}` adds, and `stock {supply} {n}` sets.")
    questions = []
    hints = []
    as_additions = list(deliveries)
    for index in doubtful:
        delivery = deliveries[index]
        name = voice.supply(known_thing(reader.state, delivery.supply) or delivery.supply)
        there = _in_stock(reader, delivery.supply)
        questions.append(_(message, supply=name, there=there, n=delivery.amount))
        hints.append(_(hint, supply=name, n=delivery.amount))
        as_additions[index] = evolve(delivery, adds=True)

    prefixes = reader.text[: reader.began]  # such as `fix 3`
    suggestions = []
    for verb, meant in (("add", as_additions), ("set", deliveries)):
        line = write(voice, opened(voice, Stock(tuple(meant), caption=caption)))
        suggestions.append(Suggestion(spelled(verb), prefixes + line))
    question = " ".join(questions)
    return Refusal(question, hints[0], question=question, suggestions=suggestions)
