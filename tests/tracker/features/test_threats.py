"""Clocks, conditions that change and reminders that come back: what the cases leave out."""

from itertools import islice

import pytest

from events.base import DAY
from replay.calendar import phase_of
from tests.laws.lines import FILES
from tests.laws.test_secret_law import all_that_players_get
from tests.phones import Phone
from tests.support import ITZILI
from tracker.features.reminders.recurring import times_of

WAY = ("session", "place Town", "route Town to Temple 7d")


@pytest.fixture
def dated(new_table):
    return new_table("pc Ana Might 3 Wits 2", "session", game=str(FILES / "own.toml"))


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("clock Doom 0", "from 1 to 100"),
        ("clock Doom 101", "from 1 to 100"),
        ("clock Doom 4 every 0m", "at least one minute"),
        ("clock Doom 4 every month", "not all as long"),
        ("clock Doom none", "There is no clock"),
        ("tick", "There is no clock"),
        ("condition itz fever -1 worsens every 0h", "at least one minute"),
        ("condition itz fever -3 worsens every 1d to -2", "can't worsen from −3 to −2"),
        ("condition itz fever eases every 1d", "nothing can ease"),
        ("remind every 0d The tax", "at least one minute"),
        ("remind every full moon Wolves", "no moon"),
        ("remind yearly at 3 Thaw Feast", "no calendar"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(table, line, why):
    assert why in table.refuses(line)


def test_at_most_a_hundred_clocks(table):
    with table.campaign.writing():
        table.play(*(f"clock C{n} 4" for n in range(100)))
    assert "At most 100 clocks" in table.refuses("clock More 4")


def test_in_french(new_table):
    table = new_table("pj Ana phy 2 esp 2 pre 2", lang="fr")
    table.play("horloge Le Grand Rituel 6 tous les 2 jours: la lune rougit", "avance rituel 2")
    table.play("état ana fièvre des marais -1 empire chaque jour jusqu'à -2")
    table.play(
        "état ana venin -3 s'atténue toutes les 24h", "rappel tous les 9j L'impôt", "ellipse 2j"
    )
    assert table.status["clocks"] == {"Le Grand Rituel": {"filled": 3, "size": 6}}
    assert table.sheet("Ana")["modifiers"] == {"fièvre des marais": -2, "venin": -1}


def test_the_forecast_says_what_falls_due_before_they_arrive(table):
    table.play(*WAY, "clock Ritual 3 every 2d", "clock Siege 9 every 1d")
    table.play("condition itz fever -1 worsens every 1d", "remind 1h halt", "travel to Temple")
    told = table.play("forecast")
    assert "“Ritual” is done on day 7, 08:00 (1d before they arrive)" in told
    assert "“fever” is at its worst for Itzili (−4) on day 4, 08:00" in told and "Siege" not in told
    assert "day 7, 08:00 (1d before they arrive)" in table.play("forecast to Temple")


def test_a_forced_journey_goes_through_a_full_clock_and_no_cue_is_played(table):
    table.play("prep ritual: note Red sky", "clock Ritual 2 every 1d")
    assert "`cue ritual`" in table.play("force travel 5d")
    assert table.status["day"] == 6 and "Red sky" not in table.recap(gm=True)


def test_secret_threats_leave_the_players_pages_as_a_shorter_journey_would(new_table):
    secrets = ("clock Ritual 3 every 1d", "secret condition itz plague -1 worsens every 1d")
    table = new_table(ITZILI, *WAY, *secrets, "tick ritual -1", "travel to Temple")
    twin = new_table(ITZILI, *WAY, "remind 3d halt", "travel to Temple")
    assert table.status["day"] == 4 and table.sheet("Itzili")["modifiers"] == {"plague": -4}
    assert all_that_players_get(table) == all_that_players_get(twin)


def test_a_revealed_clock_is_a_ring_on_the_players_pages_and_stays_public(table):
    table.play("session", "clock Ritual 6 every 1d: the moon reddens", "tick ritual", "wait 1d")
    assert "Ritual" not in Phone(table).page
    table.play("reveal ritual", "tick ritual")
    page = Phone(table, "Itzili").page
    assert (page.count('class="on"'), page.count("<circle")) == (3, 6)
    assert "stands at 3 of 6" in table.recap() and not table.status["flagged"]
    assert "already see" in table.refuses("reveal ritual")
    assert "have seen" in table.refuses("secret tick ritual")


def test_why_explains_a_clock_and_a_modifier(table):
    table.play("clock Dark Ritual 6 every 1d", "condition itz fever -1 worsens every 1d")
    table.play("tick dark 2", "wait 2d")
    steps = [
        line.split("→ [secret] ")[1] for line in table.play("why dark ritual").splitlines()[1:]
    ]
    assert [step.split(",")[0] for step in steps] == [
        "0/6 (done on day 7", "2/6 (done on day 5", "4/6 (done on day 5",
    ]  # fmt: skip
    assert "−1 → −3  wait 2d" in table.play("why itz fever")


def test_a_condition_given_again_keeps_its_course_and_starts_its_period_anew(table):
    table.play("session", "condition itz fever -2 worsens every 1d", "wait 20h")
    answer = table.play("condition itz fever -1")
    assert "fever −1 (worsens every day" in answer and "−2" not in answer
    table.play("wait 20h")
    assert table.sheet("Itzili")["modifiers"] == {"fever": -1}
    table.play("wait 4h", "condition itz fever -2 steady", "wait 9d")
    assert table.sheet("Itzili")["modifiers"] == {"fever": -2}
    recap = table.recap()
    assert "eases" in recap and recap.count("gets worse") == 1 and "ends" not in recap


def test_a_public_line_never_takes_over_a_secret_course(table):
    table.play("secret condition itz fever -1 worsens every 1d")
    for line in ("condition itz fever -1", "condition itz fever -2 eases daily"):
        assert "Fever is secret, and this line is not" in table.refuses(line)
    table.play("force condition itz fever -1", "wait 2d")
    assert table.sheet("Itzili")["modifiers"] == {"fever": -1}


def test_the_worst_alerts_once_and_never_kills(table):
    table.play("condition itz fever -1 worsens every 1d to -3")
    assert table.play("downtime 9d").count("fever") == 1
    assert "fever" not in table.play("downtime 9d") and table.sheet("Itzili")["state"] == "ok"


def test_a_course_comes_back_with_its_character(table):
    table.play("condition itz fever -1 worsens every 1d", "dismiss itz", "back Itzili", "wait 1d")
    assert table.sheet("Itzili")["modifiers"] == {"fever": -2}


def test_a_full_moon_reminder_falls_on_the_first_day_that_status_shows_one(dated):
    dated.play("remind every full moon at 22h Wolves")
    state = dated.campaign.state
    calendar, [moon] = state.calendar, state.calendar.moons
    full = {day for day in range(400) if phase_of(calendar, moon, day) == 4}
    firsts = sorted(day for day in full if day and day - 1 not in full)
    times = islice(times_of(state, state.reminders[0]), len(firsts))
    assert [divmod(at, DAY) for at in times] == [(day - 1, 22 * 60) for day in firsts]
    assert "reminder: Wolves" in dated.play("travel 300d") and dated.status["day"] == firsts[0]


def test_a_yearly_reminder_keeps_its_date_when_the_story_is_dated_anew(dated):
    dated.play("remind yearly at 2 Thaw The feast", "date 3 Sun")
    years = []
    for _ in range(2):
        assert "The feast" in dated.play("camp 999d")
        assert (dated.status["date"]["month"], dated.status["date"]["day"]) == ("Thaw", 2)
        years.append(dated.status["date"]["year"])
    assert years[1] == years[0] + 1


def test_a_course_given_alone_starts_from_the_present_modifier(table):
    table.play("condition itz fever -1 worsens daily", "wait 2d", "condition itz fever eases daily")
    assert table.sheet("Itzili")["modifiers"] == {"fever": -3}


def test_why_dates_a_change_by_its_own_minute_and_lists_a_change_of_pace(table):
    table.play("condition itz fever -1 worsens every 2d", "clock Doom 8 every 2d", "wait 3d")
    table.play("clock Doom 8 every 1d")
    assert "day 3, 08:00  −1 → −2" in table.play("why itz fever")
    told = table.play("why doom").replace("[secret] ", "")
    assert "day 3, 08:00  0/8 (" in told and "→ 1/8 (done on day 11, 08:00)  clock Doom" in told
    assert "Put a name before it: Itzili" in table.refuses("why fever")


def test_reminders_are_listed_and_stopped_by_their_words(table):
    table.play("remind 9d The spy leaves", "remind every 3d The spy reports", "clock Doom 4")
    assert table.play("reminders").index("reports") < table.play("remind").index("leaves")
    assert "every 3d" in table.play("forecast 5d")
    assert "Several" in table.refuses("remind stop spy")
    table.play("remind stop reports", "clock doom stop")
    assert [r["text"] for r in table.status["reminders"]] == ["The spy leaves"]
    assert not table.status["clocks"]


def test_the_players_never_get_a_clocks_pace_or_its_end(table):
    table.play("session", "clock Doom 4 every 5d", "reveal doom")
    seen = str(all_that_players_get(table))
    assert "Doom" in seen and "every 5d" not in seen and "day 21" not in seen.lower()
