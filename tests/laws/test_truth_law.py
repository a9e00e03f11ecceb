"""Law 10: each fact of a recap holds against the states, and all that is grave is told once."""

import ast
import re
from collections import Counter
from copy import deepcopy
from itertools import pairwise

import attrs

from events.bands import band_by_band
from events.cast import Returned
from events.entry import Forced
from events.fight import Fled, Surrendered
from events.followers import FollowersFared
from events.gear import WEIGHT_UNIT
from events.rolls import Attacked, Rolled
from events.routes import Journeyed, Refilled
from events.supplies import SupplyUsed
from events.survival import GaugeMoved, MealTaken
from events.travel import MealMissed, TimePassed
from events.vigueur import ImpactTaken
from tests.laws.lines import filled, templates
from tests.laws.sessions import as_the_band_of, check_session, held
from tests.laws.trials import law
from tests.support import ROOT
from tracker.features.bands.wording import Regrouped
from tracker.features.cast.telling import Back, Entered, Left
from tracker.features.clocks.wording import Clocked
from tracker.features.depots.wording import Stowed
from tracker.features.effort.telling import Followed, Spared, Unbefell
from tracker.features.entry.wording import overrides
from tracker.features.fight.wording import FightOver, Joined, Withdrew
from tracker.features.followers.wording import Following
from tracker.features.frame.wording import Quoted, Said
from tracker.features.gear.burden import capacity_of, load_on
from tracker.features.gear.packs import all_held
from tracker.features.gear.telling import Got, Parted, UsedUp, carries_too_much
from tracker.features.reminders.wording import Reminded
from tracker.features.rolls.telling import Attempt, Paid
from tracker.features.sheets.wording import learns, stands_at
from tracker.features.strikes.wording import Attack
from tracker.features.survival.larder import moved_by
from tracker.features.survival.telling import (
    Ate,
    Fared,
    RanOut,
    Restocked,
    Used,
    heart_moves,
    is_a_supply,
)
from tracker.features.tables.wording import Drew
from tracker.features.trade.wording import Bargained
from tracker.features.travel.telling import Passed, TooLittle, enough_for_all
from tracker.features.vigueur.telling import Fell, Lost, Regained, Rose
from tracker.features.world.telling import Quested, Reached, is_known
from tracker.features.wounds.telling import (
    Afflicted,
    Death,
    Dying,
    Hurt,
    Mended,
    Relieved,
    Renewed,
    Saved,
    is_treated,
)
from tracker.games.systeme33.wording import earns
from tracker.recap.build import Options, build_recap, session_start
from tracker.recap.fights import Fought, Toll, Traded
from tracker.views.facts import AsAnswered, Fact, JustBefell, JustHappened


class Stretch:
    """The reader's states around some entries: before the first, and after each."""

    def __init__(self, moments, entries, gm):
        self.truths = [moment.state for moment in moments]
        self.knowns = [moment.known for moment in moments]
        self.states = self.truths if gm else self.knowns
        self.before, self.after = self.states[0], self.states[-1]
        self.known, self.entries = moments[-1].known, entries
        seen = (event for entry in entries for event in entry.events)
        self.events = [event for event in seen if gm or not event.secret]

    def sheets(self, who):
        """Theirs before and after each entry that they are there for."""
        pairs = ((a.characters.get(who), b.characters.get(who)) for a, b in pairwise(self.states))
        return [(a, b) for a, b in pairs if a and b]

    def ever(self, who, holds):
        return any(who in s.characters and holds(s.characters[who]) for s in self.states[1:])

    def was(self, who, holds):
        return any(who in s.characters and holds(s.characters[who]) for s in self.states[:-1])

    def changes(self, value):
        return [(a, b) for a, b in pairwise(map(value, self.states)) if a != b]

    def worded(self, text):
        return any(getattr(event, "text", None) == text for event in self.events)


