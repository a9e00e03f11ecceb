"""Answering `why`: the entries (lines of play) that brought a value to where it is.

The search index gives the entries that may have changed it. Each is then replayed, and shown if it
did. `question.value` is a keyword such as "hunger", or a panel (one part of a sheet or of the
story's state) and a key in it, such as "items:rope".

In the index, `queries.holding(*kinds)` finds the entries that have an event of those kinds,
`queries.befalling(who, *kinds)` those where it is about that character, and
`queries.value(who, key)` those that name that value. A link is an entry's place in the story.

A `@looks` function answers a line that changes nothing.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from events.advancement import TraitBought, XpGained
from events.bands import BandsJoined, BandSplit
from events.base import Event
from events.cast import Appeared, CameBack, CharacterCreated, Dismissed, Returned, WentAway
from events.effort import EffortSpent
from events.followers import FollowerLeft, FollowerSet, FollowersFared
from events.frame import RuleChanged
from events.gear import HoldingChanged, ThingDescribed
from events.ids import STOCK
from events.importing import RulesetChanged
from events.survival import GaugeMoved
from events.vigueur import ImpactTaken, VigueurRegained
from events.wounds import ConditionBegan, ConditionEnded, ConditionShifted, Wounded, WoundHealed
from replay import footing
from replay.state import Character, State
from tracker import words
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal
from tracker.engine.campaign.story import Entry, Link
from tracker.engine.campaign.walk import Walk
from tracker.features.looking.grammar import Why
from tracker.features.survival.larder import moved_by
from tracker.features.wounds.panels import wound_count
from tracker.features.wounds.scales import SEVERITIES
from tracker.i18n import _
from tracker.language.vocabulary import vocabulary_of
from tracker.views.changes import comparable
from tracker.views.lines import HEADING, QUIET, Line
from tracker.views.panels import NOTHING, STORY_PANELS, Item, story_items
from tracker.views.wording import looks
from tracker.voice import Voice

SHOWN = 15  # changes, unless `all` is asked for
_NO_ONE = 0  # the id under which the index files a value that names no character
_OF_A_WHOLE_SHEET = (CharacterCreated, Returned, Dismissed)  # these may change any value of a sheet
_OF_THE_RULES = (RuleChanged, RulesetChanged)  # these may change any value at all
_WOUNDS = (Wounded, WoundHealed)
_CONDITIONS = (ConditionBegan, ConditionShifted, ConditionEnded)
# The index finds most values by their key. No event holds the keys below, so for each of them we
# ask for the kinds of event that may change it.
_KINDS_THAT_CHANGE: dict[str, tuple[type[Event], ...]] = {
    "state": (*footing.CHANGES, WentAway, CameBack, Appeared),
    "wounds": _WOUNDS,
    "light": _WOUNDS,
    "serious": _WOUNDS,
    "conditions": _CONDITIONS,
    "modifiers": _CONDITIONS,
    "xp": (XpGained, TraitBought),
    "effort": (EffortSpent,),
    "load": (HoldingChanged,),
}


@looks
def show_why(campaign: Campaign, question: Why) -> Iterator[Line]:
    """Yield the value as it is today, then a line for each change, the oldest first."""
    changes = _latest_changes(campaign, question)
    today = _value(campaign.state, question)
    if question.who is None:
        subject = words.capital(today.label)
    else:
        subject = f"{campaign.name_of(question.who)}, {today.label}"
    yield Line(words.labelled(subject, today.text), HEADING)
    if question.everything or len(changes) <= SHOWN:
        yield from changes
        return
    yield from changes[-SHOWN:]
    yield Line(_("The latest {n} changes. End the line with `all` for the rest.", n=SHOWN), QUIET)


def _latest_changes(campaign: Campaign, question: Why) -> list[Line]:
    """Look back only as far as it takes to find more than a screenful, unless `all` is asked."""
    candidates = Journal(campaign).links(_query(campaign.state, question), newest_first=True)
    changes: list[Line] = []
    while question.everything or len(changes) <= SHOWN:
        batch = list(islice(candidates, SHOWN + 1))
        if not batch:
            break
        batch.reverse()  # the story can only be replayed forwards
        changes = [*_changes_in(campaign, question, batch), *changes]
    return changes


def _query(state: State, question: Why) -> str:
    """Return the index's query for the entries that may have changed the value."""
    who = question.who or STOCK
    panel, colon, key = question.value.partition(":")
    if not colon:  # a keyword such as "wounds" serves as both the panel and the key
        key = question.value
    if state.is_stock(who):  # the value is on no sheet
        if kinds := STORY_PANELS.named[panel].changed_by:
            return queries.holding(*kinds)
        # A supply of the stock. It also changes when the party splits, or joins up again.
        return queries.any_of(queries.value(who, key), queries.holding(BandSplit, BandsJoined))
    of_their_sheet = queries.befalling(who, *_OF_A_WHOLE_SHEET, *_KINDS_THAT_CHANGE.get(panel, ()))
    ways = [queries.value(who, key), of_their_sheet]
    if state.had_followers:
        # Followers (hirelings or mules, say) grow hungry and eat in events that name no one.
        ways.append(queries.value(_NO_ONE, key))
        ways.append(queries.befalling(who, FollowerSet, FollowerLeft))
    if question.value == "load":
        if state.had_followers or state.is_on("burden"):  # the stock's weight is then shared out
            return queries.EVERY_ENTRY
        # A meal changes a load too, and so does a thing's new weight.
        ways += [queries.value(who, thing) for thing, kind in state.things.items() if kind.weight]
        ways.append(queries.holding(ThingDescribed))
    return queries.any_of(*ways, queries.holding(*_OF_THE_RULES))


