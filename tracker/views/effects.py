"""The line that one event gets in an answer."""

from events import frame, harm, rolls, sheets, survival
from events.base import CharacterEvent, Event
from replay.state import State
from tracker import words
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.rules.frame import TICKS_BY_THE_BOOK
from tracker.rules.gauges import GAUGES, TICKING
from tracker.rules.objections import wording
from tracker.views import cards
from tracker.views.passage import ended_text
from tracker.views.rolls import dice_text, price_text
from tracker.views.screen import ALERT, BAD, GOOD, HEADING, QUIET, Line
from tracker.views.settings import routine_text, value_text
from tracker.words import NameOf, annotated, labelled, term


def effect(event: Event, state: State, name_of: NameOf, clock: int) -> Line | None:
    """None for an event that is told with others, such as a tick, or not at all."""
    if not isinstance(event, CharacterEvent):
        return _story(event, name_of, clock)
    name = name_of(event.who)
    return _harm(event, name) or _rolling(event, name) or _sheet(event, name, state)


def _change(
    name: str, label: str, before: int | None, after: int | None, signed: bool = False
) -> str:
    show = words.signed if signed else words.number
    was, now = ("–" if value is None else show(value) for value in (before, after))
    return labelled(name, f"{label} {was} → {now}")


def _story(event: Event, name_of: NameOf, clock: int) -> Line | None:
    match event:
        case frame.Noted(text=text):
            return Line(labelled(_("Noted"), text))
        case frame.SessionStarted(title=title, typed=True):
            return Line(labelled(_("New session"), title) if title else _("New session."), HEADING)
        case frame.SessionEnded():
            return Line(_("The session ends. `recap` tells it."))
        case frame.BetweenSessions(secret=True):
            return Line(_("Preparation: the players don't see it. `session` resumes play."), QUIET)
        case frame.BetweenSessions():
            return Line(_("Between sessions: it is told at the head of the next."), QUIET)
        case frame.SceneStarted(title=title):
            return Line(labelled(_("New scene"), title) if title else _("New scene."), HEADING)
        case frame.NothingChanged():
            return Line(_("Nothing changed."))
        case frame.RuleChanged(rule=rule, before=before, after=after):
            text = labelled(
                _("Rule"), f"{spelled(rule)} {value_text(before)} → {value_text(after)}"
            )
            off_book = rule in TICKING and after not in TICKS_BY_THE_BOOK
            return Line(annotated(text, _("the book says 6h to 8h") if off_book else ""))
        case frame.Forced(overridden=objections):
            overridden = " ".join(wording(objection, name_of)[0] for objection in objections)
            return Line(labelled(_("Forced"), overridden), QUIET)
        case sheets.Grouped(name=name, members=members):
            return Line(
                labelled(_("Group {name}", name=name), words.listing(map(name_of, members)))
            )
        case frame.Captioned(text=text):
            return Line(labelled(_("Caption"), text), QUIET)
        case rolls.DiceThrown() | rolls.AmountRolled():
            return Line(dice_text(event))
        case survival.Stocked(supply=supply, before=None, after=after):
            return Line(labelled(_("New supply"), f"{words.supply(supply)} {after}"))
        case survival.Stocked(supply=supply, before=before, after=after):
            return Line(f"{words.capital(words.supply(supply))} {before} → {after}")
        case survival.RoutineSet(activity=activity, hours=hours, limit=limit):
            return Line(routine_text(activity, hours, limit))
        case survival.ReminderSet(text=text, at=at):
            due = {"time": words.duration(at - clock), "hour": words.hour(at), "day": words.day(at)}
            return Line(labelled(_("Reminder in {time}, at {hour} on day {day}", **due), text))
    return None


