"""Law 6, that time splits; and that `forecast` is what travelling would bring."""

from collections import Counter
from itertools import accumulate

import pytest

from events.supplies import SupplyUsed
from events.survival import GaugeMoved, GaugeTicked
from events.travel import MealMissed
from replay.spelling import bare
from tests.laws.trials import law
from tracker.features.travel.forecast import forecast

ROUTINE = ("routine eat 8h 13h 20h", "routine drink 0h 16h", "routine sleep 22h-6h")


def random_minutes(chance, most=8, round_ones=(60, 180, 480)):
    """Two lengths of time or more. Half of them are round, or a single minute."""
    return [
        chance.choice([1, *round_ones]) if chance.random() < 0.5 else chance.randint(1, 1500)
        for _ in range(chance.randint(2, most))
    ]


def with_no_halt(table):
    table.attempt("routine draw road none")
    while others := [b for b in table.campaign.state.bands if b is not table.campaign.state.band]:
        table.play(f'force join "{others[0].name or "others"}"')
    if table.campaign.state.band.way:
        table.play("session", "force place Elsewhere")
    for thing in list(table.campaign.state.band.uses):
        table.play(f"stock {thing} 500")
    for clock in list(table.campaign.state.countdowns):
        table.play(f"clock {clock} none")
    for reminder in list(table.campaign.state.reminders):
        table.play(f"remind stop {reminder.id}")
    for character in list(table.campaign.state.characters.values()):
        for ill in list(character.conditions):
            if ill.course and not ill.course.eases:
                cure_all_named(table, character.id, ill.name)


def cure_all_named(table, who, name):
    """`cure` removes one ill, and a wound or an older condition may have the same name."""
    character = table.campaign.state.characters[who]
    names = [wound.text for wound in character.wounds] + [ill.name for ill in character.conditions]
    for other in names:
        if bare(other) == bare(name):
            table.play(f"force cure {character.name} {name}")


def outcome(table, lines):
    """The state and the moves that these lines bring. They are then undone."""
    start = table.campaign.story.length
    table.play(*lines)
    events = [event for entry in table.campaign.story.entries(start + 1) for event in entry.events]
    state = table.campaign.state
    table.play(f"undo {len(lines)}")
    return state, [event for event in events if isinstance(event, (GaugeMoved, SupplyUsed))]


@pytest.mark.parametrize(
    "command", ["wait", "force sleep Ana Bo", "travel", "force travel", "downtime"]
)
@law(at_least={"accepted": 11, "moves": 1})
def test_6_one_long_passage_equals_many_short_ones(trial, command):
    parts = random_minutes(trial.chance)
    with trial.played([*ROUTINE, *trial.play()]) as table, table.campaign.writing():
        table.play("note so that a session is open")
        if command == "force travel" and table.campaign.state.band.way:
            table.play("session", "force place Elsewhere")
        if command == "travel":
            with_no_halt(table)
            table.play("stock rations 500 water 500 firewood 500")
        whole, moves = outcome(table, [f"{command} {sum(parts)}m"])
        split, split_moves = outcome(table, [f"{command} {part}m" for part in parts])
        if command == "downtime":  # its rest is stamped at the end of whichever line gave it
            for character in (*whole.characters.values(), *split.characters.values()):
                character.gauges_since.clear()
        else:  # each entry has one band's events, then another's
            assert Counter(split_moves) == Counter(moves)
            assert split_moves == moves or whole.bands[1:]
        assert split == whole
        trial.count("moves", len(moves))


@law(at_least={"accepted": 11, "moves": 20})
def test_6_a_journey_that_reminders_stop_goes_on_to_the_same_end(trial):
    parts = random_minutes(trial.chance)
    with trial.played([*ROUTINE, *trial.play()]) as table, table.campaign.writing():
        with_no_halt(table)
        table.play("session", "stock rations 500 water 500 firewood 500")
        halts = list(accumulate(parts))
        table.play(*(f"remind {minutes}m halt" for minutes in halts))
        whole = outcome(table, [f"force travel {halts[-1]}m"])
        assert outcome(table, [f"travel {halts[-1]}m", *["travel on"] * len(parts[1:])]) == whole
        trial.count("moves", len(whole[1]))


@law(at_least={"accepted": 11, "shortages": 0.3})
def test_the_forecast_is_what_travelling_brings(trial):
    days = trial.chance.randint(1, 9)
    rations, water = trial.chance.choices([0, 0, 0, 0, *range(1, 41)], k=2)
    with trial.played([*ROUTINE, *trial.play()]) as table, table.campaign.writing():
        with_no_halt(table)  # a forecast does not foretell those
        table.play(f"stock rations {rations} water {water}")
        before = table.status
        told = forecast(table.campaign.state, days * 1440)
        table.play(f"forecast {days}d")
        assert table.status == before
        start = table.campaign.state.clock

        table.play(f"travel {days}d")
        stops_at = min([missed.at for missed in told.shortages.values()], default=told.end)
        assert table.campaign.state.clock == stops_at
        table.play("undo", f"force travel {days}d")
        events = table.campaign.story.entry_at(table.campaign.story.length).events
        state = table.campaign.state
        packs = [state.band.stock, *(character.items for character in state.fed)]
        food = ["rations", *state.menus.get("hunger", ())]
        assert {supply: told.left[supply] for supply in ("rations", "water")} == {
            "rations": sum(pack.get(name, 0) for pack in packs for name in food),
            "water": state.band.stock["water"],
        }
        for supply in ("rations", "water"):
            missed = [e for e in events if isinstance(e, MealMissed) and e.supply == supply]
            assert told.shortages.get(supply) == (missed[0] if missed else None)
            trial.count("shortages", bool(missed))

        table.play("undo")
        for character in table.campaign.state.party:
            for level, milestones in ((-1, told.penalised), (-4, told.at_lowest)):
                times = [start] if min(character.gauges.values()) <= level else []
                ticks = (e for e in events if isinstance(e, GaugeTicked) and e.who == character.id)
                times += [tick.at for tick in ticks if tick.after <= level]
                assert milestones.get(character.id, [None])[0] == min(times, default=None)
