"""A roll that the GM has asked a player for, in words: objections, answers and a panel."""

from collections.abc import Iterator

from events.asks import Asked, AskEnded
from events.rolls import Dilemme, DilemmePricePaid
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.decide import decide
from tracker.engine.objections import objections
from tracker.engine.registry import no_dice
from tracker.engine.request import Who
from tracker.features.asks.rules import AgainstAsks, Ask
from tracker.features.rolls.wording import missing_lines, price_text
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.refusal import Refusal
from tracker.views.facts import told_with_others
from tracker.views.lines import ALERT, Line
from tracker.views.panels import Item, panel
from tracker.views.surroundings import Surroundings
from tracker.views.wording import answers, answers_last
from tracker.voice import Voice

told_with_others(Asked, AskEnded)
objections(
    {
        AgainstAsks.SECRET_TEST: (
            N_("The test that {name} owes is secret."),
            N_("`endure {name}` makes it out of sight."),
        ),
        AgainstAsks.NOT_ASKED: (
            N_("No roll is asked of them."),
            N_("`ask` alone lists those that are."),
        ),
    }
)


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
    """The player's traits, and what they are against: "Physique + Lance against Jaguar"."""
    terms = asked.terms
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


def _asked_text(voice: Voice, event: Asked) -> str:
    """The whole request, for the GM: who is asked, for what, why, and with what offer."""
    label = _("Asked of {name}", name=voice.name(event.who))
    terms = event.terms
    parts = [" — ".join(filter(None, (terms_text(voice, event), terms.why)))]
    if terms.dilemme:
        parts.append(words.labelled(_("Dilemme on offer"), offer_text(voice, terms.dilemme)))
    return words.labelled(label, " · ".join(parts))


@answers
def roll_asked(voice: Voice, event: Asked) -> Iterator[Line]:
    yield Line(_asked_text(voice, event))
    if voice.told and isinstance(voice.told.request, Ask):
        yield from missing_lines(voice, voice.told.request.missing)


@answers
def ask_ended(voice: Voice, event: AskEnded) -> Line | None:
    text = _("The roll that was asked of {name} is withdrawn.", name=voice.name(event.who))
    return None if event.rolled else Line(text)


def show_asks(campaign: Campaign) -> list[str]:
    """A line for each request that is waiting, with anything that stops it being answered."""
    voice = campaign.voice
    lines = []
    for event in campaign.state.asks.values():
        text = f"#{event.ask} {_asked_text(voice, event)}"
        lines.append(words.annotated(text, _hindrance(voice.state, event)))
    return lines or [_("No roll is waited for.")]


@answers_last
def hindered_asks(around: Surroundings) -> Iterator[Line]:
    """After an entry, warn of each earlier request that it bears on and that can't be answered."""
    state = around.after
    entry = around.entry
    for asked in state.asks.values():
        sides = set(asked.about)
        is_touched = any(sides.intersection(event.about) for event in entry.events)
        if asked.ask == entry.number or not is_touched:
            continue
        if why := _hindrance(state, asked):
            stuck = N_("{name} can no longer answer #{n}. {why}")
            text = _(stuck, name=around.voice.name(asked.who), n=asked.ask, why=why)
            yield Line(text, ALERT, stands_apart=True)


def _hindrance(state: State, asked: Asked) -> str:
    """Why that request can no longer be answered, or "". The player is not told.

    It is found by trying the same request again, as things now stand.
    """
    try:
        decide(state, Ask(Who.only(asked.who), (asked.terms,), force=asked.forced), no_dice)
    except Refusal as refusal:
        return refusal.message
    return ""


@panel("list", "row", N_("Asked for a roll"), joined_by=", ", as_one=True, on_screen="waiting")
def asked(voice: Voice) -> Iterator[Item]:
    """An item for each player who is asked for a roll, with a button that withdraws the request."""
    for who, ask in voice.state.asks.items():
        name = voice.state.characters[who].name
        withdraw = Act(Draft.of("ask", way="withdraw", who=name), _("Withdraw the request"))
        yield Item(
            name, value=name, text=_asked_text(voice, ask), brief=voice.name(who), acts=(withdraw,)
        )
