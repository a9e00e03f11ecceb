"""The forms of `stock`, and of the commands that move a gauge, such as `eat` and `morale`.

A draft is a line in the making: a command, with values for some of its fields. The screen draws
those fields as a form, or card, and the prompt asks for them in turn. `@declares` lists the fields,
and `@opens` turns a stored request back into a draft. A `Kind` of field reads and writes its value.

A gauge is a number such as hunger. The stock is the supplies that the party holds in common. A
blank is a box to type in on a card.

A `Voice` is the campaign's state, with the way to name its characters. `crowd` gives the two fields
of `all except Ana`, and `called` their values.
"""

from collections.abc import Collection, Iterator

from attrs import evolve

from events.ruleset import Gauge
from tracker import limits, words
from tracker.features.game import gauge_of
from tracker.features.gear import naming
from tracker.features.gear.drafts import THE_STOCK, held_by
from tracker.features.gear.kinds import ThingName, written_thing
from tracker.features.survival.rules import Consume, ShiftGauge, Stock, has_room
from tracker.i18n import N_, _
from tracker.language import amounts
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, called, caption, crowd, declares, opens
from tracker.language.drafts.kinds import (
    AMOUNT,
    CHANGE,
    Characters,
    Choice,
    Kind,
    Pairs,
    Switch,
    Typed,
    Words,
)
from tracker.language.reader import Reader
from tracker.voice import Voice


def _those_with_the_gauge(gauge: Gauge) -> Characters:
    """Return the kind of field that offers the characters who have that gauge."""
    return Characters(lambda each: gauge.key in each.gauges)


def meal(gauge: Gauge, voice: Voice, draft: Draft) -> Iterator[Field]:
    """The fields of a gauge's verb, such as `eat`. Nobody who is full is offered."""
    yield from crowd(draft, kind=Characters(lambda each: has_room(each, gauge)))
    yield Field(
        "amount",
        _("How much?"),
        AMOUNT,
        need="optional",
        # The 1 of `eat ana 1 meat` keeps the thing from being read as one more name.
        if_empty="1" if draft.one("thing") else "",
        comes_next=_at_an_amount,
    )
    if not draft.one("thing"):
        yield Field(
            "free", _("It takes nothing from the supplies"), Switch("free"), need="optional"
        )
    if not draft.one("free"):
        held = ThingName(held_by(voice, (*draft.every("who"), THE_STOCK)), are_held=True)
        yield Field("thing", _("Something else"), held, need="optional")


def _at_an_amount(reader: Reader) -> bool:
    return amounts.at_amount(reader) or amounts.in_words(reader)


def shift(gauge: Gauge, voice: Voice, draft: Draft) -> Iterator[Field]:
    """The fields of a gauge's name, such as `morale`."""
    yield from crowd(draft, kind=_those_with_the_gauge(gauge))
    yield Field("amount", _("By how much?"), CHANGE)


def _any_amount(reader: Reader) -> int:
    return amounts.amount(reader, _("an amount"), -limits.NUMBER)


class _Added(Typed):
    """An amount that is added to a supply, even if it has no sign."""

    def write(self, voice: Voice, value: Value) -> str:
        [amount] = value
        return amount if amount.startswith(("+", "-")) else f"+{amount}"


class _Supplies(Pairs):
    """Supplies with their amounts. Its value is flat, as in ("rations", "4", "water", "+2")."""

    adds_up = True
    needs_its_numbers = True

    def placeholder(self, voice: Voice) -> str:
        return _("SUPPLY N|±N…")

    def read(self, reader: Reader) -> Value:
        reader.filler("and et")
        supply = naming.supply(reader, counted_at=None)  # no count came before the name
        if reader.done:
            return (supply, "")
        return (supply, *self.number.read(reader))

    def write(self, voice: Voice, value: Value) -> str:
        parts = []
        for supply, amount in zip(value[::2], value[1::2], strict=True):
            if supply:
                parts.append(written_thing(voice, supply))
            if supply and amount:
                parts.append(self.number.write(voice, (amount,)))
        return " ".join(parts)


class _Verb(Choice):
    """`add`, `remove` or `set`. Only a typed line has one: a card's blanks say what they do."""

    control = "none"


class _WaitingCaption(Words):
    """A caption that is left out of the line while the draft has no supply.

    Written alone, the caption `rations 3` would give `stock: rations 3`, which is read as `stock
    rations 3` and would change the stock.
    """

    def write(self, voice: Voice, value: Value) -> str:
        return ""


def _only_on_a_card(reader: Reader) -> bool:
    """Say that a typed line never fills this field. It is given as a field's `comes_next`."""
    return False