def _changes_in(campaign: Campaign, question: Why, links: list[Link]) -> Iterator[Line]:
    """Replay these entries, and yield a line for each that changed the value."""
    walk = Walk(campaign.story)
    for link, entry in zip(links, campaign.story.entries_of(links), strict=True):
        before = _text_then(campaign, question, walk.before(link).state)
        after = _text_then(campaign, question, walk.after(link, entry.events).state)
        down, up = _down_and_up(question, entry.events)
        # An entry that leaves the value as it was is still shown if the value fell and rose in it.
        fell_and_rose = down > 0 and up > 0
        if after == before and not fell_and_rose:
            continue
        at = max(_minutes_of(question, entry.events), default=entry.clock)
        cancelled_out = f" (−{down} +{up})" if after == before else ""
        line = Line.of(
            (f"#{entry.number}".ljust(4), HEADING),
            (f" {words.when(at)}  ", QUIET),
            (f"{before} → {after}", HEADING),
            (cancelled_out, QUIET),
            f"  {entry.text}",
        )
        # The screen has no entry numbers or typed lines: "Day 2, 08:00 · 3 → 1 · Travel".
        moved = after if before == NOTHING else f"{before} → {after}{cancelled_out}"
        parts = (words.capital(words.when(at)), moved, _what_it_was(campaign, entry))
        yield line.for_taps(" · ".join(part for part in parts if part))


def _what_it_was(campaign: Campaign, entry: Entry) -> str:
    """Name an entry by its command's title and any caption, for a GM who never saw its line."""
    command = vocabulary_of(campaign.state.ruleset).command_of(entry.text)
    title = words.annotated(command.title if command else "", entry.request.caption)
    return words.marked(title, entry.secret)


def _minutes_of(question: Why, events: Iterable[Event]) -> Iterator[int]:
    """Yield the minutes at which time itself changed the value, inside a line such as a journey."""
    _panel, _colon, name = question.value.partition(":")
    for event in events:
        is_theirs = question.who is None or question.who in event.about
        # Only some events have a `name` and a minute `at`, such as those of a condition.
        if is_theirs and getattr(event, "name", None) == name and hasattr(event, "at"):
            yield event.at


def _text_then(campaign: Campaign, question: Why, then: State) -> str:
    """Word the value as it was in an earlier state.

    If the party has split into bands, each has its own supplies. We give those of the band that is
    being played today, if that band already existed then.
    """
    return _value(then.seen_from(campaign.state.band.id), question).text


def _down_and_up(question: Why, events: Iterable[Event]) -> tuple[int, int]:
    """Add up how far one entry took the value down, and up: hunger and meals may cancel out."""
    down = 0
    up = 0
    for event in events:
        if isinstance(event, (GaugeMoved, FollowersFared)):
            moved = event.gauge
        elif isinstance(event, (ImpactTaken, VigueurRegained)):
            moved = event.track
        else:
            continue
        if moved == question.value and question.who in moved_by(event):
            down += max(0, event.before - event.after)
            up += max(0, event.after - event.before)
    return down, up


def _value(state: State, question: Why) -> Item:
    """Return the value in that state, with its label. If it is absent, its text is `NOTHING`."""
    voice = Voice.of(state)
    key = question.value
    item = None
    if question.who is None:
        item = _shared_item(voice, key)
    elif question.who in state.characters:
        item = _item_on_a_sheet(voice, state.characters[question.who], key)
    if item is not None:
        return item
    label = _("conditions") if key == "conditions" else key.split(":")[-1]
    return Item(key, label=label, text=NOTHING)


def _shared_item(voice: Voice, key: str) -> Item | None:
    """Find a value that is on no sheet, such as "supplies:water"."""
    panel, _colon, name = key.partition(":")
    for item in story_items(voice, panel):
        if item.key == name:
            return item
    return None


def _item_on_a_sheet(voice: Voice, character: Character, key: str) -> Item | None:
    """Find a character's value. A keyword does not say its panel, so several are tried."""
    if key == "wounds":
        counts = []
        for severity in SEVERITIES:
            if count := len(character.wounds_of(severity)):
                counts.append(wound_count(severity, count))
        return Item(key, label=_("wounds"), text=", ".join(counts) or "0")
    is_in_a_minor_panel = key in SEVERITIES or key.startswith("modifiers:")
    items = comparable(voice, character, minor=is_in_a_minor_panel)  # the sheet's items, by key
    # The key may be a number's ("armour"), whole already ("items:rope"), a gauge's ("hunger"), or
    # a severity ("light").
    for full_key in (f"numbers:{key}", key, f"gauges:{key}", f"{key}_wounds"):
        if full_key in items:
            return items[full_key]
    return None
