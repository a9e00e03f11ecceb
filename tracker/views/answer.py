"""The answer to a line: its number, then what changed, before → after."""

from collections.abc import Iterator

from events import frame, sheets, survival
from events.base import Event
from events.rolls import Rolled
from replay.state import State
from tracker import words
from tracker.campaign.campaign import Campaign
from tracker.campaign.story import Entry
from tracker.i18n import _, ngettext
from tracker.rules.game import Game
from tracker.rules.games import GAMES
from tracker.views import cards, passage
from tracker.views import rolls as roll_words
from tracker.views.effects import effect
from tracker.views.screen import ALERT, BAD, GOOD, HEADING, QUIET, Line
from tracker.views.sheet import traits_line
from tracker.words import NameOf

LONGEST = 100  # lines; of a longer answer, the alerts are all kept


def answer(campaign: Campaign, entry: Entry) -> list[Line]:
    """For any entry, old or new: the campaign gives only today's names, game and settings."""
    secret = entry.secret
    first, *others = list(_told(entry, campaign.state, campaign.name_of)) or [Line("")]
    if len(others) > LONGEST:
        alerts = [line for line in others[LONGEST:] if line.style == ALERT]
        if more := len(others) - LONGEST - len(alerts):
            cut = Line(ngettext("… and {n} more line.", "… and {n} more lines.", more))
            others[LONGEST:] = [cut, *alerts]
    lead = f"#{entry.number} "
    indented = [Line(" " * len(lead) + plain, style) for plain, style in others]
    return [Line(lead + words.marked(first.plain, secret), first.style), *indented]


def _told(entry: Entry, state: State, name_of: NameOf) -> Iterator[Line]:
    """In a public entry, what is secret says so: it is not to be read aloud."""
    events, secret = entry.events, entry.secret
    between: list[Event] = [
        event for event in events[:1] if isinstance(event, frame.BetweenSessions)
    ]
    for index in range(len(events) - 1, -1, -1):
        if isinstance(passed := events[index], survival.TimePassed):
            yield from passage.passage_lines(passed, events, name_of)
            events = between + events[index + 1 :]
            break
    moves = [event for event in events if isinstance(event, (survival.GaugeMoved, sheets.FieldSet))]
    yield from passage.gauge_lines(moves, name_of) if moves else ()
    if created := [event for event in events if isinstance(event, sheets.CharacterCreated)]:
        yield from _created(created, state)
    for event in sorted(
        events, key=lambda event: isinstance(event, (sheets.Appeared, frame.BetweenSessions))
    ):
        if isinstance(event, Rolled):
            yield from _rolled(event, GAMES[state.game], name_of)
        elif said := effect(event, state, name_of, entry.clock):
            yield Line(words.marked(said.plain, event.secret and not secret), said.style)
    for _at, alert in passage.gauge_alerts(moves, name_of, state.clock) if moves else ():
        yield Line(f"! {words.capital(alert)}", ALERT)


def _created(created: list[sheets.CharacterCreated], state: State) -> Iterator[Line]:
    first, shown = created[0], ("pool", "bonus", *cards.tracks(state), "impact", "xp", "lore")
    names = words.listing(event.name for event in created)
    yield Line(words.labelled(names, traits_line(first.traits, first.numbers, shown)))
    if first.player and (remarks := GAMES[state.game].remarks(first.traits)):
        remark = _(
            "Kept as typed. A new character by the book has {remarks}.",
            remarks=words.clauses(remarks),
        )
        yield Line(remark, QUIET)


def _rolled(rolled: Rolled, game: Game, name_of: NameOf) -> Iterator[Line]:
    first, verdict = rolled.sides[0], roll_words.verdict_text(game, rolled, name_of)
    style, opposed = GOOD if first.success else BAD, len(rolled.sides) > 1
    for side in rolled.sides:
        yield Line(words.labelled(name_of(side.pool.who), roll_words.pool_text(game, side.pool)))
        throw = roll_words.target_text(rolled, roll_words.throw_text(game, side))
        yield Line(throw) if opposed else Line(words.labelled(throw, verdict), style)
    if opposed:
        decided = any(side.success for side in rolled.sides)
        yield Line(verdict if decided else words.capital(verdict), HEADING)
    elif rolled.stakes.impact and first.success:
        yield Line(_("The Impact is cancelled."))
    elif rolled.stakes.kind == "roll" and (
        invitation := roll_words.degree_of(game, first).invitation
    ):
        yield Line(invitation, QUIET)
    for side in rolled.sides:
        if brings := roll_words.degree_of(game, side).brings:
            yield Line(brings, GOOD)
