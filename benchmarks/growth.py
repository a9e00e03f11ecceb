"""What should grow no faster than the campaign, or not at all: things, topics, and `end`."""

import resource
import shutil
import threading
from statistics import median

from measuring import VEILLEE, command, heading, played, row, seconds

from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign

SHEET = "pc Itzili phy 3 esp 2 pre 1"
SYLLABLES = ("ba", "ko", "zu", "mi", "te", "ra", "lo", "pu", "ve", "ni")


def name(number):
    return "".join(SYLLABLES[int(digit)] for digit in f"{number:05}")


def things(count):
    for thing in map(name, range(count)):
        yield from (
            f"force item {thing} weight 1",
            f"force give itz {thing} 3",
            f"lose itz {thing} 1",
        )


def topics(count):
    for number in range(count):
        topic, other = f"Old {name(number)}", f"Old {name(number // 2)}"
        yield from ["session"] * (number % 100 == 0)
        yield from (f"force about {topic}: It is old.", f"note They speak of {other}.")


def cpu(*words):
    """Seconds of it, in the command."""

    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    command(VEILLEE, *words)
    return used() - before


def growth_table(folder, scale):
    def scripted(lines, count):
        path, script = folder / f"{lines.__name__}-{count}.db", folder / "growth.txt"
        script.write_text("\n".join([SHEET, *lines(count)]), encoding="utf-8")
        command(VEILLEE, "new", path, "--lang", "en")
        return cpu("run", path, script)

    def exported(count):
        vault = folder / f"vault-{count}"
        return cpu("recap", folder / f"topics-{count}.db", "--format", "obsidian", "-o", vault)

    yield from heading("ten times as many, CPU s", "few", "many", "ratio")
    for title, few, work in (
        ("things, in a script", scale, lambda count: scripted(things, count)),
        ("topics, in a script", 10 * scale, lambda count: scripted(topics, count)),
        ("topics, in the Obsidian export", 10 * scale, exported),
    ):
        small, large = work(few), work(10 * few)
        title = f"{few:,} and {10 * few:,} {title}"
        yield row(title, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}")


def end_table(folder, paths, rounds):
    """Until its answer is back, as at the prompt. Each copy is finished before the next `end`."""
    times = []
    for size, path in paths.items():
        (own := folder / f"end-{size}").mkdir()
        with Campaign.open(shutil.copy(path, own / "end.db")) as campaign:
            door, each = Door(campaign, tool_dice(0), asks=True), []
            for _ in range(rounds):
                played(door, "session")
                each.append(seconds(played, door, "end"))
                for copying in set(threading.enumerate()) - {threading.current_thread()}:
                    copying.join()
            assert (own / f"end.db.{rounds}.bak").exists()
        times.append(median(each) * 1000)
        shutil.rmtree(own)
    yield from heading("median, ms", *(f"{size:,}" for size in paths), "largest ÷ smallest")
    yield row("`end`", *(f"{time:.1f}" for time in times), f"{times[-1] / times[0]:.1f}")
