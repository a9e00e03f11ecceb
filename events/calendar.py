"""A world's calendar, and the events that set it. `replay/calendar.py` works out its dates."""

from attrs import field, frozen
from attrs.validators import ge

from events.base import Event, stored


@frozen
class Cycle:
    """Every `every` years, counted from year `offset`. The first cycle to match a year decides."""

    every: int = field(validator=ge(1))
    offset: int = 0
    denies: bool = False  # those years are the exception, as centuries are for leap years


@frozen
class Month:
    name: str
    days: int
    years: tuple[Cycle, ...] = ()  # the years that have this month; empty for all
    in_week: bool = True  # or else its days have no weekday


@frozen
class LeapDay:
    """A day more in a month."""

    month: int
    years: tuple[Cycle, ...]
    in_week: bool = True
    after: int | None = None  # for one that is in no week: the day that it follows, if not the last
    name: str = ""  # if it has this in place of a number


@frozen
class Season:
    """It begins on that day of that month, and lasts until the next one."""

    name: str
    month: int
    day: int


@frozen
class Moon:
    name: str
    cycle: float  # the days from one new moon to the next
    new: float  # when it is new, in days after the calendar's reference date


@frozen(cache_hash=True)
class Calendar:
    """The shape of the year, and one reference date that ties it to a day of the campaign."""

    months: tuple[Month, ...]
    year: int  # this and the next three are a reference date. Months and weekdays count from 0
    month: int
    day: int
    weekday: int = 0
    on_day: int = 1  # the day of the campaign that has that date
    weekdays: tuple[str, ...] = ()
    leap_days: tuple[LeapDay, ...] = ()
    seasons: tuple[Season, ...] = ()
    moons: tuple[Moon, ...] = ()
    weeks_restart: bool = False  # with each month
    has_year_zero: bool = True


@stored("calendar_set", version=2)
@frozen
class CalendarSet(Event):
    calendar: Calendar


@frozen
class Deadline:
    """A reminder that is still to come, at that game minute."""

    text: str
    at: int


@stored("redated")
@frozen
class Redated(Event):
    """For the GM: the calendar has changed under the story, and under the reminders to come."""

    before: Calendar
    after: Calendar
    reminders: tuple[Deadline, ...]
