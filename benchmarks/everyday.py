"""What should take the same time in a campaign of any length."""

import io
import random
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from measuring import heading, played, row, seconds
from workload import PARTY

from tracker.door.dialogue import Dialogue
from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.play import create
from tracker.games.rulesets import beginning
from tracker.prompt.toolbar import Toolbar
from tracker.views.screen import Screen
from tracker.views.status_json import status_json

ROUNDS = 200
QUESTIONS = {
    "log obsidian mirror": "said once, at the start",
    "log roll": "in every scene",
    "log nowhere": "never said",
    "about hermit": "gone since the start",
    "about itzili": "in every scene",
    "why tenoch lance": "never changed",
    "why itzili hunger": "always changing",
}


def open_and_read(path):
    with Campaign.open(path) as campaign:
        status_json(campaign.state)


def status_at(path, entry):
    with Campaign.open(path) as campaign:
        status_json(campaign.story.moment(campaign.story.depth_of(entry)).state)


def at_prompt(door, line):
    answer = Dialogue(door).answer(line)
    Screen(io.StringIO()).show(answer.shown)
    assert Toolbar(door.campaign.state).drawn(24, 80, is_typing=True)


def everyday_table(paths):
    """The sizes take turns, so that the machine's drift falls on all alike."""
    times = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        opened = {size: stack.enter_context(Campaign.open(path)) for size, path in paths.items()}
        doors = {size: Door(campaign, tool_dice(1)) for size, campaign in opened.items()}
        for _ in range(ROUNDS // 5):
            for size, door in doors.items():
                for line, about in QUESTIONS.items():
                    times[f"`{line}`: {about}"][size].append(seconds(played, door, line))
        printed = {
            f"`{line}`: {about}": [len(played(door, line)) for door in doors.values()]
            for line, about in QUESTIONS.items()
        }
        chance = random.Random(1)
        for _ in range(ROUNDS // 5):
            for size, door in doors.items():
                story = door.campaign.story
                old = story.entry_at(story.length - 100)
                times["the latest recap"][size].append(seconds(played, door, "recap"))
                fix = f"fix {old.number} {old.text}"
                times["fixing an entry 100 back"][size].append(seconds(played, door, fix))
                played(door, "undo")
        for _ in range(ROUNDS):
            line = f"roll {chance.choice(PARTY)} phy+lance vs 2"
            for size, door in doors.items():
                story, path = door.campaign.story, door.campaign.path
                entry = story.entry_at(chance.randint(1, story.length)).number
                times["`status --at`"][size].append(seconds(status_at, path, entry))
                times["opening"][size].append(seconds(open_and_read, path))
                times["playing a line"][size].append(seconds(played, door, line))
                times["`undo`"][size].append(seconds(played, door, "undo"))
                times["a line, with the panel drawn"][size].append(seconds(at_prompt, door, line))
                played(door, "undo")
                played(door, "wait 3h")  # so that the distance to the last snapshot varies
    sizes = (f"{size:,}" for size in paths)
    yield from heading("median, ms", *sizes, "largest ÷ smallest", "lines printed")
    for name, by_size in times.items():
        medians = [median(by_size[size]) * 1000 for size in paths]
        lines = ", ".join(map(str, printed.get(name, ())))
        yield row(name, *(f"{ms:.1f}" for ms in medians), f"{medians[-1] / medians[0]:.2f}", lines)


def odds_table(folder):
    yield from heading("`odds`, once loaded", "ms")
    for game, sheet, rolls in (
        ("s33", "phy 5 esp 1 pre 1 Lance 5", ("a phy+lance vs 4", "a phy+lance vs b", "c vs d")),
        (
            "catchaluk",
            "cor 5 hab 1 per 1 int 1 con 1 soc 1",
            ("a cor vs 12", "a cor vs b", "c vs d"),
        ),
    ):
        create(folder / f"{game}.db", beginning(game, "en"))
        with Campaign.open(folder / f"{game}.db") as campaign:
            door = Door(campaign, tool_dice(1))
            cast = (f"pc A {sheet}", "npc B pool 10", "npc C pool 100", "npc D pool 99")
            for line in (
                *cast,
                "wound a c serious",
                "odds a pre vs 1" if game == "s33" else "odds a soc vs 4",
            ):
                played(door, line)
            names = ("the best sheet, against a target", "against 10 dice", "100 dice against 99")
            for name, roll in zip(names, rolls, strict=True):
                yield f"| {game}: {name} | {seconds(played, door, f'odds {roll}') * 1000:.1f} |"
