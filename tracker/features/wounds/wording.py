"""Wounds and conditions in words: the objections, and the line that answers each event.

A condition's course is how its modifier worsens or eases with time.

`@answers` words an event for the GM just after its line, and `@foretells` words an event in a
forecast. A `Line` is written for the prompt. On the GM's screen, `for_taps` gives it other words.

A `Voice` is the campaign's state, with the way to name its characters, and `voice.told` is the
entry being answered.
"""

from collections.abc import Iterator
from typing import TypeVar

import attrs

from events.base import Event
from events.ids import CharacterId
from events.wounds import (
    ConditionBegan,
    ConditionEnded,
    ConditionHandedOn,
    ConditionShifted,
    CourseSet,
    Died,
    FellDying,
    Stabilised,
    StillDying,
    Wounded,
    WoundHealed,
    WoundTreated,
)
from replay.state import State
from tracker import words
from tracker.engine.objections import objections
from tracker.features.wounds.conditions import Afflict
from tracker.features.wounds.panels import condition_text, course_text, healing_text, wound_text
from tracker.features.wounds.rules import AgainstWounds
from tracker.features.wounds.telling import Death, Mended, Relieved, Saved
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.views.crowds import crowd_of
from tracker.views.facts import Fact
from tracker.views.lines import ALERT, BAD, GOOD, QUIET, Line, Tone
from tracker.views.parts import Offer
from tracker.views.wording import FOUND_BY, answered_with_others, answers, foretells
from tracker.voice import Voice

ConditionEvent = TypeVar("ConditionEvent", ConditionBegan, ConditionEnded, CourseSet)

# These events get no line of their own in an answer.
answered_with_others(ConditionHandedOn, CourseSet)
# The words by which `log` finds these events.
FOUND_BY[Wounded] = "wound"
FOUND_BY[Died] = "death dead died killed mort morte"
# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstWounds.NO_ROUNDS: (
            N_("There is no fight, so no round would end it."),
            N_("`fight` and some names starts one."),
        ),
        AgainstWounds.NO_SUCH_WOUND: (
            N_("{name}: no wound or condition called “{text}”."),
            N_("`status {name}` lists them."),
        ),
    }
)


@answers
def wounded(voice: Voice, event: Wounded) -> Line:
    return Line(
        words.labelled(voice.name(event.who), wound_text(voice, event.severity, event.text)), BAD
    )


@answers
def treated(voice: Voice, event: WoundTreated) -> Line:
    name = voice.name(event.who)
    line = Line(words.labelled(name, healing_text(voice, event.text, event.heals_at)))
    wound = wound_text(voice, "light", event.text)
    told = _("{wound} bandaged, healed by {when}", wound=wound, when=words.when(event.heals_at))
    return line.for_taps(words.labelled(name, told))


@answers
def condition_began(voice: Voice, event: ConditionBegan) -> Iterator[Line]:
    """Show the new condition, then any that it replaces, since nothing of that one is kept."""
    courses = [
        course_text(each.course)
        for each in _events_of_this_condition_line(voice, CourseSet, event.who)
    ]
    text = words.annotated(condition_text(event, with_its_end=True), *courses)
    yield Line(words.labelled(voice.name(event.who), text))
    for ended in _events_of_this_condition_line(voice, ConditionEnded, event.who):
        yield from _replaced_condition_lines(voice, ended)


def _replaced_condition_lines(voice: Voice, ended: ConditionEnded) -> Iterator[Line]:
    """Show a condition that is replaced, from the events of the entry that gave it."""
    if not voice.recall:
        return
    # A condition's id is the number of the entry that gave it, which `recall` reads from the log.
    events = voice.recall(ended.condition).events
    courses = [event.course for event in events if isinstance(event, CourseSet)]
    for old in events:
        if not isinstance(old, ConditionBegan) or old.who != ended.who:
            continue
        if courses:  # its modifier has moved with time, so the first one is not shown
            text = condition_text(attrs.evolve(old, modifier=0), with_its_end=True)
            was = words.annotated(text, course_text(courses[0]))
        else:
            was = words.annotated(condition_text(old, with_its_end=True))
        yield Line(_("It replaces: {line}", line=words.marked(was, old.secret)), QUIET)


def _events_of_this_condition_line(
    voice: Voice, kind: type[ConditionEvent], who: CharacterId
) -> list[ConditionEvent]:
    """That character's events of that kind in the entry being answered, if it is a `condition`."""
    entry = voice.told
    if not entry or not isinstance(entry.request, Afflict):
        return []
    return [event for event in entry.events if isinstance(event, kind) and event.who == who]


@answers
def condition_shifted(voice: Voice, event: ConditionShifted) -> Line | None:
    """Show a condition's new modifier.

    Of the changes that one line brings, only the last is said.
    """
    if event.is_at_its_worst:
        return Line(_("{what}. You decide what follows.", what=at_its_worst(voice, event)), ALERT)
    # A later step has also come by the end of this line.
    if event.next_at and event.next_at <= voice.clock:
        return None
    return Line(words.labelled(voice.name(event.who), f"{event.name} {words.signed(event.after)}"))


@foretells
def at_its_worst(voice: Voice, event: ConditionShifted | ConditionEnded) -> str:
    """Announce that a condition ends or reaches its limit. Any other step gives ""."""
    name = voice.name(event.who)
    if isinstance(event, ConditionEnded):
        return _("“{condition}” ends for {names}", condition=event.name, names=name)
    if not event.is_at_its_worst:
        return ""
    told = N_("“{condition}” is at its worst for {name} ({worst})")
    return _(told, condition=event.name, name=name, worst=words.signed(event.after))


@answers
def fell_dying(voice: Voice, event: FellDying) -> Line:
    name = voice.name(event.who)
    line = Line(_("{name} is dying, until `stabilise`.", name=name), ALERT)
    return line.for_taps(_("{name} is dying.", name=name), *_for_the_dying(voice, event.who))


@answers
def still_dying(voice: Voice, event: StillDying) -> Line:
    name = voice.name(event.who)
    line = Line(_("{name} is still dying: `stabilise` or `kill`.", name=name), ALERT)
    return line.for_taps(_("{name} is still dying.", name=name), *_for_the_dying(voice, event.who))


def _for_the_dying(voice: Voice, who: CharacterId) -> Iterator[Offer]:
    """Offer to save them or to let them die, for as long as they are dying."""

    def is_dying(state: State) -> bool:
        return who in state.characters and state.characters[who].state == "dying"

    if is_dying(voice.state):
        name = voice.state.characters[who].name
        yield Offer(_("Stabilise {name}", name=name), Draft.of("stabilise", who=name), is_dying)
        yield Offer(_("{name} dies", name=name), Draft.of("kill", who=name), is_dying)


@answers
def as_it_is_told(
    voice: Voice, event: WoundHealed | ConditionEnded | Stabilised | Died
) -> Line | None:
    """Answer these events with the sentence that the recap has for them."""
    replacements = _events_of_this_condition_line(voice, ConditionBegan, event.who)
    if replacements:  # the condition ends only to be replaced, which `condition_began` tells
        return None
    match event:
        case WoundHealed(severity=severity, text=text):
            fact: Fact = Mended(event.who, severity, text)
        case ConditionEnded(name=name):
            fact = Relieved(event.who, name)
        case Died():
            fact = Death(event.who)
        case _:
            fact = Saved(event.who)
    styles: dict[type[Event], Tone] = {Stabilised: GOOD, Died: BAD}
    text = fact.told(voice, crowd_of(voice, event.about))
    return Line(words.stop(text), styles.get(type(event), ""))
