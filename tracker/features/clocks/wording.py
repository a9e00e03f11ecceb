"""Clocks, which are countdowns in so many parts, in words.

An `@answers` function words an event for the GM, just after the line that caused it. A `@tells`
function gives the fact for the recap.

A fact's salience is how much it matters to the story. For the GM's screen, `for_taps` gives a line
other words, and `for_typists` leaves a line out. `same` finds the name that differs only by case or
accents.
"""

from collections.abc import Iterator

from attrs import frozen

from events.clocks import ClockMoved, ClockRemoved, ClockSet
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.clocks.panels import pace
from tracker.features.clocks.rules import AgainstClocks
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.reader import typeable
from tracker.text import same
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, sums_up, tells, told_with_others
from tracker.views.lines import ALERT, QUIET, Line
from tracker.views.panels import story_items
from tracker.views.parts import Offer
from tracker.views.wording import answers, foretells
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(ClockRemoved)
# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstClocks.NO_CLOCK: (
            N_("There is no clock “{text}”."),
            N_("`clock` alone lists them."),
        ),
        AgainstClocks.TOO_MANY: (
            N_("At most {n} clocks run at once."),
            N_("End one first, as in `clock Ritual none`."),
        ),
    }
)


@answers
def clock_set(voice: Voice, event: ClockSet) -> Iterator[Line]:
    told = words.labelled(event.name, f"{event.filled}/{event.size}")
    yield Line(words.annotated(told, pace(event.every), event.text))
    if event.filled == event.size:
        yield _done_line(voice, event.name, event.size)
    if event.secret:
        hint = _("The players don't see it, until `reveal {n}`.", n=event.entry)
        yield Line(hint, QUIET).for_typists()


@answers
def clock_moved(voice: Voice, event: ClockMoved) -> Iterator[Line]:
    """Show how full the clock is. If a long wait moves it several times, show the last move."""
    if event.after < event.size:
        # `next_at` is when time fills the next part, and `voice.clock` the game's time after the
        # line.
        is_last = not event.next_at or event.next_at > voice.clock
        if is_last:
            yield Line(words.labelled(event.name, f"{event.after}/{event.size}"))
    else:
        yield _done_line(voice, event.name, event.size)


def _done_line(voice: Voice, name: str, size: int) -> Line:
    """Say that a clock is full, and offer any lines that the GM prepared under its name."""
    told = words.stop(words.annotated(_("“{name}” is done", name=name), f"{size}/{size}"))
    cue = same(name, voice.state.preps)  # the name under which those lines are kept
    if not cue:
        return Line(told, ALERT)
    offer = _("`cue {name}` plays what you prepared.", name=typeable(cue))
    play = Offer(_("Play what you prepared"), Draft.of("cue", name=cue))
    return Line(f"{told} {offer}", ALERT).for_taps(told, play)


@foretells
def done(voice: Voice, event: ClockMoved) -> str:
    """Announce a move that time will bring, if it fills the clock. Any other gives ""."""
    return _("“{name}” is done", name=event.name) if event.after == event.size else ""


@answers
def clock_removed(voice: Voice, event: ClockRemoved) -> Line:
    return Line(_("The clock “{name}” is gone.", name=event.name))


@frozen
class Clocked(Fact):
    """For a recap: a clock has so many of its `size` parts `filled`."""

    name: str
    filled: int
    size: int
    text: str = ""

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.filled == self.size:
            return _("the clock “{name}” is full", name=self.name)
        if self.filled:
            told = N_("the clock “{name}” stands at {filled} of {size}")
        else:
            told = N_("the clock “{name}” has {size} parts to fill")
        return words.annotated(
            _(told, name=self.name, filled=self.filled, size=self.size), self.text
        )


@tells
def tell_clock(voice: Voice, event: ClockSet | ClockMoved) -> Fact:
    if isinstance(event, ClockSet):
        salience = Salience.MAJOR if event.filled == event.size else Salience.NOTABLE
        return Clocked(event.name, event.filled, event.size, event.text, salience=salience)
    salience = Salience.MAJOR if event.after == event.size else Salience.PLAIN
    return Clocked(event.name, event.after, event.size, salience=salience)


@sums_up
def where_each_clock_ends(facts: list[Fact]) -> list[Fact]:
    """Of several facts about one clock, keep only the last."""
    last = {fact.name: fact for fact in facts if isinstance(fact, Clocked)}
    return [fact for fact in facts if not isinstance(fact, Clocked) or last[fact.name] is fact]


def show_clocks(campaign: Campaign) -> list[Line | str]:
    listed: list[Line | str] = [item.detail for item in story_items(campaign.voice, "clocks")]
    return listed or [_("There is no clock."), Line(_("`clock Ritual 6` makes one.")).for_typists()]
