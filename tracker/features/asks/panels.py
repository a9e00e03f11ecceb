"""Showing the rolls that the GM has asked the players to make on their phones.

A request's terms are the roll without its dice. Impact is damage, and a Sauvegarde is a saving
throw. The functions after the panel word a request, for the panel and for the feature's answers.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. `on_screen` is
its area on the GM's screen. With `as_one`, a correction compares its items together. An item's
`text` is what a correction compares, and `brief` is its short form. An `Act` is a button, which
holds a command with some fields filled in (a `Draft`).
"""

from collections.abc import Iterator

from events.asks import Asked
from events.rolls import Dilemme, DilemmePricePaid
from tracker import words
from tracker.features.rolls.panels import price_text
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(
    json="list",
    place="row",
    title=N_("Asked for a roll"),
    joined_by=", ",
    as_one=True,
    on_screen="waiting",
)
def asked(voice: Voice) -> Iterator[Item]:
    """An item for each player who is asked for a roll, with a button that withdraws the request."""
    for who, ask in voice.state.asks.items():
        name = voice.state.characters[who].name
        withdraw = Act(Draft.of("ask", way="withdraw", who=name), _("Withdraw the request"))
        yield Item(
            name, value=name, text=asked_text(voice, ask), brief=voice.name(who), acts=(withdraw,)
        )


def asked_text(voice: Voice, event: Asked) -> str:
    """The whole request, for the GM: who is asked, for what, why, and with what offer."""
    label = _("Asked of {name}", name=voice.name(event.who))
    terms = event.terms
    parts = [" — ".join(filter(None, (terms_text(voice, event), terms.why)))]
    if terms.dilemme:
        parts.append(words.labelled(_("Dilemme on offer"), offer_text(voice, terms.dilemme)))
    return words.labelled(label, " · ".join(parts))


def terms_text(voice: Voice, asked: Asked) -> str:
    """What is asked for, such as "Sauvegarde: Physique against 2 (Impact 3)".

    It holds no number that a player may not see.
    """
    terms = asked.terms
    kind = _kind_text(asked)
    throw = _throw_text(voice, asked)
    if kind and throw:
        text = words.labelled(kind, throw)
    elif kind or throw:
        text = kind or throw
    else:
        text = _("A roll")
    # `about` lists the sides of the roll, the attacker first. Each side has its weapon.
    weapon = terms.weapons[asked.about.index(asked.who)] if terms.weapons else ""
    impact = f"{voice.term('impact')} {terms.impact}" if terms.impact else ""
    return words.annotated(text, voice.supply(weapon), impact)


def _kind_text(asked: Asked) -> str:
    """The name of that kind of roll. A plain roll has none."""
    is_attacker = asked.about[0] == asked.who
    names = {
        "attack": _("Attack") if is_attacker else _("Defence"),
        "save": _("Sauvegarde"),
        "endure": _("A test, to hold on"),
        "delicate": words.capital(_("something delicate")),
    }
    return names.get(asked.terms.kind, "")


def _throw_text(voice: Voice, asked: Asked) -> str:
    """The traits that the player rolls, and against what: "Physique + Lance against Jaguar"."""
    terms = asked.terms
    # An approach is one side's traits: a `base` such as Physique, and a `trait` such as Lance.
    own = next(approach for approach in terms.approaches if approach.who == asked.who)
    traits = " + ".join(filter(None, (own.base, own.trait)))
    opponents = [who for who in asked.about if who != asked.who]
    if opponents:
        against = voice.name(opponents[0])
    elif terms.target is not None:
        against = words.number(terms.target)
    else:
        return traits
    return _("{throw} against {target}", throw=traits, target=against).strip()


def offer_text(voice: Voice, offer: Dilemme) -> str:
    """The price of the Dilemme (one more die) that is on offer, worded as if it were paid."""
    return price_text(voice, DilemmePricePaid(offer.who, offer.price, offer.text, offer.amount))
