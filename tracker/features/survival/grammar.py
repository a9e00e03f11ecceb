"""Commands for gauges and supplies. Each gauge's own words come from the ruleset."""

import re
from collections.abc import Iterator
from functools import partial

from attrs import frozen

from events.ruleset import Gauge, Ruleset
from tracker import limits
from tracker.features.survival.rules import Consume, Delivery, ShiftGauge, Stock, whole_name
from tracker.i18n import LANGUAGES, N_, _
from tracker.language import amounts, names, terms
from tracker.language.actions import Look, Understood
from tracker.language.reader import Reader
from tracker.language.registry import Command, command, ruleset_commands
from tracker.text import same
from tracker.voice import local, verb_of


@frozen
class ShowStock(Look):
    pass


@ruleset_commands(0)
def gauge_commands(ruleset: Ruleset) -> Iterator[Command]:
    """Its verb restores it. One that never ticks is moved by its name."""
    for gauge in ruleset.gauges:
        if gauge.verb:
            forms = [verb_of(gauge, tongue) for tongue in LANGUAGES]
            forms += " ".join(gauge.verb.values()).split()
            yield Command(
                " ".join(forms), "survival", N_("{verb} WHO [N]"),
                N_("Restore {gauge}. Each point takes 1 from the {supply}, once stocked."),
                N_("{verb} all"), partial(_meal, gauge), after_a_name=" ".join(forms),
                fields=partial(_words_of, gauge),
            )  # fmt: skip
        if gauge.every is None:
            yield Command(
                " ".join(local(gauge.names, tongue) for tongue in LANGUAGES), "survival",
                N_("{gauge} WHO ±N"), N_("Raise or lower {gauge}."), N_("{gauge} all -1"),
                partial(_shift, gauge), fields=partial(_words_of, gauge),
            )  # fmt: skip


def _words_of(gauge: Gauge) -> dict[str, str]:
    verb, supply = gauge.verb and verb_of(gauge), gauge.supply and local(gauge.supply)
    return {"gauge": local(gauge.names), "verb": verb or "", "supply": supply or ""}


def _meal(gauge: Gauge, reader: Reader) -> Consume:
    who = names.who(reader)
    amount = 1 if reader.done else amounts.amount(reader, _("an amount"))
    if same(reader.bare_word, gauge.supply.values()) or f"{reader.bare_word}s" == gauge.supply_key:
        reader.word("")  # `eat all 2 rations`
    return Consume(who, gauge.key, amount)


def _shift(gauge: Gauge, reader: Reader) -> ShiftGauge:
    who, amount = names.with_amount(reader, lambda: amounts.change(reader, _("a number of points")))
    return ShiftGauge(who, gauge.key, amount)


@command(
    "stock stock", "survival", N_("stock [SUPPLY N|±N]…"),
    N_("Shared supplies. A bare number sets, and a signed one adds. Alone, list them."),
    N_("stock rations 26 water 60"),
    tried="inventory supplies inventaire provisions vivres rations sac",
)  # fmt: skip
def stock(reader: Reader) -> Understood:
    deliveries: list[Delivery] = []
    while True:
        reader.expect(
            lambda: map(
                reader.voice.supply,
                [*reader.state.ruleset.staples.values(), *reader.state.supplies],
            )
        )
        if reader.done:
            return Stock(tuple(deliveries)) if deliveries else ShowStock()
        if deliveries:
            reader.filler("and et")
        deliveries.append(_delivery(reader, [delivery.supply for delivery in deliveries]))


def _delivery(reader: Reader, earlier: list[str]) -> Delivery:
    """`rations 24`, or `24 rations`."""
    supply = None if amounts.at_amount(reader) else terms.new_name(reader, _("a supply"))
    adds = amounts.at_sign(reader)
    amount = amounts.amount(reader, _("an amount"), -limits.NUMBER if adds else 0)
    if supply is None:
        reader.filler("of de")
        supply = re.sub("^[dD]['’]", "", terms.new_name(reader, _("a supply")))
    if adds and "force" not in reader.prefixes:
        supply = whole_name(
            supply, [*reader.state.supplies, *earlier, *reader.state.ruleset.staples]
        )
    return Delivery(supply, amount, adds)
