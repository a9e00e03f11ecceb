"""The sentence that each event gets in a recap, if it gets one."""

from events import frame, harm, rolls, sheets, survival
from events.base import Event
from tracker import words
from tracker.i18n import _
from tracker.recap.model import Action
from tracker.rules.game import Game
from tracker.views import rolls as roll_words
from tracker.views.cards import wound_text
from tracker.views.passage import ended_text
from tracker.views.rolls import NameOf


def stop(text: str) -> str:
    """End a sentence, unless the user's own words already do."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def sentence(event: Event, name_of: NameOf, full: bool) -> str:
    """Empty for what is only bookkeeping."""
    name = name_of(who) if (who := getattr(event, "who", None)) is not None else ""
    if wording := _plain(event):
        return wording.format(name=name)
    return _with_figures(event, name, name_of) or (_in_full(event, name) if full else "")


def _plain(event: Event) -> str:
    match event:
        case harm.WentOut():
            return _("{name} goes down.")
        case harm.CameRound():
            return _("{name} is up again.")
        case harm.FellDying():
            return _("{name} is dying.")
        case harm.Stabilised():
            return _("{name} is out of danger.")
        case harm.Died():
            return _("{name} dies.")
        case sheets.WentAway():
            return _("{name} leaves the party for a while.")
        case sheets.CameBack():
            return _("{name} is back.")
    return ""


def _with_figures(event: Event, name: str, name_of: NameOf) -> str:
    match event:
        case rolls.DilemmePricePaid():
            return stop(
                words.labelled(
                    _("{name} pays a Dilemme's price").format(name=name),
                    roll_words.price_text(event),
                )
            )
        case rolls.ConsequenceTold(text=text):
            return stop(words.labelled(_("Consequence for {name}").format(name=name), text))
        case rolls.Narrated(success=success, text=text):
            outcome = _("{name} succeeds") if success else _("{name} fails")
            return stop(words.labelled(outcome.format(name=name), text))
        case harm.ImpactTaken():
            return loss(name, event.track, event.before - event.after, event.cause)
        case harm.VigueurRegained(track=track, before=before, after=after):
            return _("{name} regains {n} {track}.").format(
                name=name, n=after - before, track=words.term(track)
            )
        case harm.Wounded(severity=severity, text=text):
            return _("{name} takes a {wound}.").format(name=name, wound=wound_text(severity, text))
        case harm.WoundHealed() | harm.ConditionEnded():
            return ended_text(event, name_of)
        case harm.ConditionBegan(name=condition, modifier=modifier):
            text = f"{condition} ({words.signed(modifier)})" if modifier else condition
            return stop(words.labelled(_("{name} has a new condition").format(name=name), text))
        case sheets.TraitBought(trait=trait, value=value):
            wording = (
                _("{name} learns {trait}.") if value == 1 else _("{name} raises {trait} to {n}.")
            )
            return wording.format(name=name, trait=trait, n=value)
        case sheets.TraitSet(trait=trait, before=None):
            return _("{name} learns {trait}.").format(name=name, trait=trait)
        case survival.ReminderDue(text=text):
            return stop(words.labelled(words.capital(_("reminder")), text))
    return ""


def _in_full(event: Event, name: str) -> str:
    match event:
        case rolls.DiceThrown():
            return stop(roll_words.dice_text(event))
        case harm.WoundTreated(text=text):
            return _("{name} is treated for a {wound}.").format(
                name=name, wound=wound_text("light", text)
            )
        case sheets.LoreChanged(domain=domain, before=before, after=after):
            return stop(words.labelled(name, f"{domain} {before or 0} → {after}"))
        case survival.Stocked(supply=supply, before=before, after=after):
            return stop(
                words.labelled(_("Supplies"), f"{words.supply(supply)} {before or 0} → {after}")
            )
        case frame.Forced():
            return _("The GM overrides a rule.")
    return ""


def loss(name: str, track: str, lost: int, cause: str = "") -> str:
    """The players see no amount for an NPC, and then `lost` is 0."""
    text = _("{name} loses {n} {track}") if lost else _("{name} takes a blow")
    text = text.format(name=name, n=lost, track=words.term(track))
    return f"{text} ({cause})." if cause else f"{text}."


def roll_sentence(game: Game, rolled: rolls.Rolled, name_of: NameOf) -> tuple[str, Action]:
    """The roll as a sentence, and in parts."""
    actor = next((s for s in rolled.sides if s.pool.who == rolled.effort), rolled.sides[0])
    other = next((name_of(s.pool.who) for s in rolled.sides if s is not actor), "")
    if rolled.effort is not None:
        attempt = _("makes an Effort against {other}") if other else _("makes an Effort")
    elif rolled.stakes.kind == "roll":
        attempt = _("takes on {other}") if other else _("makes an attempt")
    else:
        attempt = {
            "attack": _("attacks {other}"),
            "save": _("makes a Sauvegarde"),
            "endure": _("fights to hold on"),
            "delicate": _("tries something delicate"),
        }[rolled.stakes.kind]
    attempt, name = attempt.format(other=other), name_of(actor.pool.who)
    if traits := roll_words.traits_text(actor.pool):
        attempt += f" ({traits})"
    outcome = roll_words.verdict_text(game, rolled, name_of)
    dice = words.clauses(dice_details(game, rolled, name_of)) or _("behind the screen")
    return stop(words.labelled(f"{name} {attempt}", outcome)), Action(name, attempt, dice, outcome)


def dice_details(game: Game, rolled: rolls.Rolled, name_of: NameOf) -> tuple[str, ...]:
    """Each side's modifiers and faces, except a side whose numbers the reader may not see."""
    return tuple(
        words.labelled(name_of(side.pool.who), roll_words.pool_text(game, side.pool))
        + f", {roll_words.target_text(rolled, roll_words.throw_text(game, side))}"
        for side in rolled.sides
        if side.pool.dice
    )
