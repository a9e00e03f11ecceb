"""Commands for clocks."""

from attrs import frozen

from replay.spelling import bare
from tracker import limits
from tracker.features.clocks.rules import RemoveClock, SetClock, TickClock
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import terms, times
from tracker.language.actions import Look, Understood
from tracker.language.expected import Expected
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal


@frozen
class ShowClocks(Look):
    pass


@command(
    "clock horloge clocks horloges", "world", N_("clock [NAME N [every TIME]|NAME none][: TEXT]"),
    N_("A countdown of N parts, yours alone until `reveal`. With `every`, time fills it."),
    N_("clock Ritual 6 every 2d"), tried="countdown threat progress compte rebours menace",
)  # fmt: skip
def clock(reader: Reader) -> Understood:
    if reader.done:
        return ShowClocks()
    last = bare(reader.text[reader.at :].partition(": ")[0].split()[-1])
    if last in SPELLINGS["none"] or last in SPELLINGS["stop"]:
        name = _known(reader)
        reader.keyword("stop") or reader.one_of("none")
        return RemoveClock(name)
    name = terms.new_words(reader, _("the clock's name"), lambda: reader.done or reader.at_number)
    if reader.done:
        raise reader.wanted(_("a number of parts"), Expected("number", _("How many parts?")))
    size = reader.number(_("a number of parts"), 1, limits.CLOCK_PARTS)
    reader.filler("parts segments cases")
    if not (every := times.period(reader)):
        question = _("How often does a part fill? Enter, if only by hand.")
        reader.offer(lambda: Expected("time", question, lead=_("every")))
    return SetClock(name, size, every, reader.rest() if reader.at_colon else "")


def _known(reader: Reader) -> str:
    if not (names := [each.name for each in reader.state.clocks.values()]):
        raise Refusal(_("There is no clock."), _("`clock Ritual 6` makes one."))
    if reader.done:
        only = None if names[1:] else names[0]
        reader.expect("choice", lambda: names)
        raise reader.wanted(
            _("a clock"), Expected("choice", _("Which one?"), (*names,), default=only)
        )
    return terms.pick(reader, _("a clock"), names, N_("No clock is called “{typed}”."))


@command(
    "tick avance", "world", N_("tick NAME [±N]"),
    N_("Fill one part of a clock, or N. With a minus, empty them."), N_("tick ritual"),
)  # fmt: skip
def tick(reader: Reader) -> TickClock:
    name, most = _known(reader), limits.CLOCK_PARTS
    reader.filler("by de")
    return TickClock(name, 1 if reader.done else reader.number(_("a number of parts"), -most, most))
