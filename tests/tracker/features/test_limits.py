import re
import tracemalloc

import pytest

from tests.support import ROOT
from tracker.engine import branch
from tracker.games import FOLDERS


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("note " + "x" * 9_996, "at most 10000 characters"),
        ("pc " + "x" * 101 + " phy 2 esp 2 pre 2", "at most 100 characters"),
        ("npc Rat x999 pool 1", "at most 1000 characters at once"),
        ("npc Rat x1001 pool 1", "from 1 to 1000"),
        ("roll itz phy +98 vs 1", "at most 100"),
        ("odds itz phy +98 vs 1", "at most 100"),
        ("roll itz phy vs 1 = " + "1 " * 101, "at most 100"),
        ("hit itz " + "9" * 5000, "from 0 to 1000000"),
        ("travel 3654d", "ten years"),
        ("forecast " + "9" * 5000 + "d", "ten years"),
    ],
)
def test_input_past_a_limit_is_refused(table, line, why):
    assert why in table.refuses(line)


def test_input_at_a_limit_is_taken(table):
    table.play("note " + "x" * 9_995, "npc Rat x998 pool 1 vigueur 1", "roll itz phy +97 vs 1")
    table.play("hit rats 1", "wait 3653d")
    assert table.sheet("Rat998")["state"] == "out"
    assert table.status["day"] == 3654


def test_a_journey_of_too_many_events_is_refused_unless_supplies_would_cut_it_short(table):
    table.play("rule hunger 20m", "rule thirst 20m")
    table.play(
        *(f"routine {meal} {' '.join(f'{h}h' for h in range(24))}" for meal in ("eat", "drink"))
    )
    assert "more than 375000 events" in table.refuses("travel 3650d")
    assert "The journey stops here" in table.play("stock rations 10", "travel 3650d")


def test_a_years_journey_is_a_short_answer_and_one_undo(table):
    table.play("routine eat 8h 20h", "routine drink 7h 12h 20h", "routine sleep 22h-6h")
    before = table.status
    assert len(table.play("travel 365d").splitlines()) <= 6
    assert len(table.log[-1]["events"]) > 8_000
    table.play("undo")
    assert table.status == before


@pytest.mark.full_only
def test_a_correction_holds_a_long_journey_only_twice(table):
    table.play("stock rations 99999 water 99999", "travel 2000d")
    tracemalloc.start()
    try:
        journey = table.campaign.story.entry_at(table.campaign.story.length)
        once = tracemalloc.get_traced_memory()[0]
        assert len(journey.events) > branch.LONG_ENTRY
        del journey
        table.play("insert 2 wait 1h")
        assert tracemalloc.get_traced_memory()[1] < 2.9 * once
    finally:
        tracemalloc.stop()


def test_nothing_outside_the_games_own_files_names_a_game():
    quoted = re.compile("|".join(f"[\"']{key}[\"']" for key in FOLDERS))
    sources = [
        p for top in ("events", "replay", "store", "tracker") for p in (ROOT / top).rglob("*.py")
    ]
    naming = {
        p.relative_to(ROOT).parts[:2]
        for p in sources
        if quoted.search(p.read_text(encoding="utf-8"))
    }
    assert naming == {("tracker", "games"), ("events", "upcasts")}


def test_a_campaign_knows_a_thousand_kinds_of_thing(table):
    for hundred in range(10):
        table.play("force stock " + " ".join(f"t{hundred}{n:02} 1" for n in range(100)))
    for line in ("force give itz rope", "force stock rope 1", "force item rope food"):
        assert "at most 1000 kinds" in table.refuses(line)
    table.play("give itz t500 from stock")
