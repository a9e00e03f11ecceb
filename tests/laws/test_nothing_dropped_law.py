"""Law 13: what the GM gave is kept, or the answer says that it was not."""

import copy
import re

from tests.laws.lines import filled, templates
from tests.laws.trials import ANY_GAME, law
from tracker.engine.request import Request
from tracker.language.dispatch import read_line
from tracker.language.parse import parse
from tracker.language.reader import Reader
from tracker.language.registry import COMMANDS
from tracker.refusal import Refusal
from tracker.views.changes import changes
from tracker.voice import voiced

# So that most forms find what they need.
SETTING = (
    "session",
    "stock rations 40 water 40 rope 9",
    "route Ford to Temple 4h",
    "place Ford",
    "give all rope 3",
    "wound Ana light mud",
    "follower Mule capacity 90",
    "rule burden off",
    "clock Doom 9",
    "secret npc Ghost",
)
WITH_OPTIONS = (
    "clock Siege 6 every 1d: the walls",
    "route Ford to Hill 1d thirst 3h",
    "route Ford to Hill 1d on foot",
    "item rope weight 2 impact 3 armour 1",
    "item meat food weight 0.5",
    "routine eat 8h limit 1",
    "routine eat 8h 12h",
    "condition Ana fever -1 worsens every 1d to -3",
    "condition Ana fever -1 physical for 2d",
    "follower Mule capacity 9 eats 2 drinks 3",
    "quest Salt: find it",
    "group Scouts Ana Bo",
)
EACH_IS_A_NEW_ONE = [COMMANDS[name] for name in ("session", "scene", "prep", "draw", "roll")]


def every_form(trial):
    """One line of each form, in a random order."""
    forms = list(dict.fromkeys(templates(trial.game)))
    trial.chance.shuffle(forms)
    return [filled(form, trial.chance, trial.game) for form in forms]


def command_of(line, state):
    reader = Reader(line, state)
    try:
        read_line(reader)
    except Refusal:
        return None
    return reader.command


def events_of(table, number):
    return repr(table.campaign.entry(number).events)


@law(games=ANY_GAME, seeds=4, at_least={"kept": 60, "removed": 60})
def test_13_a_fix_keeps_the_entrys_own_words_until_a_bare_colon_removes_them(trial):
    with trial.played(SETTING) as table, table.campaign.writing():
        for count, form in enumerate(every_form(trial)):
            line, words = form.partition(": ")[0], f"under red moon number {count} again"
            if not table.attempt(f"{line}: {words}"):
                continue
            number = table.campaign.story.tip.entry
            request = table.campaign.entry(number).request
            follows_other_words = f": {words}" in repr(request)  # as in `note fever: …`
            if follows_other_words or words not in events_of(table, number):
                continue
            if table.attempt(f"fix {number} {line}"):
                assert words in events_of(table, number), line
                trial.count("kept")
                if table.attempt(f"fix {number} {line}:"):
                    assert words not in events_of(table, number), line
                    trial.count("removed")


def shorter_lines(line, state):
    """The same command, with less at its end."""
    command = command_of(line, state)
    for gap in reversed(list(re.finditer(r":? ", line))):
        shorter = line[: gap.start()]
        if command_of(shorter, state) is command and isinstance(parse(shorter, state), Request):
            yield shorter


def after(table, *lines):
    """The state after each line, and the last answer without its numbers. They are then undone."""
    states, said = [], ""
    try:
        for line in lines:
            said = table.play(line)
            states.append(copy.deepcopy(table.campaign.state))
    finally:
        if states:
            table.play(f"undo {len(states)}")
    return states, re.sub(r"#[0-9]+|\s+", " ", said)


def differ(one, other):
    with voiced(one):
        return bool(changes(one, other))


@law(games=("s33", "own"), seeds=2, at_least={"given again": 40, "lost and said": 10})
def test_13_a_line_given_again_keeps_what_it_leaves_out_or_says_so(trial):
    """If the shorter line leaves no trace of the longer one, its answer must show that."""
    with trial.played(SETTING) as table, table.campaign.writing():
        for line in (*WITH_OPTIONS, *every_form(trial)):
            state = table.campaign.state
            if command_of(line, state) in (None, *EACH_IS_A_NEW_ONE):
                continue
            for shorter in list(shorter_lines(line, state)):
                try:
                    (with_more, given_again), said = after(table, line, shorter)
                    (with_less, never_given), said_otherwise = after(table, shorter, shorter)
                except Refusal:
                    continue
                if differ(with_more, with_less):
                    trial.count("given again")
                    if not differ(given_again, never_given):
                        assert said != said_otherwise or "is withdrawn" in said, (line, shorter)
                        trial.count("lost and said")
