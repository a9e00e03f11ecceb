"""The sentence that each event gets in a recap, if it gets one."""

from collections.abc import Iterable

import attrs
from attrs import frozen

from events import frame, harm, rolls, sheets, survival
from events.base import CharacterEvent, Event
from replay.state import State
from tracker import words
from tracker.i18n import N_, _
from tracker.recap.model import Action, Beat
from tracker.rules.game import Game
from tracker.views import rolls as roll_words
from tracker.views.cards import condition_text, wound_text
from tracker.views.passage import ended_text
from tracker.words import NameOf, labelled

_PLAIN: dict[type[Event], str] = {
    harm.WentOut: N_("{name} goes down."),
    harm.CameRound: N_("{name} is up again."),
    harm.FellDying: N_("{name} is dying."),
    harm.Stabilised: N_("{name} is out of danger."),
    harm.Died: N_("{name} dies."),
    sheets.WentAway: N_("{name} leaves the party for a while."),
    sheets.CameBack: N_("{name} is back."),
}
# What a roll is called: alone, and against another side.
_ATTEMPTS = {
    "roll": (N_("rolls"), N_("takes on {other}")),
    "effort": (N_("makes an Effort"), N_("makes an Effort against {other}")),
    "attack": ("", N_("attacks {other}")),
    "save": (N_("makes a Sauvegarde"), ""),
    "endure": (N_("fights to hold on"), ""),
    "delicate": (N_("tries something delicate"), ""),
}


@frozen
class Cast:
    """Names, as the reader knows them."""

    name_of: NameOf
    state: State

    def crowd(self, ids: Iterable[int]) -> tuple[str, int]:
        """Several characters as the subject of a sentence, and how many its verb agrees with."""
        ids = list(dict.fromkeys(ids))
        if len(ids) > 2 and set(ids) == {character.id for character in self.state.party}:
            return _("The whole party"), 1
        return words.listing(map(self.name_of, ids)), len(ids)


def stop(text: str) -> str:
    """End a sentence, unless the user's own words already do."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def with_caption(beat: Beat, caption: str) -> Beat:
    """A roll's caption goes with the attempt; any other, at the end of the first sentence."""
    if action := beat.action:
        action = attrs.evolve(action, attempt=f"{action.attempt} — {caption.removesuffix('.')}")
        lead = labelled(f"{action.actor} {action.attempt}", action.outcome)
        return attrs.evolve(beat, lead=stop(lead), action=action)
    return attrs.evolve(beat, lead=stop(f"{beat.lead.removesuffix('.')} — {caption}"))


def sentence(event: Event, name_of: NameOf, full: bool) -> str:
    """Empty for what is only bookkeeping."""
    name = name_of(event.who) if isinstance(event, CharacterEvent) else ""
    if plain := _PLAIN.get(type(event)):
        return _(plain, name=name)
    return _with_figures(event, name) or (_in_full(event, name) if full else "")


def _with_figures(event: Event, name: str) -> str:
    match event:
        case rolls.DilemmePricePaid():
            price = roll_words.price_text(event)
            return stop(labelled(_("{name} pays a Dilemme's price", name=name), price))
        case rolls.ConsequenceTold(text=text):
            return stop(labelled(_("Consequence for {name}", name=name), text))
        case rolls.Narrated(success=success, text=text):
            outcome = _("{name} succeeds", name=name) if success else _("{name} fails", name=name)
            return stop(labelled(outcome, text))
        case harm.ImpactTaken():
            return loss(name, event.track, event.before - event.after, event.cause)
        case harm.VigueurRegained(track=track):
            amount = event.after - event.before
            return _("{name} regains {n} {track}.", name=name, n=amount, track=words.term(track))
        case harm.Wounded(severity=severity, text=text):
            return _("{name} takes a {wound}.", name=name, wound=wound_text(severity, text))
        case harm.WoundHealed() | harm.ConditionEnded():
            return ended_text(event, name)
        case harm.ConditionBegan():
            condition = condition_text(event.name, event.modifier)
            return stop(labelled(_("{name} has a new condition", name=name), condition))
        case sheets.TraitBought(trait=trait, value=1) | sheets.TraitSet(trait=trait, before=None):
            return _("{name} learns {trait}.", name=name, trait=trait)
        case sheets.TraitBought(trait=trait, value=value):
            return _("{name} raises {trait} to {n}.", name=name, trait=trait, n=value)
        case survival.ReminderDue(text=text):
            return stop(labelled(words.capital(_("reminder")), text))
    return ""


def _in_full(event: Event, name: str) -> str:
    match event:
        case rolls.DiceThrown():
            return stop(roll_words.dice_text(event))
        case harm.WoundTreated(text=text):
            return _("{name} is treated for a {wound}.", name=name, wound=wound_text("light", text))
        case sheets.LoreChanged(domain=domain):
            return stop(labelled(name, f"{domain} {event.before or 0} → {event.after}"))
        case survival.Stocked(supply=supply):
            change = f"{words.supply(supply)} {event.before or 0} → {event.after}"
            return stop(labelled(_("Supplies"), change))
        case survival.ReminderSet(text=text, at=at):
            return stop(labelled(_("Reminder for {when}", when=words.when(at)), text))
        case frame.Forced():
            return _("The GM overrides a rule.")
    return ""


def loss(name: str, track: str, lost: int, cause: str = "") -> str:
    """The players see no amount for an NPC, and then `lost` is 0."""
    wording = N_("{name} loses {n} {track}") if lost else N_("{name} takes a blow")
    return words.annotated(_(wording, name=name, n=lost, track=words.term(track)), cause) + "."


def roll_sentence(game: Game, rolled: rolls.Rolled, name_of: NameOf) -> tuple[str, Action]:
    """The roll as a sentence, and in parts."""
    actor = next((side for side in rolled.sides if side.pool.who == rolled.effort), rolled.sides[0])
    other = next((name_of(side.pool.who) for side in rolled.sides if side is not actor), "")
    alone, against = _ATTEMPTS[rolled.stakes.kind if rolled.effort is None else "effort"]
    attempt = _(against, other=other) if other else _(alone)
    traits = roll_words.traits_text(actor.pool)
    if traits and alone == _ATTEMPTS["roll"][0] and not other:
        attempt = _("rolls {traits}", traits=traits)
    else:
        attempt = words.annotated(attempt, traits)
    name, outcome = name_of(actor.pool.who), roll_words.verdict_text(game, rolled, name_of)
    dice = words.clauses(dice_details(game, rolled, name_of)) or _("behind the screen")
    return stop(labelled(f"{name} {attempt}", outcome)), Action(name, attempt, dice, outcome)


def dice_details(game: Game, rolled: rolls.Rolled, name_of: NameOf) -> tuple[str, ...]:
    """Each side's modifiers and faces, except a side whose numbers the reader may not see."""
    return tuple(
        labelled(name_of(side.pool.who), roll_words.pool_text(game, side.pool))
        + f", {roll_words.target_text(rolled, roll_words.throw_text(game, side))}"
        for side in rolled.sides
        if side.pool.dice
    )