def pack_moves(s, fact, sign):
    """The players see no NPC's pack, so it is held against the GM's state."""

    def count(state, thing):
        holder, state = state.characters.get(fact.who), as_the_band_of(state, fact.band)
        return (all_held(holder) if holder else {} if fact.who else state.band.stock).get(thing, 0)

    return all(
        any(sign * (count(b, thing) - count(a, thing)) == n for a, b in pairwise(s.truths))
        for thing, n in fact.lots
    )


def fell_as_told(s, attempt):
    def results(rolled):
        return rolled.roll, rolled.effort, [side.success for side in rolled.sides]

    latest = [c.latest.rolled for t in s.truths[1:] for c in t.characters.values() if c.latest]
    return all(results(rolled) in map(results, latest) for rolled in attempt.rolls)


def blows_were_dealt(s, blows):
    rolls = {event.roll: event for event in s.events if isinstance(event, Rolled)}.values()
    won = Counter(
        (rolled.about[n], rolled.about[1 - n])
        for rolled in rolls
        for n, side in enumerate(rolled.sides)
        if side.success and rolled.sides[1:]
    )
    hit = Counter(event.who for event in s.events if isinstance(event, ImpactTaken))
    is_dealt = Counter(zip(blows.dealers, blows.victims, strict=False)) <= won
    armed = Counter(
        (rolled.about[n], rolled.about[1 - n])
        for rolled in rolls
        for n, weapon in enumerate(rolled.stakes.weapons)
        if weapon == blows.weapon and rolled.sides[n].success
    )
    is_armed = not blows.weapon or Counter(zip(blows.dealers, blows.victims, strict=True)) <= armed
    return is_dealt and is_armed and (not blows.harmful or Counter(blows.victims) <= hit)


def attacks(s):
    return [e for e in s.events if isinstance(e, Rolled) and e.stakes.kind == "attack"]


def fought(s, fact):
    """Each side traded attacks with the other, and none attacked their own."""
    pairs = {rolled.about for rolled in attacks(s) if not rolled.secret}

    def faces(who, side):
        return any((who, other) in pairs or (other, who) in pairs for other in side)

    is_party = {who for state in s.states for who in ids(state.players)}.__contains__
    return (
        set(fact.about) <= {who for event in s.events for who in event.about}
        and all(is_party(who) and faces(who, fact.foes) for who in fact.ours)
        and all(not is_party(who) and faces(who, fact.ours) for who in fact.foes)
        and not any({*pair} <= {*side} for pair in pairs for side in (fact.ours, fact.foes))
    )


def check_paragraph(s, beat):
    """What only shows once facts are put into sentences, and those in an order."""
    named, dealt = set(), {rolled.roll for rolled in attacks(s)}
    for sentence in beat.sentences:
        fact = sentence.fact
        if type(fact) is Entered and not fact.secret and fact.who not in s.before.characters:
            assert fact.who not in named, "named before entering"
        named.update(who for each in sentence.facts if not each.secret for who in each.about)
        if re.match("Everyone|The whole party", sentence.text):
            told = {who for f in sentence.facts for who in (*f.about, *getattr(f, "sleepers", ()))}
            assert any({c.id for c in t.players if not c.dead} <= told for t in s.states), sentence
        for lost in fact.losses if type(fact) is Toll else ():
            blows = (e for e in s.events if isinstance(e, ImpactTaken) and e.roll in dealt)
            assert lost.amount <= sum(e.before - e.after for e in blows if e.who == lost.who)


def modifiers(sheet, fact):
    return [c.modifier for c in sheet.conditions if c.name == fact.condition]


def journeyed(s, fact):
    """The band is where it is said to have got to, having come from where it is said to."""
    first, last = s.before, s.after
    if fact.is_aside:  # sent somewhere else on its way, it makes two journeys in one paragraph
        first = [state for state in s.states if state.clock <= fact.start][-1]
        last = next(state for state in s.states if state.clock >= fact.end)
    before, after = (as_the_band_of(state, fact.band).band for state in (first, last))
    arrivals = [each for e in s.events if isinstance(e, Journeyed) for each in e.arrivals]
    reached = {each.place.subject for each in arrivals}
    if fact.how != "travel":
        return any(as_the_band_of(t, fact.band).band.is_at == fact.origin for t in s.states)
    is_there = after.is_at == fact.destination or not (fact.is_aside and after.way)
    return (
        fact.origin in (None, before.is_at)
        and set(fact.via) <= reached
        and is_there
        and (not fact.toward or fact.toward in (after.road and after.road.to, after.place))
        and fact.end in {*(state.clock for state in s.states), *(each.at for each in arrivals)}
    )


