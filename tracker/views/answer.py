"""The answer to a line: what changed, before → after."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from events import frame, harm, rolls, sheets, survival
from events.base import Event
from replay.state import State
from tracker import words
from tracker.i18n import _, ngettext
from tracker.keywords import spelled
from tracker.rules.frame import TICKS_BY_THE_BOOK
from tracker.rules.game import Game
from tracker.rules.games import GAMES
from tracker.rules.gauges import GAUGES, TICKING
from tracker.rules.objections import wording
from tracker.views import cards, passage
from tracker.views import rolls as roll_words
from tracker.views.rolls import NameOf
from tracker.views.screen import ALERT, BAD, GOOD, HEADING, QUIET
from tracker.views.settings import routine_text, value_text
from tracker.views.sheet import traits_line

LONGEST = 60  # lines


def answer(
    number: int, events: Sequence[Event], secret: bool, state: State, name_of: NameOf
) -> list[Text]:
    """`state` gives only the game and its settings: the rest is in the events."""
    lines = list(told(events, state, name_of))
    if len(lines) > LONGEST:
        more = len(lines) - LONGEST
        lines[LONGEST:] = [
            Text(ngettext("… and {n} more line.", "… and {n} more lines.", more).format(n=more))
        ]
    lead = f"#{number} " + f"[{_('secret')}] " * secret
    margin = " " * (len(str(number)) + 2)
    return [
        Text.assemble((lead, HEADING), lines[0]),
        *(Text.assemble(margin, line) for line in lines[1:]),
    ]


def told(events: Sequence[Event], state: State, name_of: NameOf) -> Iterator[Text]:
    passed = next((e for e in reversed(events) if isinstance(e, survival.TimePassed)), None)
    if passed:
        yield from passage.passage_lines(passed, events, name_of)
        events = events[events.index(passed) + 1 :]
    else:
        yield from passage.gauge_lines(events, name_of)
    game = GAMES[state.game]
    yield from _created([e for e in events if isinstance(e, sheets.CharacterCreated)], state, game)
    for event in sorted(events, key=lambda event: isinstance(event, sheets.Appeared)):
        if isinstance(event, rolls.Rolled):
            yield from _rolled(event, game, name_of)
        elif (
            said := _frame(event, state, name_of)
            or _sheet(event, state, name_of)
            or _harm(event, name_of)
            or _dice(event, name_of)
        ):
            yield said
    for _at, alert in passage.gauge_alerts(events, name_of, state.clock):
        yield Text(f"! {words.capital(alert)}", ALERT)


def _created(created: list[sheets.CharacterCreated], state: State, game: Game) -> Iterator[Text]:
    if created:
        first, shown = created[0], ("pool", "bonus", *cards.tracks(state), "impact", "xp", "lore")
        names = words.listing(event.name for event in created)
        yield Text(words.labelled(names, traits_line(first.traits, first.numbers, shown)))
        if first.player and (remarks := game.remarks(first.traits)):
            remark = _("Kept as typed. A new character by the book has {remarks}.")
            yield Text(remark.format(remarks=words.clauses(remarks)), QUIET)


def _rolled(rolled: rolls.Rolled, game: Game, name_of: NameOf) -> Iterator[Text]:
    verdict = roll_words.verdict_text(game, rolled, name_of)
    style = GOOD if rolled.sides[0].success else BAD
    for side in rolled.sides:
        pool = roll_words.pool_text(game, side.pool)
        yield Text(words.labelled(name_of(side.pool.who), pool))
        throw = roll_words.target_text(rolled, roll_words.throw_text(game, side))
        yield Text(throw) if len(rolled.sides) > 1 else Text(words.labelled(throw, verdict), style)
    if len(rolled.sides) > 1:
        yield Text(
            words.capital(verdict) if not any(s.success for s in rolled.sides) else verdict, style
        )
    elif rolled.stakes.kind == "roll" and (
        invitation := roll_words.degree_of(game, rolled.sides[0]).invitation
    ):
        yield Text(invitation, QUIET)
    elif rolled.stakes.impact and rolled.sides[0].success:
        yield Text(_("The Impact is cancelled."))


def _change(
    name: str, label: str, before: int | None, after: int | None, signed: bool = False
) -> str:
    show = words.signed if signed else words.number
    was, now = ("–" if value is None else show(value) for value in (before, after))
    return words.labelled(name, f"{label} {was} → {now}")


def _frame(event: Event, state: State, name_of: NameOf) -> Text | None:
    match event:
        case frame.SessionStarted(title=title, typed=True):
            return Text(
                words.labelled(_("New session"), title) if title else _("New session."), HEADING
            )
        case frame.SessionEnded():
            return Text(_("The session ends. `recap` tells it."))
        case frame.SceneStarted(title=title):
            return Text(
                words.labelled(_("New scene"), title) if title else _("New scene."), HEADING
            )
        case frame.Noted(text=text):
            return Text(words.labelled(_("Noted"), text))
        case frame.NothingChanged():
            return Text(_("Nothing changed."))
        case frame.RuleChanged(rule=rule, before=before, after=after):
            text = words.labelled(
                _("Rule"), f"{spelled(rule)} {value_text(before)} → {value_text(after)}"
            )
            off_book = rule in TICKING and after not in TICKS_BY_THE_BOOK
            return Text(text + f" ({_('the book says 6h to 8h')})" * off_book)
        case frame.Forced(overridden=objections):
            overridden = " ".join(wording(objection, name_of)[0] for objection in objections)
            return Text(words.labelled(_("Forced"), overridden), QUIET)
        case survival.Stocked(supply=supply, before=None, after=after):
            return Text(words.labelled(_("New supply"), f"{words.supply(supply)} {after}"))
        case survival.Stocked(supply=supply, before=before, after=after):
            return Text(f"{words.capital(words.supply(supply))} {before} → {after}")
        case survival.RoutineSet(activity=activity, hours=hours):
            return Text(routine_text(activity, hours))
        case survival.ReminderSet(text=text, at=at):
            return Text(words.labelled(_("Reminder for {when}").format(when=words.when(at)), text))
    return None


def _sheet(event: Event, state: State, name_of: NameOf) -> Text | None:
    match event:
        case sheets.Appeared(who=who):
            return Text(_("The players now know of {name}.").format(name=name_of(who)), ALERT)
        case sheets.Renamed(before=before, after=after):
            return Text(f"{before} → {after}")
        case sheets.Dismissed(name=name):
            return Text(_("{name} leaves the story.").format(name=name))
        case sheets.Grouped(name=name, members=members):
            label = _("Group {name}").format(name=name)
            return Text(words.labelled(label, words.listing(map(name_of, members))))
        case sheets.WentAway(who=who):
            return Text(_("{name} is away: gauges stand still.").format(name=name_of(who)))
        case sheets.CameBack(who=who):
            return Text(_("{name} is back.").format(name=name_of(who)))
        case sheets.FieldSet(who=who, field=field, before=before, after=after):
            return Text(_change(name_of(who), words.term(field), before, after, field in GAUGES))
        case sheets.TraitSet(who=who, trait=trait, before=before, after=after):
            return Text(_change(name_of(who), trait, before, after))
        case sheets.MaximumChanged(who=who, track=track) if track in cards.tracks(state):
            label = _("maximum {track}").format(track=words.term(track))
            return Text(
                _change(name_of(who), label, event.before, event.after)
                + f" ({event.current}/{event.after})"
            )
        case sheets.XpGained(who=who, before=before, after=after):
            return Text(_change(name_of(who), words.term("xp"), before, after))
        case sheets.TraitBought(who=who, trait=trait, value=value, paid=paid, xp_left=left):
            bought = _change(name_of(who), trait, value - 1 or None, value)
            return Text(f"{bought}, {words.term('xp')} {left + paid} → {left}")
        case sheets.LoreChanged(who=who, domain=domain, before=before, after=after):
            notes = [_("new domain")] * (before is None)
            notes += [_("stopped at the cap")] * (after - (before or 0) < event.asked)
            return Text(
                _change(name_of(who), domain, before or 0, after)
                + f" ({', '.join(notes)})" * bool(notes)
            )
    return None


def _harm(event: Event, name_of: NameOf) -> Text | None:
    match event:
        case harm.ImpactTaken(who=who, track=track, impact=impact, cause=cause):
            why = ", ".join(filter(None, (f"{words.term('impact')} {impact}", cause)))
            return Text(
                f"{_change(name_of(who), words.term(track), event.before, event.after)} ({why})"
            )
        case harm.VigueurRegained(who=who, track=track, by_effort=by_effort):
            text = _change(name_of(who), words.term(track), event.before, event.after)
            return Text(text + f" ({_('given back')})" * by_effort)
        case harm.WentOut(who=who):
            return Text(
                _("{name} is out. A `wound` may be in order.").format(name=name_of(who)), ALERT
            )
        case harm.CameRound(who=who):
            return Text(_("{name} is up again.").format(name=name_of(who)), GOOD)
        case harm.Wounded(who=who, severity=severity, text=text):
            return Text(words.labelled(name_of(who), cards.wound_text(severity, text)), BAD)
        case harm.WoundTreated(who=who, text=text, heals_at=at):
            healing = _("{wound}, gone by {when}").format(
                wound=cards.wound_text("light", text), when=words.when(at)
            )
            return Text(words.labelled(name_of(who), healing))
        case harm.WoundHealed() | harm.ConditionEnded():
            return Text(passage.ended_text(event, name_of))
        case harm.ConditionBegan(who=who, name=name, modifier=modifier, ends_at=at):
            text = f"{name} {words.signed(modifier)}"
            if at is not None:
                text = _("{condition}, until {when}").format(condition=text, when=words.when(at))
            return Text(words.labelled(name_of(who), text))
        case harm.FellDying(who=who):
            return Text(_("{name} is dying, until `stabilise`.").format(name=name_of(who)), ALERT)
        case harm.Stabilised(who=who):
            return Text(_("{name} is out of danger.").format(name=name_of(who)), GOOD)
        case harm.Died(who=who):
            return Text(_("{name} dies.").format(name=name_of(who)), BAD)
    return None


def _dice(event: Event, name_of: NameOf) -> Text | None:
    match event:
        case rolls.DilemmePricePaid():
            return Text(words.labelled(_("Price paid"), roll_words.price_text(event)))
        case rolls.EffortSpent(who=who, points_left=left):
            points = "" if left is None else f" ({words.labelled(words.term('effort'), str(left))})"
            return Text(_("{name} makes an Effort.").format(name=name_of(who)) + points)
        case rolls.AdvantageGained(who=who):
            return Text(
                _("{name} has an advantage until the scene ends.").format(name=name_of(who)), GOOD
            )
        case rolls.AdvantageLost(who=who):
            return Text(_("{name} loses the first roll's advantage.").format(name=name_of(who)))
        case rolls.DebtIncurred(who=who, what="endure"):
            return Text(_("{name} owes a test: `endure`.").format(name=name_of(who)), ALERT)
        case rolls.DebtIncurred():
            return Text(_("You owe a `consequence`."), ALERT)
        case rolls.ConsequenceTold(who=who, text=text):
            return Text(words.labelled(_("Consequence for {name}").format(name=name_of(who)), text))
        case rolls.Narrated(who=who, success=success, text=text):
            outcome = _("{name} succeeds") if success else _("{name} fails")
            return Text(words.labelled(outcome.format(name=name_of(who)), text))
        case rolls.DiceThrown():
            return Text(roll_words.dice_text(event))
    return None
