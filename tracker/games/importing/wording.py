"""What the GM is told after an import: what changed, what was left out, or why it was refused.

An `@answers` function words an event for the GM, just after the line that caused it. For the GM's
screen, `for_taps` gives a line other words.
"""

from collections.abc import Iterator

from events.importing import GaugeBegan, GaugeRemoved, GaugesGiven, LeftOut, RulesetChanged
from events.ruleset import Gauge
from tracker import words
from tracker.engine.objections import objections
from tracker.games.importing.rules import AgainstImport
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft
from tracker.views.facts import told_with_others
from tracker.views.lines import ALERT, QUIET, Line
from tracker.views.parts import Offer
from tracker.views.wording import answered_with_others, answers
from tracker.voice import Voice, local, verb_of

# What a file held that Veillée does not take, by the code that its reader gives.
_LEFT_OUT = {
    "base": N_("its `base`"),
    "tables": N_("tables whose first heading is no die"),
    "rows": N_("rows that have no range in any column"),
    "lists": N_("numbered lists, of which each can be imported as a .txt file of its own"),
    "events": N_("events"),
    "eras": N_("eras"),
    "cycles": N_("cycles of years"),
    "seasons": N_("seasons that have no date, and their weather"),
    "moons": N_("moons that are hidden or irregular"),
    "weeks": N_("weeks of a month's own"),
    "leap_names": N_("the names and places of leap days, which end their month"),
    "weekdays": N_("the weekdays, as its weeks are of uneven lengths"),
    "replacement": N_("drawing without replacement, so a row can come again"),
    "links": N_("links that have no label, which read “…”"),
    "hour": N_("the time of day"),
}

# These events get no line of their own in the answer to the GM.
answered_with_others(GaugeBegan)
# These events get no sentence of their own in a recap.
told_with_others(RulesetChanged, GaugeBegan, LeftOut, GaugesGiven, GaugeRemoved)

# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstImport.STANDARD_GAUGE: (
            N_("Every campaign has {term}."),
            N_("`rule survival off` stops the gauges from ticking."),
        ),
        AgainstImport.TOO_MANY_GAUGES: (
            N_("A campaign has at most {n} gauges."),
            N_("Nothing was changed."),
        ),
        AgainstImport.TOO_MANY_TABLES: (
            N_("A campaign has at most {n} tables."),
            N_("Nothing was changed."),
        ),
    }
)


@answers
def ruleset_changed(voice: Voice, event: RulesetChanged) -> Iterator[Line]:
    """Yield a line for each gauge, and each kind of hit points, that is new or changed."""
    for gauge in event.ruleset.gauges:
        if gauge.key in event.parts:
            line = Line(words.labelled(_("Gauge"), _gauge_text(gauge, with_its_verb=True)))
            yield line.for_taps(words.labelled(_("Gauge"), _gauge_text(gauge, with_its_verb=False)))
    for track in event.ruleset.tracks:
        if track.key in event.parts:
            yield Line(words.labelled(_("Hit points"), local(track.names)))
    if not event.parts:  # no gauge or track has changed
        yield Line(_("The ruleset has new defaults."), QUIET)


def _gauge_text(gauge: Gauge, with_its_verb: bool) -> str:
    """Describe a gauge: its range, how fast it falls, what restores it, and what it penalises."""
    notes = [f"{words.number(gauge.lowest)}…{words.number(gauge.highest)}"]
    if gauge.every:
        notes.append(_("−1 every {time}", time=words.duration(gauge.every)))
    if gauge.verb and with_its_verb:
        notes.append(f"`{verb_of(gauge)}`")
    if gauge.supply:
        notes.append(local(gauge.supply))
    if gauge.penalises:
        notes.append(_("weighs on {kinds}", kinds=words.listing(map(spelled, gauge.penalises))))
    return words.annotated(local(gauge.names), *notes)


@answers
def gauges_given(voice: Voice, event: GaugesGiven) -> Iterator[Line]:
    """Warn of each gauge that the file gave last time, and no longer has."""
    message = N_("{file} no longer has {gauge}, which stays. `unimport {key}` removes it.")
    for key in event.dropped:
        gauge = voice.term(key)
        yield Line(_(message, file=event.file, gauge=gauge, key=key), ALERT).for_taps(
            _("{file} no longer has {gauge}, which stays.", file=event.file, gauge=gauge),
            Offer(_("Remove {gauge}", gauge=gauge), Draft.of("unimport", gauge=gauge)),
        )


@answers
def gauge_removed(voice: Voice, event: GaugeRemoved) -> Line:
    return Line(_("{gauge} is off every sheet.", gauge=words.capital(local(event.removed.names))))


@answers
def left_out(voice: Voice, event: LeftOut) -> Line:
    parts = words.clauses(_(_LEFT_OUT[code]) for code in event.parts)
    return Line(words.labelled(_("Left out"), parts), ALERT)