def regrouped(s, fact):
    before, after = ({frozenset(band.members) for band in t.bands} for t in (s.before, s.after))
    if fact.kind == "joined":
        steps = pairwise({frozenset(band.members) for band in t.bands} for t in s.states)
        made = (band for then, now in steps for band in now - then)
        return any({*fact.members, *fact.others} <= band for band in made) or not fact.others
    return set(fact.members) <= set(s.after.band.members) and (before != after) == (
        fact.kind == "split"
    )


def time_passed(s, fact):
    if fact.is_aside or any(isinstance(event, Journeyed) for event in band_by_band(s.events)[0]):
        return journeyed(s, fact)
    clocks = [state.clock for state in s.states]
    passages = [
        e
        for e in band_by_band(s.events)[0]
        if isinstance(e, TimePassed) and fact.start <= e.start < fact.end
    ]
    asleep = {who for passage in passages for who in passage.sleepers}
    return (
        {fact.start, fact.end} <= set(clocks)
        and {passage.how for passage in passages} == {fact.how}
        and set(fact.sleepers) <= asleep
        and asleep.isdisjoint(fact.awake)
        and (
            not fact.origin
            or (fact.origin == s.before.band.place and not s.before.band.has_travelled)
        )
    )


def fared(s, fact):
    sheets = s.sheets(fact.who)
    moves = [e for e in s.events if isinstance(e, (GaugeMoved, FollowersFared))]
    moves = [e for e in moves if fact.who in moved_by(e)]
    levels = {g: [n, *(e.after for e in moves if e.gauge == g)] for g, n in fact.before.items()}
    return (fact.before, fact.after) == (sheets[0][0].gauges, sheets[-1][1].gauges) and all(
        (fact.lowest[gauge], fact.highest[gauge]) == (min(own), max(own))
        for gauge, own in levels.items()
    )


def used(s, fact):
    meals = [event for event in s.events if isinstance(event, (MealTaken, SupplyUsed))]
    return all(0 < n <= sum(m.used for m in meals if m.supply == thing) for thing, n in fact.lots)


def stowed(s, fact):
    def count(state, thing):
        return cached(state, fact.place, thing)

    sign = 1 if fact.leaves else -1
    return pack_moves(s, fact, -sign) and all(
        any(sign * (count(b, thing) - count(a, thing)) == n for a, b in pairwise(s.states))
        for thing, n in fact.lots
    )


def bargained(s, fact):
    net = Counter(dict(fact.lots))
    net.subtract(dict(fact.paid))
    return pack_moves(s, attrs.evolve(fact, lots=tuple(net.items())), 1)


def has_condition(fact):
    return lambda sheet: any(condition.name == fact.condition for condition in sheet.conditions)


def is_there(s, who):
    return [who in state.characters for state in s.states]