def _sheet(event: CharacterEvent, name: str, state: State) -> Line | None:
    match event:
        case sheets.Appeared(name=known) if event.who in state.known_as:
            return Line(_("The players now know of {name}.", name=known), ALERT)
        case sheets.Appeared():
            return Line(_("The players now know of {name}.", name=name), ALERT)
        case sheets.Renamed(before=old, after=new):
            return Line(f"{old} → {new}")
        case sheets.Dismissed():
            return Line(_("{name} leaves the story.", name=name))
        case sheets.WentAway():
            return Line(_("{name} is away: gauges stand still.", name=name))
        case sheets.CameBack():
            return Line(_("{name} is back.", name=name))
        case sheets.FieldSet(field=field):
            return Line(_change(name, term(field), event.before, event.after, field in GAUGES))
        case sheets.TraitSet(trait=trait):
            return Line(_change(name, trait, event.before, event.after))
        case sheets.MaximumChanged(track=track) if (
            track in cards.tracks(state) or event.before is None
        ):
            text = _change(name, _("maximum {track}", track=term(track)), event.before, event.after)
            return Line(annotated(text, f"{event.current}/{event.after}"))
        case sheets.XpGained():
            return Line(_change(name, term("xp"), event.before, event.after))
        case sheets.TraitBought(trait=trait, value=value, paid=paid, xp_left=left):
            bought = _change(name, trait, value - 1 or None, value)
            return Line(f"{bought}, {term('xp')} {left + paid} → {left}")
        case sheets.LoreChanged(domain=domain, before=held, after=after):
            new = _("new domain") if held is None else ""
            capped = _("stopped at the cap") if after - (held or 0) < event.asked else ""
            return Line(annotated(_change(name, domain, held or 0, after), new, capped))
    return None


def _harm(event: CharacterEvent, name: str) -> Line | None:
    match event:
        case harm.ImpactTaken(track=track, impact=impact, cause=cause):
            text = _change(name, term(track), event.before, event.after)
            return Line(annotated(text, f"{term('impact')} {impact}", cause))
        case harm.VigueurRegained(track=track, by_effort=by_effort):
            text = _change(name, term(track), event.before, event.after)
            return Line(annotated(text, _("given back") if by_effort else ""))
        case harm.WentOut():
            return Line(_("{name} is out. A `wound` may be in order.", name=name), ALERT)
        case harm.CameRound():
            return Line(_("{name} is up again.", name=name), GOOD)
        case harm.Wounded(severity=severity, text=text):
            return Line(labelled(name, cards.wound_text(severity, text)), BAD)
        case harm.WoundTreated(text=text, heals_at=at):
            return Line(labelled(name, cards.healing_text(text, at)))
        case harm.WoundHealed() | harm.ConditionEnded():
            return Line(ended_text(event, name))
        case harm.ConditionBegan():
            return Line(
                labelled(name, cards.condition_text(event.name, event.modifier, event.ends_at))
            )
        case harm.FellDying():
            return Line(_("{name} is dying, until `stabilise`.", name=name), ALERT)
        case harm.Stabilised():
            return Line(_("{name} is out of danger.", name=name), GOOD)
        case harm.Died():
            return Line(_("{name} dies.", name=name), BAD)
    return None


def _rolling(event: CharacterEvent, name: str) -> Line | None:
    match event:
        case rolls.DilemmePricePaid():
            return Line(labelled(_("Price paid"), price_text(event)))
        case rolls.EffortSpent(points_left=None):
            return Line(_("{name} makes an Effort.", name=name))
        case rolls.EffortSpent(points_left=left):
            return Line(_("{name} spends an effort point ({n} left).", name=name, n=left))
        case rolls.AdvantageGained():
            return Line(_("{name} has an advantage until the scene ends.", name=name), GOOD)
        case rolls.AdvantageLost():
            return Line(_("{name} loses the first roll's advantage.", name=name))
        case rolls.DebtIncurred(what="endure"):
            return Line(_("{name} owes a test: `endure`.", name=name), ALERT)
        case rolls.DebtIncurred():
            return Line(_("You owe a `consequence`."), ALERT)
        case rolls.ConsequenceTold(text=text):
            return Line(labelled(_("Consequence for {name}", name=name), text))
        case rolls.Narrated(success=success, text=text):
            outcome = _("{name} succeeds", name=name) if success else _("{name} fails", name=name)
            return Line(labelled(outcome, text))
    return None
