"""The steps that read what the earlier releases of format 2 stored, from 0.2.0 on.

Each is filed under the name and version that it reads, and returns the next version's payload. Most
only add the fields that came later, with the values that the old rows implied.

A payload is a row's JSON, parsed. A request is a typed line as it was understood.
"""

import re

from events.codec import Payload, Steps

_NUMBERED = re.compile(
    r"(?:#|n°\s*)?"  # a sign, perhaps
    r"([0-9]{1,4})"  # the number, and then
    r"(?:\s*(?:[:.)–—-]\s+|:(?![0-9]))(.*)"  # a separator and the title, though 12:30 is a time
    r"|\s*[:.]?)"  # or no title
)


def numbered_title(typed: str) -> tuple[int | None, str]:
    """A session's number, if it was given one, and its title: `12: The ford` has both."""
    found = _NUMBERED.fullmatch(typed)
    if not found:
        return None, typed
    number, title = found.groups()
    return int(number), title or ""


def _with_its_number_apart(old: Payload) -> Payload:
    """A session's number used to be part of its title."""
    number, title = numbered_title(old["title"])
    return old | {"title": title, "number": number}


def _with_leap_days_last(calendar: Payload) -> Payload:
    """A leap day always came at the end of its month, and had no name."""
    leap_days = [leap | {"after": None, "name": ""} for leap in calendar["leap_days"]]
    return calendar | {"leap_days": leap_days}


def _as_mere_text(table: Payload) -> Payload:
    """A table's rows held no dice, and no links to other tables."""
    return table | {"keys": [], "rows_roll": False}


def _with_a_table_of_mere_text(old: Payload) -> Payload:
    return old | {"table": _as_mere_text(old["table"]), "replaces": False}


def _with_its_lineup(old: Payload) -> Payload:
    """A fight's order did not say who acts in each turn. For a group's turn, that is unknown."""
    lineup = [[turn["who"]] if turn["who"] else [] for turn in old["order"]]
    return old | {"lineup": lineup}


def _with_no_weekday_or_season(old: Payload) -> Payload:
    """A reminder could not come back by weekday, month or season, nor only every other time."""
    added = {"weekday": "", "is_monthly": False, "season": "", "stride": 0}
    return old | {"recurs": old["recurs"] | added}


EVENTS: Steps = {
    ("calendar_set", 1): lambda old: old | {"calendar": _with_leap_days_last(old["calendar"])},
    ("clock_set", 1): lambda old: old | {"since": None},
    ("drawn", 1): lambda old: old | {"shift": 0, "rolled": old["total"], "seed": 0},
    ("fight_ordered", 1): _with_its_lineup,
    ("fight_ordered", 2): lambda old: old | {"left_out": []},
    ("recurring_reminder_set", 1): _with_no_weekday_or_season,
    ("journeyed", 1): lambda old: old | {"stays": []},
    ("session_started", 1): _with_its_number_apart,
    ("table_imported", 1): _with_a_table_of_mere_text,
}


def _once_and_unshifted(old: Payload) -> Payload:
    """A `draw` took one row, and added nothing to its dice."""
    total = old.pop("total")
    return old | {"totals": [] if total is None else [total], "count": 1, "shift": 0, "seeds": []}


def _with_its_contents_updated(old: Payload) -> Payload:
    """An `import` holds the calendar and tables that it read. They get the same new fields."""
    calendar = old["calendar"]
    if calendar:
        calendar = _with_leap_days_last(calendar)
    tables = [_as_mere_text(table) for table in old["tables"]]
    added = {"file": "", "given": {}, "follows_on": False}
    return old | {"calendar": calendar, "tables": tables} | added


def _with_heeds_grouped(old: Payload) -> Payload:
    """Move the one flag of release 0.3 into `heeds`, which says what a journey takes account of.

    In that release, a journey could heed deadlines, but neither conditions nor nights.
    """
    heeds = {"deadlines": old.pop("heeds_deadlines"), "conditions": False, "nights": False}
    return old | {"heeds": heeds}


REQUESTS: Steps = {
    ("ask", 1): lambda old: old | {"missing": []},
    ("bring_back", 1): lambda old: old | {"following": [], "courses": []},
    ("consume", 2): lambda old: old | {"is_free": False},
    ("draw", 1): _once_and_unshifted,
    ("import", 1): _with_its_contents_updated,
    ("pass_time", 2): lambda old: old | {"heeds_deadlines": False},
    ("remind_again_and_again", 1): _with_no_weekday_or_season,
    ("roll", 2): lambda old: old | {"missing": []},
    ("set_clock", 1): lambda old: old | {"is_steady": True},
    ("pass_time", 3): _with_heeds_grouped,
    ("send", 1): lambda old: old | {"heeds_nights": False},
    ("start_session", 2): _with_its_number_apart,
    ("travel_to", 1): _with_heeds_grouped,
}