# By a fact's class or, if it has none of its own, by the function that words it.
TRUE_IF = {
    AsAnswered: lambda s, f: type(f.event) in map(type, s.events),
    Said: lambda s, f: s.worded(f.text) or s.worded(f.text[:-1]),
    Quoted: lambda s, f: s.worded(f.text),
    Followed: lambda s, f: s.worded(f.text),
    Paid: lambda s, f: not f.text or s.worded(f.text),
    is_known: lambda s, f, subject, text: s.worded(text),
    Reminded: lambda s, f: s.worded(f.text),
    Drew: lambda s, f: all(map(s.worded, f.texts)),
    Entered: lambda s, f: any(is_there(s, f.who)[1:]) or Fled(f.who) in s.events,
    Left: lambda s, f: (
        not is_there(s, f.who)[-1] if f.for_good else s.ever(f.who, lambda c: c.away)
    ),
    Back: lambda s, f: s.ever(f.who, lambda c: not c.away) or not is_there(s, f.who)[0],
    learns: lambda s, f, trait, value: s.ever(f.who, lambda c: trait in c.traits),
    stands_at: lambda s, f, gauge, value: s.ever(f.who, lambda c: c.gauges[gauge.key] == value),
    earns: lambda s, f, xp: any(
        b.numbers.get("xp", 0) - a.numbers.get("xp", 0) == xp for a, b in s.sheets(f.who)
    ),
    Attempt: fell_as_told,
    Attack: lambda s, f: (
        fell_as_told(s, f) and f.about in {e.about for e in s.events if isinstance(e, Attacked)}
    ),
    Joined: lambda s, f: any(state.fight for state in s.truths[1:]),
    Fought: fought,
    Traded: lambda s, f: all(blows_were_dealt(s, blows) for blows in f.blows),
    overrides: lambda s, f: Forced in map(type, s.events),
    FightOver: lambda s, f: (f.rounds, None) in s.changes(lambda t: t.fight and t.fight.round),
    Fell: lambda s, f: s.ever(f.who, lambda c: c.out),
    Rose: lambda s, f: s.was(f.who, lambda c: c.out) and s.ever(f.who, lambda c: not c.out),
    Dying: lambda s, f: s.ever(f.who, lambda c: c.dying),
    Saved: lambda s, f: s.ever(f.who, lambda c: not (c.dying or c.dead)),
    Unbefell: lambda s, f: TRUE_IF[type(f.told_as)](s, f.told_as),
    Mended: lambda s, f: any(len(a.wounds) - len(b.wounds) >= f.count for a, b in s.sheets(f.who)),
    is_treated: lambda s, f, text: s.ever(
        f.who, lambda c: any(wound.heals_at for wound in c.wounds)
    ),
    Afflicted: lambda s, f: (
        any(
            set(modifiers(b, f))
            and all(c.secret != f.secret for c in a.conditions if c.name == f.condition)
            for a, b in s.sheets(f.who)
        )
        or not is_there(s, f.who)[0]
    ),
    Renewed: lambda s, f: (
        s.was(f.who, lambda c: f.before in modifiers(c, f))
        and s.ever(f.who, lambda c: f.after in modifiers(c, f))
    ),
    Clocked: lambda s, f: any(
        (c.name, c.filled, c.size) == (f.name, f.filled, f.size)
        for c in s.after.countdowns.values()
    ),
    Relieved: lambda s, f: s.was(f.who, has_condition(f)),
    Got: lambda s, f: pack_moves(s, f, 1),
    Parted: lambda s, f: pack_moves(s, f, -1),
    UsedUp: lambda s, f: pack_moves(s, f, -1),
    carries_too_much: lambda s, f: any(
        load_on(t, c) > capacity_of(c) * WEIGHT_UNIT > 0
        for t in s.truths[1:]
        if (c := t.characters.get(f.who))
    ),
    Following: lambda s, f: s.ever(f.who, lambda c: c.follower == f.joins),
    Stowed: stowed,
    Bargained: bargained,
    Regrouped: regrouped,
    enough_for_all: lambda s, f, place, supplies: (
        set(supplies) <= s.after.topics[place].sources.keys()
    ),
    Passed: time_passed,
    Withdrew: lambda s, f: any(
        type(e) is (Fled if f.flees else Surrendered) and e.who == f.who for e in s.events
    ),
    Fared: fared,
    Used: used,
    Ate: lambda s, f: any(a.gauges != b.gauges for a, b in s.sheets(f.who)),
    heart_moves: lambda s, f, rises: any(
        (b.gauges["morale"] > a.gauges["morale"]) == rises for a, b in s.sheets(f.who)
    ),
    Restocked: lambda s, f: (
        (f.before, f.after) in s.changes(lambda t: t.band.stock.get(f.supply, 0))
    ),
    TooLittle: lambda s, f: any(
        type(e) is MealMissed and f.left == e.left < e.needed for e in s.events
    ),
    Reached: lambda s, f: s.after.band.place == f.subject,
    Quested: lambda s, f: any(
        f.event.subject in t.quests and t.quests[f.event.subject].status == f.event.after
        for t in s.states[1:]
    ),
}
COUNTED = (Death, Hurt, RanOut, Lost, Regained, Spared, Toll)  # by `what_is_told`, below


