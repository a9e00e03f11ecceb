"""Exports from Fantasy-Calendar."""

import datetime
import json

import pytest

from replay.calendar import Date, date_of, day_of, lengths, weekday_of
from tests.search import some_of


def export(hours=24, static=None, now=None, **year_data):
    days = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    years = {
        "first_day": 1,
        "overflow": True,
        "global_week": list("1234567"),
        "timespans": [{"name": f"M{n}x", "length": length} for n, length in enumerate(days, 1)],
        "leap_days": [{"timespan": 1, "interval": "400,!100,4", "offset": 0}],
    }
    clock = {"enabled": True, "hours": hours, "minutes": 60}
    return json.dumps(
        {
            "static_data": {"year_data": years | year_data, "clock": clock} | (static or {}),
            "dynamic_data": {"year": 1999, "timespan": 11, "day": 30} | (now or {}),
        }
    )


@pytest.fixture
def read(table, saved):
    def calendar(**changes):
        table.play(saved("a.json", export(**changes)))
        return table.campaign.state.calendar

    return calendar


@pytest.mark.parametrize("now", [{}, {"epoch": 5}], ids=["no epoch", "a stale epoch"])
def test_a_gregorian_export_agrees_with_datetime(read, now):
    calendar = read(now=now)
    for day in some_of(range(-40_000, 150_000, 97), one_in=8):
        real = datetime.date(1999, 12, 30) + datetime.timedelta(day - 1)
        date = date_of(calendar, day)
        assert date == (real.year, real.month - 1, real.day)
        assert weekday_of(calendar, date) == str(real.isoweekday())
        assert day_of(calendar, date) == day


def test_a_day_between_the_months_is_in_no_week(table, read):
    months = [{"name": "A", "length": 30}, {"name": "Feast", "length": 1, "type": "intercalary"}]
    read(timespans=months * 6, leap_days=[], now={"day": 1})
    assert table.status["date"]["weekday"] is None


def test_a_cyclic_interval_lists_the_years_of_a_cycle(read):
    leap = {"timespan": 1, "interval": "2,5,7", "offset": 8, "cyclic_interval": True}
    calendar = read(leap_days=[leap])
    long = [year for year in range(2000, 2016) if lengths(calendar, year)[1][0] == 29]
    assert long == [2002, 2005, 2007, 2010, 2013, 2015]


def test_a_leap_day_in_a_leap_month_counts_that_months_occurrences(read):
    months = [{"name": "A", "length": 30}, {"name": "B", "length": 10, "interval": 3}]
    now = {"year": 1, "timespan": 0}
    calendar = read(timespans=months, leap_days=[{"timespan": 1, "interval": "2"}], now=now)
    days = {year: lengths(calendar, year)[1][0] for year in range(1, 13)}
    assert {year: n for year, n in days.items() if n} == {3: 10, 6: 11, 9: 10, 12: 11}


def test_a_leap_day_in_mid_month_is_in_no_week(read):
    calendar = read(leap_days=[{"timespan": 1, "interval": "4", "intercalary": True, "day": 10}])
    before, leap, after = (weekday_of(calendar, Date(2000, 1, day)) for day in (10, 11, 12))
    assert leap is None and int(after) == int(before) % 7 + 1


def test_a_moons_cycle_may_be_in_quotes(read):
    calendar = read(static={"moons": [{"name": "Luna", "cycle": "29.5", "shift": "2"}]})
    assert [moon.cycle for moon in calendar.moons] == [29.5]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"hours": 20}, "24 hours"),
        ({"static": {"moons": [{"name": "Luna", "cycle": 1e-320}]}}, "cycle"),
        ({"leap_days": [{"timespan": 1, "interval": "9" * 5_000}]}, "interval"),
        ({"now": {"day": 32}}, "day"),
    ],
    ids=["hours", "moon", "interval", "day"],
)
def test_what_cannot_be_reckoned_is_refused(table, saved, changes, said):
    assert said in table.refuses(saved("a.json", export(**changes)))
