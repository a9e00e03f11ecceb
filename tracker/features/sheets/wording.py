"""What is written on a sheet, in words: the objections, the answers and the recap's facts.

`@answers` words an event for the GM just after its line. `@tells` turns an event into a `Fact` for
the recap. Salience is how much a fact matters in a recap. `befell` makes a fact about one
character, from the function that words it and that function's values. A `Crowd` is all those who
share one sentence.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from events.entry import Objection
from events.ids import Id
from events.ruleset import Gauge
from events.sheets import FieldSet, TraitSet
from tracker import words
from tracker.engine.objections import objections
from tracker.features.sheets.rules import AgainstSheets
from tracker.features.vigueur.telling import level_moved
from tracker.i18n import N_, NN_, _
from tracker.language.registry import profile_of
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, befell, tells
from tracker.views.lines import Line
from tracker.views.parts import Change
from tracker.views.wording import answers, changed
from tracker.voice import Voice, local


def _already_known(voice: Voice, why: Objection) -> tuple[str, str]:
    """The message and hint for a trait that is learned twice.

    In a campaign of format 1, the stored objection does not name the trait.
    """
    name = voice.name(why.who or Id(0))  # `who` is always set: the 0 only satisfies typing
    trait = why.values.get("trait", _("that trait"))
    return _("{name} already has {trait}.", name=name, trait=trait), _("`set` changes its value.")


# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstSheets.OUT_OF_RANGE: (
            N_("{trait} {value} is not in the book, which allows {allowed}."),
            "",
        ),
        AgainstSheets.NO_SUCH_TRAIT: (N_("{name} has no {trait}."), N_("`learn` adds a trait.")),
        AgainstSheets.ALREADY_KNOWN: _already_known,
        AgainstSheets.CHARACTERISTIC: (
            N_("{trait} is a characteristic, and can't be removed."),
            N_("Give it a value instead."),
        ),
    }
)


@answers
def field_set(voice: Voice, event: FieldSet) -> Line:
    """Show the change. A gauge that can go below zero is shown with its sign."""
    signed = any(g.key == event.field and g.lowest < 0 for g in voice.state.ruleset.gauges)
    label = voice.term(event.field)
    return changed(voice, event.who, Change(label, event.before, event.after, is_signed=signed))


@answers
def trait_set(voice: Voice, event: TraitSet) -> Line:
    has_levels = bool(profile_of(voice.state).levels)  # such a game's traits are totals to reach
    change = Change(event.trait, event.before, event.after, is_a_threshold=has_levels)
    return changed(voice, event.who, change)


def learns(voice: Voice, crowd: Crowd, trait: str, value: int | None) -> str:
    """The recap's words for a new trait or, given a `value`, for one that was raised to it."""
    if value is None:
        forms = NN_("{names} learns {trait}", "{names} learn {trait}")
    else:
        forms = NN_("{names} raises {trait} to {value}", "{names} raise {trait} to {value}")
    return crowd.does(forms, trait=trait, value=value)


def stands_at(voice: Voice, crowd: Crowd, gauge: Gauge, value: int) -> str:
    """The recap's words for a gauge, such as hunger, that the GM wrote."""
    level = words.signed(value) if gauge.lowest < 0 else value
    message = N_("{gauge} now stands at {level} for {names}")
    return _(message, gauge=local(gauge.names), level=level, names=crowd.names)


@tells
def tell_trait(voice: Voice, event: TraitSet) -> Fact | None:
    """Tell of a new trait. A change to one that they had is not told."""
    if event.before is not None:
        return None
    raised_to = None  # it is learned, not raised
    return befell(event.who, learns, event.trait, raised_to)


@tells
def tell_field(voice: Voice, event: FieldSet) -> Fact | None:
    """Only gauges and hit points are told. Before the first session, a gauge matters little."""
    state = voice.state
    change = event.after - (event.before or 0)
    if event.field in state.characters[event.who].gauges:
        has_play_begun = bool(state.session.rank)
        salience = Salience.PLAIN if has_play_begun else Salience.MINOR
        gauge = state.ruleset.gauge(event.field)
        return befell(event.who, stands_at, gauge, event.after, salience=salience)
    # A track is a number such as hit points.
    is_track = any(track.key == event.field for track in state.tracks)
    return level_moved(voice, event.who, event.field, change) if is_track else None