def holds(s, fact):
    values = fact.values if isinstance(fact, (JustBefell, JustHappened)) else ()
    return TRUE_IF[fact.sort](s, fact, *values)


def what_happened(s):
    """From the states alone: each death, wound and exhausted supply, and the net of Vigueur."""
    happened = Counter()
    for entry, (a, b) in zip(s.entries, pairwise(s.states), strict=True):
        for who, now in b.characters.items():
            was = a.characters.get(who)
            if not was and any(type(e) is Returned and e.who == who for e in s.events):
                continue
            happened["death", who] += now.dead and not (was and was.dead)
            old = {wound.id for wound in was.wounds} if was else set()
            happened.update((w.severity, who) for w in now.wounds if w.id not in old)
        is_split_alike = [band.members for band in a.bands] == [band.members for band in b.bands]
        for band in b.bands if is_split_alike else ():
            refills = refilled(entry, band, is_followed=band is b.band)
            happened.update(ran_out(a.seen_from(band.id), b.seen_from(band.id), refills))
    return +happened


def refilled(entry, band, is_followed):
    """What that band took at a source on its way. It can run out again before the entry ends."""
    own, asides = band_by_band(entry.events)
    events = own if is_followed else []
    for meanwhile, aside in asides:
        if meanwhile.band == band.id:
            events += aside
    return {event.supply for event in events if isinstance(event, Refilled) and event.after}


def ran_out(a, b, refills):
    for thing in b.things:
        had_some = held(a, thing) or thing in refills
        is_gone = had_some and not held(b, thing) and is_a_supply(b, thing)
        is_cached = any(t.cache.get(thing, 0) > cached(a, id, thing) for id, t in b.topics.items())
        if is_gone and ids(a.fed) == ids(b.fed) and not is_cached:
            yield "ran out", thing


def cached(state, place, thing):
    return state.topics[place].cache.get(thing, 0) if place in state.topics else 0


def ids(characters):
    return [character.id for character in characters]


def what_is_told(facts):
    told = Counter()
    for fact in facts:
        match fact:
            case Death():
                told["death", fact.who] += 1
            case Hurt():
                told[fact.severity, fact.who] += fact.count
            case RanOut():
                told["ran out", fact.supply] += 1
    return told


def check_vigueur(s, facts):
    """All that is lost is told. With an Effort, the net is."""
    losses = [lost for fact in facts for lost in (fact.losses if type(fact) is Toll else [fact])]
    has_effort = any(getattr(event, "by_effort", False) for event in s.events)
    for who in {who for state in s.states for who in state.characters}:
        for track in (track.key for track in s.after.tracks):
            sheets = [(a, b) for a, b in s.sheets(who) if track in a.numbers]
            if any(track not in (t.key for t in state.tracks) for state in s.states):
                continue
            drops = [a.numbers[track] - b.numbers[track] for a, b in sheets]
            own = [f for f in losses if f.about == (who,) and getattr(f, "track", "") == track]
            lost = sum(fact.amount for fact in own if type(fact) is Lost)
            back = sum(fact.amount for fact in own if type(fact) is not Lost)
            if not has_effort:
                assert lost == sum(drop for drop in drops if drop > 0)
                assert back <= -sum(drop for drop in drops if drop < 0)
            elif not s.ever(who, lambda c: c.dead):
                assert lost - back == sum(drops)


