"""Law 10, for what is said of a whole session: its headline, its summary and its charts."""

import re
from collections import Counter
from itertools import pairwise

from events.bands import band_by_band
from events.cast import Appeared, CharacterCreated
from events.followers import StashChanged
from events.gear import HoldingChanged
from events.rolls import Rolled
from events.routes import Refilled
from events.supplies import SupplyUsed
from events.survival import GaugeMoved, MealTaken, Stocked
from events.travel import TimePassed
from events.vigueur import VigueurRegained
from tracker.features.rolls.telling import Attempt
from tracker.features.travel.telling import Passed
from tracker.i18n import _
from tracker.plurals import same_or_plural
from tracker.voice import Voice


def held(state, thing):
    packs = [state.band.stock, *(character.items for character in state.fed)]
    return sum(pack.get(thing, 0) for pack in packs)


def as_the_band_of(state, ids):
    """The state as the band of those characters has it."""
    return state.seen_from(state.band_of(ids[0]).id) if ids else state


def check_session(s, chapter):
    assert all(scene.beats for scene in chapter.scenes), "an empty heading"
    check_headline(s, chapter)
    check_summary(s, chapter)
    for chart in chapter.charts:
        for series in chart.series:
            (check_supply if chart.title.startswith(_("Supplies")) else check_meter)(
                s, chart, series
            )


def check_headline(s, chapter):
    """Each part is a public fact that the story tells, and that no Effort has replaced."""
    told = [fact for beat in chapter.beats for each in beat.sentences for fact in each.facts]
    public = [event for event in s.events if not event.secret]
    for fact in (fact for gist in chapter.gists for fact in gist.facts):
        assert not fact.secret
        if type(fact) is Passed:
            own = band_by_band(public)[0]
            legs = [e for e in own if isinstance(e, TimePassed) and e.how == "travel"]
            assert fact.end - fact.start == sum(leg.end - leg.start for leg in legs)
            assert fact.destination in (None, *(state.band.place for state in s.states))
            continue
        assert fact in told
        for rolled in fact.rolls if type(fact) is Attempt else ():
            same = [e for e in public if isinstance(e, Rolled) and e.roll == rolled.roll]
            last = [e for e in same if e.about == rolled.about][-1]
            assert [side.success for side in last.sides] == [side.success for side in rolled.sides]


def check_summary(s, chapter):
    lines = dict(line.removesuffix(".").split(": ", 1) for line in chapter.reckoning)
    is_new = (CharacterCreated, Appeared)
    met = [e for e in s.events if type(e) in is_new and not (e.secret or getattr(e, "player", 0))]
    met = [e for e in met if not any(e.who in ids and e.who in news for news, ids in arrivals(s))]
    assert ("Met" in lines) == bool(met)
    labels = {"open": "Open quests", "done": "Quests done", "failed": "Quests failed"}
    for status, label in labels.items():
        quests = {id: quest for id, quest in s.after.quests.items() if quest.status == status}
        known = s.known.quests
        true = {
            "[secret] " * (id not in known or known[id].status != status) + quest.name
            for id, quest in quests.items()
        }
        listed = set(filter(None, lines.get(label, "").split("; ")))
        assert listed == true if status == "open" else listed <= true
    gained, lost = (lots(s, lines.get(label, "")) for label in ("Gained", "Used or lost"))
    rises, falls = Counter(), Counter()
    for event in s.events:
        if isinstance(event, (MealTaken, SupplyUsed)):
            falls[event.supply] += event.used
        elif isinstance(event, (Stocked, HoldingChanged, StashChanged)):
            thing = event.supply if isinstance(event, Stocked) else event.thing
            change = event.after - (event.before or 0)
            (rises if change > 0 else falls)[thing] += abs(change)
    lost += lots(s, lines.get("Paid or sold", ""))
    assert gained <= rises and lost <= falls, chapter.reckoning


def arrivals(s):
    """For each entry: who is new, and who is then a follower. Such a one is not met."""
    # New to the players, even in the GM's recap: the GM has had a hidden NPC since it was made.
    for a, b in pairwise(s.knowns):
        yield b.characters.keys() - a.characters.keys(), [c.id for c in b.followers]


def lots(s, text):
    found = Counter()
    for part in filter(None, re.split(", | and ", text)):
        before, name, after = re.fullmatch(
            r"(?:(\d+) )?(?:portions? of )?(.+?)(?: ×(\d+))?", part
        ).groups()
        found[same_or_plural(name, s.truths[-1].things)] += int(before or after)
    return found


def check_supply(s, chart, series):
    """It ends where the party's whole holding does, and shows 0 only if that was so."""
    thing, drawn = series.meter.key, [value for _mark, value in series.points]
    name = chart.title.partition(" (")[2].removesuffix(")").replace("Main band", "")
    totals = [
        sum(held(state.seen_from(band.id), thing) for band in state.bands if band.name == name)
        for state in s.states
    ]
    assert drawn[-1] in (totals[-1], *[0] * bool(name))  # a later band may take the same name
    if not any(isinstance(event, Refilled) for event in s.events):
        assert min(totals) <= min(drawn) and max(drawn) <= max(totals)


def check_meter(s, chart, series):
    """Each level was reached, less any blow that an Effort took back."""
    key, drawn = series.meter.key, [value for _mark, value in series.points]
    names = Voice.of(s.after).name
    for who in (c.id for c in s.after.players if chart.title.split(" (")[0] == names(c.id)):
        sheets = [state.characters[who] for state in s.states if who in state.characters]
        levels = [(sheet.numbers | sheet.gauges).get(key) for sheet in sheets]
        levels += [
            e.after
            for e in s.events
            if isinstance(e, GaugeMoved) and (e.who, e.gauge) == (who, key)
        ]
        assert drawn[-1] == (sheets[-1].numbers | sheets[-1].gauges)[key]
        assert all(a != b for a, b in pairwise(drawn))
        if not any(isinstance(e, VigueurRegained) and e.by_effort for e in s.events):
            assert set(drawn) <= set(levels)