def _with_any_missing_amount(draft: Draft, field: Field, number: Kind) -> Iterator[Field]:
    """Yield that field of supplies and, if its last supply has no amount, a question for it.

    If an earlier one has none either, the card asks for each number beside its name.
    """
    yield field
    given = draft.values.get(field.name, ())
    if not given:
        return
    last_supply, last_amount = given[-2:]
    earlier_amounts = given[1:-2:2]
    if last_supply and not last_amount and all(earlier_amounts):
        yield Field(f"{field.name}-amount", _("How many?"), number, note=field.note)


@declares("stock")
def stock(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `stock`: the card's blanks, then those that a typed line fills.

    A plain number adds in a blank, but sets the count in a typed line.
    """
    state = voice.state
    usual_supplies = dict.fromkeys([*state.ruleset.staples.values(), *state.band.stock])
    is_only_a_caption = [name for name in draft.values if draft.every(name)] == ["caption"]
    yield from _blanks(voice, draft, usual_supplies, is_needed=is_only_a_caption)
    yield from _typed_counts(voice, draft, usual_supplies)
    if is_only_a_caption:
        yield evolve(caption(), kind=_WaitingCaption())


def _blanks(
    voice: Voice, draft: Draft, supplies: Collection[str], is_needed: bool
) -> Iterator[Field]:
    """Yield a blank for each of those supplies, then a field for any other supply.

    With `is_needed`, that last field must be filled, since the draft names no supply yet.
    """
    state = voice.state
    added = _Added(
        shown_as=N_("N"), takes=_any_amount, usual=lambda: ("1", "5", "10", "20", "-1", "-5")
    )
    # While a past `stock` line is corrected, a blank would add to the counts that it already has.
    # `draft.holder` is the `fix 3` or the like that this line goes inside.
    is_being_fixed = bool(draft.holder and draft.every("counts"))
    are_drawn = not (is_being_fixed or draft.one("verb"))  # a verb has its own list of supplies
    note = _("How many to add to the stock? -2 takes two away.")
    for thing in supplies:
        name = voice.supply(thing)
        yield Field(
            f"supply-{thing}",
            f"{words.capital(name)} ({state.band.stock.get(thing, 0)})",
            added,
            need="optional",
            lead=written_thing(voice, name),
            note=note,
            comes_next=_only_on_a_card,
            is_drawn=are_drawn,
            is_in_usage=False,
        )
        note = ""  # only the first blank has it
    other_things = [voice.supply(thing) for thing in state.things if thing not in supplies]
    others = Field(
        "others",
        _("Something else"),
        _Supplies(other_things, added),
        need="needed" if is_needed else "optional",
        note=note,
        comes_next=_only_on_a_card,
        is_drawn=are_drawn,
        is_in_usage=False,
    )
    yield from _with_any_missing_amount(draft, others, added)


def _typed_counts(voice: Voice, draft: Draft, supplies: Collection[str]) -> Iterator[Field]:
    """Yield the fields of `stock add rations 4 water 2`: the verb, then the supplies."""
    yield Field("verb", "", _Verb(["add", "remove", "set"]), need="optional")
    counted = Typed(shown_as=N_("N"), takes=_any_amount, usual=AMOUNT.usual)
    has_a_verb = bool(draft.one("verb"))
    how_it_counts = _("A plain number sets the count. One with a sign adds, or takes away.")
    counts = Field(
        "counts",
        _("Which supply?") if has_a_verb else _("A new count"),
        _Supplies([voice.supply(thing) for thing in supplies], counted),
        need="needed" if has_a_verb else "optional",
        note="" if has_a_verb else how_it_counts,
        comes_next=lambda reader: True,  # whatever a typed line has is read here
    )
    yield from _with_any_missing_amount(draft, counts, counted)


@opens
def open_meal(voice: Voice, request: Consume) -> Draft:
    return Draft.of(
        gauge_of(voice.state, request.gauge).meal or "",
        **called(voice, request.who),
        amount=request.amount,
        free="free" if request.is_free else None,
        thing=voice.supply(request.thing),
    )


@opens
def open_shift(voice: Voice, request: ShiftGauge) -> Draft:
    command = gauge_of(voice.state, request.gauge).word("en")
    return Draft.of(command, **called(voice, request.who), amount=f"{request.amount:+}")


@opens
def open_stock(voice: Voice, request: Stock) -> Draft:
    counts: list[str] = []
    for delivery in request.deliveries:
        amount = f"{delivery.amount:+}" if delivery.adds else str(delivery.amount)
        counts += [delivery.supply, amount]
    return Draft.of("stock", counts=counts)