def check(table, options):
    """Hold the recap against the states, and return how many facts it told."""
    checked = 0
    story = table.campaign.story
    entries, moments = list(story.entries(1)), [story.moment(0)]
    for entry in entries:
        moments.append(deepcopy(moments[-1]))
        moments[-1].fold(entry.events)
    place = {entry.number: index for index, entry in enumerate(entries)}
    told = {}
    for rank, chapter in enumerate(build_recap(table.campaign, "all", options).chapters, start=1):
        first, end = (session_start(story, table.campaign.state, n) - 1 for n in (rank, rank + 1))
        check_session(Stretch(moments[first : end + 1], entries[first:end], options.gm), chapter)
        for beat in chapter.beats:
            facts = [fact for sentence in beat.sentences for fact in sentence.facts]
            first, end = place[beat.entries[0]], place[beat.entries[1]] + 1
            told[first] = end, facts
            check_paragraph(Stretch(moments[first : end + 1], entries[first:end], options.gm), beat)
    head = table.campaign.state.session.next_head
    start, last = 0, place[head] if head and not options.gm else len(entries)
    while start < last:
        end, facts = told.pop(start, (start + 1, []))
        s = Stretch(moments[start : end + 1], entries[start:end], options.gm)
        lines = [entry.text for entry in entries[start:end]]
        try:
            for fact in facts:
                assert type(fact) in COUNTED or holds(s, fact), fact
            assert what_is_told(facts) == what_happened(s)
            check_vigueur(s, facts)
        except AssertionError as error:
            error.add_note(f"{options}\n{lines}\n{facts}\n{[entry.text for entry in entries]}")
            raise
        checked += len(facts)
        start = end
    assert not told, "two paragraphs tell one entry"
    return checked


def check_every_way(table):
    """Check the players' recap, the GM's and the full one. Return how many facts they told."""
    checked = 0
    for gm, full in ((False, False), (True, False), (False, True)):
        checked += check(table, Options(gm=gm, full=full, replayable=not full))
    return checked


@law(at_least={"accepted": 18, "corrected": 0.1, "facts": 18})
def test_10_a_recap_is_true(trial):
    with trial.played(trial.play() + trial.with_history(after=20)) as table:
        trial.count("facts", check_every_way(table))


@law(games=["s33"], at_least={"accepted": 12, "facts": 45})
def test_10_in_a_long_fight_and_a_hungry_march(trial):
    """Random play seldom strings these together, and they are where facts are added up."""
    chance = trial.chance
    forms = templates("s33")
    fight = [form for form in forms if re.match("(attack|effort|hit|heal|kill|fight|wound) ", form)]
    fight += ["roll {pc} pre vs Wolf = {dice} / {dice}", "attack Rat1 vs Wolf = {dice} / {dice}"]
    fight += ["npc Rat x2 {npc_sheet}", "secret npc Ghost {npc_sheet}", "note {text}", "away Cy"]
    road = [form for form in forms if re.match("(force )?(travel|sleep|eat|stock|place) ", form)]
    chosen = [*chance.choices(fight, k=30), *chance.choices(road, k=15)]
    with trial.played([filled(form, chance, "s33") for form in chosen]) as table:
        trial.count("facts", check_every_way(table))


def sentences_in_the_source():
    """The names of the functions that `befell` and `happened` are given."""
    place = {"befell": 1, "happened": 0}
    for path in ROOT.glob("tracker/**/*.py"):
        source = path.read_text(encoding="utf-8")
        if not re.search(r"\b(befell|happened)\(", source):
            continue
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in place:
                yield node.args[place[node.func.id]].id


def test_every_kind_of_fact_is_checked():
    def kinds(base):
        return {kind for sub in base.__subclasses__() for kind in (sub, *kinds(sub))}

    worded = {kind for kind in kinds(Fact) if kind.told is not Fact.told}
    names = {kind.__name__ for kind in worded} - {JustBefell.__name__, JustHappened.__name__}
    names.update(sentences_in_the_source())
    assert names == {kind.__name__ for kind in (*TRUE_IF, *COUNTED)}
