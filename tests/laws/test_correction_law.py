"""Law 7: a corrected campaign equals one typed right the first time, but for what it flags."""

import re
from unittest import mock

import attrs

from events.entry import Doubted
from tests.laws.lines import filled, templates
from tests.laws.trials import law
from tests.support import Table
from tracker.engine import branch, play
from tracker.engine.campaign import cursor
from tracker.engine.decide import decide
from tracker.engine.registry import recalled
from tracker.features.routes.rules import SetRouteAhead
from tracker.features.world.rules import StartAt
from tracker.language.parse import parse
from tracker.language.reader import lowest_faces
from tracker.refusal import Refusal


class Script:
    """The model: a plain list of numbered lines, edited as one would edit a text file."""

    def __init__(self, table, chance):
        self.table, self.chance = table, chance
        self.lines = [(entry["n"], entry["text"]) for entry in table.log]
        self.past, self.future, self.typed = [], [], []

    def some_line(self):
        return filled(self.chance.choice(templates(self.table.game)), self.chance, self.table.game)

    def edit(self, typed, start, end, new=()):
        self.typed.append(typed)
        if self.table.attempt(typed):
            self.past.append(self.lines)
            self.lines, self.future = [*self.lines[:start], *new, *self.lines[end:]], []

    def step(self, kind):
        at, line = self.chance.randrange(len(self.lines)), self.some_line()
        number, fresh = self.lines[at][0], self.table.campaign.last.last_entry + 1
        flagged = sorted(self.table.campaign.state.flagged)
        secret = [e["n"] for e in self.table.log if e["secret"] and e["status"] == "active"]
        if kind == "play":
            self.edit(line, len(self.lines), len(self.lines), [(fresh, line)])
        elif kind == "fix":
            self.edit(f"fix {number} {line}", at, at + 1, [(number, line)])
        elif kind == "insert":
            self.edit(f"insert {number} {line}", at + 1, at + 1, [(fresh, line)])
        elif kind == "drop" and at > 2:
            end = min(at + self.chance.randrange(3), len(self.lines) - 1)
            self.edit(f"drop {number}-{self.lines[end][0]}", at, end + 1)
        elif kind == "keep" and flagged:
            self.edit(f"keep {self.chance.choice(flagged)}", 0, 0)
        elif kind == "reveal" and secret:
            self.edit(f"reveal {self.chance.choice(secret)}", 0, 0)
        elif kind in ("undo", "redo"):
            source, sink = (self.past, self.future) if kind == "undo" else (self.future, self.past)
            if source:
                self.typed.append(kind)
                self.table.play(kind)
                sink.append(self.lines)
                self.lines = source.pop()


def typed_again(entry, state):
    """The line as it reads today, unless a corrected name would now make it reach someone else."""
    try:
        request = parse(entry.text, state)
    except Refusal:
        return entry.request
    if named_in(request) != named_in(entry.request) or hasattr(request, "seed"):
        return entry.request
    for end in getattr(entry.request, "ends", ()):
        # A route keeps its place when a correction renames it. Retyped, it would make another.
        if end.subject in state.topics and state.topics[end.subject].name != end.name:
            return entry.request
    if isinstance(entry.request, (StartAt, SetRouteAhead)):  # by the first `session` line
        return entry.request
    is_dated = hasattr(request, "year") or getattr(getattr(request, "span", None), "day", None)
    if is_dated or "month" in entry.text:  # which was resolved when it was typed
        return entry.request
    return attrs.evolve(request, secret=entry.request.secret, revealed=entry.request.revealed)


def named_in(request):
    who = (
        getattr(request, "who", None)
        or getattr(request, "subject", None)
        or getattr(request, "ids", None)
    )
    sides = [side.who for side in getattr(request, "approaches", ())]
    return getattr(who, "called", who), sides, getattr(request, "terms", None)


def decided(state, request, number):
    """A `secret` line whose cause has since been revealed is typed without that word."""
    try:
        return decide(state, attrs.evolve(request, entry=number), lowest_faces)[1]
    except Refusal as refusal:
        assert "have seen what it follows from" in refusal.message, refusal.message
        return decide(state, attrs.evolve(request, entry=number, secret=False), lowest_faces)[1]


