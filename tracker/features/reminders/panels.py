"""The panel of the reminders to come, and the words for how often each comes back.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. An item's `brief` is its short form, shown at the panel's `place`, and its `acts` are its
buttons.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from events.reminders import LAST_DAY, Recurrence
from replay.reminders import Reminder
from replay.state import State
from tracker import words
from tracker.features.reminders.recurring import times_of
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.views.status import soon
from tracker.voice import Voice


@panel(json="list", place="row", title=N_("Reminders"), on_screen="road")
def reminders(voice: Voice) -> Iterator[Item]:
    """List the reminders to come, each with its next time and a button to stop it."""
    for reminder in voice.state.reminders:
        at = next_time(voice.state, reminder)
        due = f"{soon(voice.state, at)} {reminder.text}"
        yield Item(
            key=str(reminder.id),
            value={
                "day": words.day(at),
                "time": words.hour(at),
                "text": reminder.text,
                "daily": reminder.daily,
            },
            label=_("reminder"),
            text=words.annotated(reminder.text, words.when(at), how_often(reminder)),
            brief=words.annotated(due, f"#{reminder.id}", how_often(reminder)),
            rank=at,  # the soonest is listed first
            acts=(Act(Draft.of("remind", way="stop", reminder=reminder.id), _("Stop it")),),
        )


def next_time(state: State, reminder: Reminder) -> int:
    """Return the minute at which it next comes or, if none is left, the one it was set for."""
    return next(times_of(state, reminder), reminder.at)


def how_often(reminder: Reminder) -> str:
    """Say how a reminder comes back, or return "" if it comes only once."""
    if reminder.recurs:
        return recurrence_text(reminder.recurs)
    return spelled("daily") if reminder.daily else ""


def recurrence_text(recurs: Recurrence) -> str:
    """Say how a reminder comes back: "every 3d", or "each Friday in Frost".

    A `stride` of 2 means every other such day.
    """
    if recurs.every:
        return words.every(recurs.every)
    if not (recurs.moon or recurs.weekday or recurs.is_monthly):
        return _("each year")
    days = _days_text(recurs)
    if recurs.stride > 1:
        return _("{days}, one time in {n}", days=days, n=recurs.stride)
    if part := recurs.month or recurs.season:
        return _("{days} in {part}", days=days, part=part)
    return days


def _days_text(recurs: Recurrence) -> str:
    """Name the days on which it comes: a moon's phase, a weekday, or a day of each month."""
    if recurs.moon:
        return _(N_("at each full moon") if recurs.is_full else N_("at each new moon"))
    if recurs.weekday:
        return _("each {weekday}", weekday=recurs.weekday)
    if recurs.day == LAST_DAY:
        return _("on the last day of each month")
    if recurs.day == 1:
        return _("on the first day of each month")
    return _("on day {n} of each month", n=recurs.day)
