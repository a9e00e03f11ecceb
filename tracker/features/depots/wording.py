"""Sources and caches in words: refusals, answers, and their facts in a recap.

A source is a supply that is free at a place, as water is at a well. A cache is what the party has
left at a place. A supply's measure is the count that `fill` brings the party's stock up to.

An `@answers` function words an event for the GM, just after the line that caused it. A `@tells`
function turns an event into a fact for the recap. A fact's salience is how much it matters to the
story. For the GM's screen, `for_taps` gives a line other words, and `drawn_as` gives a line a drawn
form.
"""

from collections.abc import Callable, Iterator

from attrs import frozen

from events.depots import Cached, FilledWithNoSource, MeasureSet, SourceFound, SourceSet
from events.entry import Objection
from events.ids import Id, characters_among
from events.noticing import SourceShowed
from tracker import words
from tracker.engine.objections import objections
from tracker.features.depots.rules import AgainstDepots
from tracker.features.gear.telling import Haul, lots_text
from tracker.i18n import N_, NN_, _
from tracker.views.answer import lines_for
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, tells, told_as_answered, told_with_others
from tracker.views.lines import ALERT, NOTICE, QUIET, Line
from tracker.views.parts import Change, Changes, offer_to_undo
from tracker.views.wording import answers
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(MeasureSet, FilledWithNoSource, SourceShowed)
# A recap tells these in the words of their answer to the GM.
told_as_answered(Salience.PLAIN, SourceSet, SourceFound)


def _with_its_supply(message: str, hint: str) -> Callable[[Voice, Objection], tuple[str, str]]:
    """Return the wording of an objection that names a supply, in the GM's own language."""

    def worded(voice: Voice, why: Objection) -> tuple[str, str]:
        values = why.values | {"supply": voice.supply(str(why.values["supply"]))}
        return _(message, **values), _(hint, **values)

    return worded


# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstDepots.NO_PLACE: (N_("The party is at no place."), N_("`place` says where it is.")),
        AgainstDepots.SECRET_PLACE: (
            N_("The players don't know that they are at {text}, and would see a cache there."),
            N_("`reveal` that line first, or end this one with `at {text}`."),
        ),
        AgainstDepots.ELSEWHERE: (
            N_("The party is at {text}."),
            N_("Leave out `at`, or use `place`."),
        ),
        AgainstDepots.NO_MEASURE: _with_its_supply(
            N_("Nothing says how much {supply} a full stock holds."), N_("`fill {supply} 60` does.")
        ),
        AgainstDepots.NOT_IN_THE_CACHE: _with_its_supply(
            N_("The cache has {supply} {left}, and not {needed}."),
            N_("`take everything` empties it."),
        ),
        AgainstDepots.NO_SOURCE: _with_its_supply(
            N_("{text} is no source of {supply}."), N_("`status full` lists the sources.")
        ),
    }
)


def _place(voice: Voice, event: SourceSet | Cached) -> str:
    """Return the name that the event's place has now, or else the one that the event stored."""
    topic = voice.state.topics.get(event.subject)
    return topic.name if topic else event.name


@answers
def source_set(voice: Voice, event: SourceSet) -> Line:
    if event.is_there:
        told = N_("At {place}, there is {supply} to spare.")
    else:
        told = N_("At {place}, there is no more {supply} to be had.")
    supply = voice.supply(event.supply)
    return Line(_(told, place=_place(voice, event), supply=supply))


@answers
def source_found(voice: Voice, event: SourceFound) -> Iterator[Line]:
    yield from lines_for(voice, SourceSet(event.subject, event.name, event.supply, is_there=True))
    yield Line(_("The players now know of that source."), ALERT)


@answers
def source_showed(voice: Voice, event: SourceShowed) -> Line:
    if event.is_free:
        told = N_("The players may notice a source of {supply} that they don't know of.")
    else:
        told = N_("The players may notice that their source of {supply} is missing.")
    return Line(_(told, supply=voice.supply(event.supply)), NOTICE)


@answers
def with_no_source(voice: Voice, event: FilledWithNoSource) -> Line:
    told = N_("There is no source of {supply} here. If they found none: `undo`.")
    supply = voice.supply(event.supply)
    return Line(_(told, supply=supply), ALERT).for_taps(
        _("There is no source of {supply} here.", supply=supply), offer_to_undo()
    )


@answers
def measure_set(voice: Voice, event: MeasureSet) -> Line:
    told = N_("`fill` now brings {supply} up to {n}.")
    supply = voice.supply(event.supply)
    return Line(_(told, supply=supply, n=event.measure), QUIET).for_taps(
        _("Filling up now brings {supply} to {n}.", supply=supply, n=event.measure)
    )


@answers
def cached(voice: Voice, event: Cached) -> Line:
    cache = _("Cache at {place}", place=_place(voice, event))
    change = Change(voice.supply(event.thing), event.before, event.after, is_a_count=True)
    return Line(words.labelled(cache, change.text)).drawn_as(Changes(cache, (change,)))


@frozen
class Stowed(Haul):
    """Things that are left at a place, or taken back. They are neither gained nor lost."""

    place: Id
    leaves: bool  # or else takes back

    @property
    def about(self) -> tuple[Id, ...]:
        return (*characters_among(self.who), self.place)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        forms = NN_("{names} takes back {lots} at {place}", "{names} take back {lots} at {place}")
        if self.leaves:
            forms = NN_("{names} leaves {lots} at {place}", "{names} leave {lots} at {place}")
        return crowd.does(forms, lots=lots_text(voice, self.lots), place=voice.name(self.place))


@tells
def tell_cache(voice: Voice, event: Cached) -> Fact:
    lots = ((event.thing, abs(event.after - event.before)),)
    leaves = event.after > event.before
    return Stowed(event.holder, lots, for_the_party=0, place=event.subject, leaves=leaves)