def check(script):
    """Type each entry in turn into a new campaign, and return how many were decided again.

    A flagged or kept one is taken as it is.
    """
    compared = 0
    table, story = script.table, script.table.campaign.story
    entries = list(story.entries(1))
    assert [entry.number for entry in entries] == [number for number, _line in script.lines]
    for entry, (_number, line) in zip(entries, script.lines, strict=True):
        assert entry.text == line or entry.text.startswith(f"{line}: ")  # with the words it kept
    path = table.path.with_name("scratch.db")
    path.unlink(missing_ok=True)
    with Table(path, table.system) as scratch, scratch.campaign.writing():
        for entry in entries:
            state, events = scratch.campaign.state, entry.events
            if not isinstance(events[-1], Doubted):
                events = decided(
                    state,
                    recalled(scratch.campaign.story, state, typed_again(entry, state)),
                    entry.number,
                )
                assert told(events) == told(entry.events), (entry.text, script.typed)
                compared += 1
            play.append(scratch.campaign, entry.text, entry.request, entry.events)
        assert scratch.campaign.cursor.moment == table.campaign.cursor.moment
        assert scratch.recap(full=True) == table.recap(full=True)
    return compared


def told(events):
    """A secret line that has come to do nothing stays secret, with no flag."""
    return [event for event in events if type(event).__name__ not in UNTOLD]


UNTOLD = ("NothingChanged", "BetweenSessions")
STEPS = ("play", "fix", "fix", "insert", "insert", "drop", "keep", "reveal", "undo", "redo")


@law(at_least={"accepted": 18, "corrected": 3, "compared": 90})
def test_7_a_corrected_campaign_equals_one_typed_right(trial):
    chance = trial.chance
    often = mock.patch.multiple(cursor, EVENTS_PER_SNAPSHOT=7, BYTES_PER_EVENT=10**9)
    shared = mock.patch.object(branch, "SHORTEST_STRETCH", 1)
    with often, shared, trial.played() as table, table.campaign.writing():
        script = Script(table, chance)
        for _ in range(40):
            script.step("play")
        for _ in range(5):
            for kind in chance.choices(STEPS, k=4):
                script.step(kind)
            trial.count("compared", check(script))


@law(at_least={"accepted": 12, "corrected": 1})
def test_7_a_note_changes_no_sheet_and_flags_nothing(trial):
    chance = trial.chance
    with trial.played() as table, table.campaign.writing():
        script = Script(table, chance)
        for kind in ("play",) * 30 + STEPS:
            script.step(kind)
        before, note = table.status, table.campaign.last.last_entry + 1
        for line in ("insert 0 secret note a", f"fix {note} note b", f"drop {note}"):
            table.play(line)
            assert table.status == before, script.typed


def all_that_status_shows(table):
    """But for the order within a list, which is that in which its things were first named."""
    names = (f'status "{character.name}"' for character in table.campaign.state.characters.values())
    shown = "\n".join(table.play(line) for line in ("status full", "routine", *names))
    return table.status, [sorted(re.split(r"[:;,] ", line)) for line in shown.splitlines()]


@law(seeds=8, at_least={"corrected": 3, "changed the present": 2})
def test_a_correction_names_whatever_it_changes_in_status(trial):
    with trial.played(trial.play()) as table, table.campaign.writing():
        for number, typed in enumerate(trial.play()[:12], start=8):
            state, before = table.campaign.state, all_that_status_shows(table)
            try:
                answer = table.play(f"fix {number} {typed}")
            except Refusal:
                continue
            trial.count("corrected")
            trial.count("changed the present", table.campaign.state != state)
            assert ("The present is unchanged" in answer) == (table.campaign.state == state), answer
            assert "In the present:" in answer or all_that_status_shows(table) == before, answer


def test_a_correction_names_a_change_in_how_long_a_gauge_has_been_at_its_lowest(table):
    table.play("rule survival off", "thirst itz -6", "wait 2h", "note x", "wait 3h")
    table.play("insert 6 thirst itz -6")
    assert "for 5h → thirst at −4 for 3h" in table.play("drop 4")


def test_a_correction_names_a_change_in_who_made_the_latest_roll(table):
    table.play("pc Ana phy 3 esp 2 pre 1", "pc Bo phy 3 esp 2 pre 1", "roll Ana phy vs 1 = 5 2 1")
    answer = table.play(f"fix {table.campaign.last.entry} roll Bo phy vs 1 = 5 2 1")
    assert re.search("Latest roll Ana .* → Bo ", answer), answer


def test_a_correction_names_a_change_in_the_last_scene_of_an_earlier_session(table):
    table.play("session", "scene Ambush")
    scene = table.campaign.last.entry
    table.play("session")
    assert "Scene Ambush → Parley" in table.play(f"fix {scene} scene Parley")
