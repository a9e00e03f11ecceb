"""A ruleset's file is edited, and imported once more."""

CALENDAR = """[calendar]
today = "1 Thaw 311"
months = [{ name = "Thaw", days = 30 }, { name = "Sun", days = 31 }]
weekdays = ["A", "B", "C", "D", "E", "F", "G", "H"]
"""
COLD = """[gauges.cold]
every = "4h"
verb = "warm"
penalises = ["physical"]
"""


def day(table):
    return table.status["date"]["day"]


def test_today_keeps_its_date(table, saved):
    table.play(saved("a.toml", CALENDAR), "rule survival off", "wait 9d", "remind at 20 Thaw toll")
    before = table.status, table.recap()
    table.play(saved("a.toml", CALENDAR))
    assert (table.status, table.recap()) == before
    table.play("date 12 Thaw", saved("a.toml", CALENDAR.replace("31 }", "32 }")))
    assert day(table) == 12


def test_a_new_today_says_what_moves(table, saved):
    table.play(saved("a.toml", CALENDAR), "rule survival off", "remind at 20 Thaw toll")
    answer = table.play(saved("a.toml", CALENDAR.replace('"1 Thaw', '"3 Thaw')))
    assert day(table) == 3 and "Today was 1 Thaw" in answer
    assert "“toll”" in answer and "22 Thaw" in answer
    answer = table.play("date 10 Thaw")
    assert "“toll”" in answer and "29 Thaw" in answer


def test_a_week_and_a_month_are_the_calendars(table, saved):
    table.play("rule survival off")
    assert "30d" in table.refuses("wait 1 month")
    table.play(saved("a.toml", CALENDAR), "wait 1 week")
    assert day(table) == 9
    table.play("wait 1 month")
    assert (day(table), table.status["date"]["month"]) == (9, "Sun")


def test_a_feast_of_one_day_needs_no_number(table, saved):
    calendar = CALENDAR.replace("days = 31", "days = 1").replace('"1 Thaw', '"1er Thaw')
    assert "1 Sun 311" in table.play(saved("a.toml", calendar), "remind at Sun the fair")


def test_a_key_that_is_deleted_is_gone(table, saved):
    table.play(saved("a.toml", COLD), saved("a.toml", "[gauges.cold]\nverb = 'warm'"), "wait 12h")
    assert table.campaign.state.ruleset.gauge("cold").penalises == ()
    assert table.sheet("Itzili")["gauges"]["cold"] == 2


def test_a_standard_gauge_gets_its_own_rule_back(table, saved):
    hunger = table.campaign.state.ruleset.gauge("hunger")
    table.play(saved("a.toml", COLD + "[gauges.hunger]\nevery = '1h'"), saved("a.toml", COLD))
    assert table.campaign.state.ruleset.gauge("hunger") == hunger
    assert table.campaign.state.ruleset.settings["hunger"] == hunger.every


def test_another_file_adds_to_a_gauge(table, saved):
    table.play(saved("a.toml", COLD), saved("b.toml", "[gauges.cold]\nsupply = 'wood'"))
    assert table.campaign.state.ruleset.gauge("cold").penalises == ("physical",)


def test_a_gauge_that_is_deleted_is_named_with_the_line_that_removes_it(table, saved):
    table.play(saved("a.toml", COLD + "[gauges.dread]"), "routine warm 7h", "cold itz -3")
    assert "`unimport cold`" in table.play(saved("a.toml", "[gauges.dread]"))
    table.play("unimport cold", "force travel 1d")
    assert "cold" not in table.sheet("Itzili")["gauges"]
    assert "cold" in table.recap().lower()
    table.play("undo 2")
    assert table.sheet("Itzili")["gauges"]["cold"] == -1
    assert "Every campaign has" in table.refuses("unimport hunger")
    assert "hunger" not in table.refuses("unimport weather")
    table.play("unimport dread", "unimport cold")
    assert "no gauge of your own" in table.refuses("unimport weather")


def test_a_routine_follows_a_renamed_verb(table, saved):
    table.play(saved("a.toml", COLD), "routine warm 7h 13h 19h", "stock rations 99 water 99")
    table.play(saved("a.toml", COLD.replace("warm", "thaw")), "travel 3d")
    assert table.sheet("Itzili")["gauges"]["cold"] >= -1
    assert "warm" not in table.play("routine")
