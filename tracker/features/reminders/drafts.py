"""The fields of `remind`, and its stored requests as drafts.

A *draft* is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, and `@opens` turns a stored request back into a draft, so that it can be corrected.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Sequence

from attrs import frozen

from tracker.features.reminders import grammar, qualifiers, when
from tracker.features.reminders.calendar_words import Unfinished
from tracker.features.reminders.rules import Remind, RemindAgainAndAgain, RemindDaily, StopReminder
from tracker.features.reminders.writing import usual_times, written_when
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language import terms, times
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import HOUR_OF_DAY, Kind, Option, Typed, Words
from tracker.language.drafts.ways import UndrawnChoice
from tracker.language.reader import Reader, short
from tracker.refusal import Incomplete, Refusal
from tracker.voice import Voice


@frozen
class _Reminder(Kind):
    """A field that holds a reminder still to come, by the number of the entry that set it."""

    def placeholder(self, voice: Voice) -> str:
        return _("N|WORDS")

    def options(self, voice: Voice) -> Sequence[Option]:
        return [
            Option(str(reminder.id), f"#{reminder.id} {short(reminder.text)}")
            for reminder in voice.state.reminders
        ]

    def read(self, reader: Reader) -> Value:
        return (str(grammar.which(reader)),)

    def write(self, voice: Voice, value: Value) -> str:
        return value[0]


class _WordsAfterATime(Words):
    """The field for a reminder's text. Once the time is given, that needs no colon before it."""

    def read(self, reader: Reader) -> Value:
        return (qualifiers.text(reader),)


def _take_a_time(reader: Reader) -> None:
    """Move past any time that `remind` understands: recurring, a named day, an hour or a length."""
    if not (when.schedule(reader) or when.named_day(reader)):
        times.span(reader, "at", shortest=1)


def _take_even_half_a_time(reader: Reader) -> None:
    """Move past a time, even an unfinished one. Refuse the line only if no time is begun.

    `every full moon` may lack its moon's name, which is then asked for in a field of its own.
    """
    start = reader.at
    try:
        _take_a_time(reader)
    except Incomplete:
        if reader.at == start:
            raise


def _rest_of_the_time(voice: Voice, typed: str) -> Iterator[Field]:
    """Yield the fields for what a typed time still lacks, if it lacks anything."""
    try:
        _take_a_time(Reader(typed, voice.state))
    except Unfinished as unfinished:  # it lacks a name or a date, as `every full moon` may
        choices = unfinished.choices
        unknown = N_("Nothing is called “{typed}”.")

        def take(reader: Reader) -> str:
            if choices:
                return terms.pick(reader, _("a name"), choices, unknown)
            return reader.up_to_colon(_("a date"))

        yield Field(
            "which", unfinished.asks, Typed(shown_as=N_("NAME"), takes=take, usual=lambda: choices)
        )
        yield Field("hour", _("At what time?"), HOUR_OF_DAY, need="optional", lead=spelled("at"))
    except Incomplete as incomplete:  # it stops short in any other way
        rest = Typed(
            shown_as=N_("TIME"), takes=lambda reader: reader.up_to_colon(_("a length of time"))
        )
        yield Field("which", f"{typed}…", rest, note=incomplete.message)
    except Refusal:
        return  # The whole line is refused for it, once it is played.


@declares("remind")
def remind(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields: whether to set or to stop one; then which one, or its time and its text."""
    # The screen does not ask for this choice. A line says `stop`, but has no word for "set".
    ways = UndrawnChoice(("set", "stop"), unwritten=["set"], branches=True)
    yield Field("way", "", ways, default=("set",))
    if draft.one("way") == "stop":
        yield Field("reminder", _("Which reminder?"), _Reminder())
        return
    forms = N_(
        "TIME|DAY|[daily] at HOUR|every TIME|every WEEKDAY|monthly|every full moon|yearly DATE"
    )
    yield Field(
        "when",
        _("When"),
        Typed(shown_as=forms, takes=_take_even_half_a_time, usual=lambda: usual_times(voice)),
    )
    text = Words()
    if typed := draft.one("when"):
        yield from _rest_of_the_time(voice, typed)
        text = _WordsAfterATime()
    yield Field("text", _("What to remind you of"), text, note=_("It is for you alone."))


@opens
def open_reminder(voice: Voice, request: Remind | RemindDaily | RemindAgainAndAgain) -> Draft:
    return Draft.of("remind", way="set", when=written_when(voice, request), text=request.text)


@opens
def open_stop(voice: Voice, request: StopReminder) -> Draft:
    return Draft.of("remind", way="stop", reminder=request.reminder)
