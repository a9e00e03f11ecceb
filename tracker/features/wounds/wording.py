"""Wounds and conditions, in words.

An `@answers` function words an event for the GM, just after the line that caused it. A `@panel`
describes a part of the state, for `status`, the screens and the JSON. A condition's course is how
its modifier worsens or eases with time.
"""

from collections.abc import Iterator
from itertools import product
from typing import TypeVar

import attrs

from events.base import Event
from events.ids import CharacterId
from events.wounds import (
    ConditionBegan,
    ConditionEnded,
    ConditionHandedOn,
    ConditionShifted,
    Course,
    CourseSet,
    Died,
    FellDying,
    Severity,
    Stabilised,
    StillDying,
    Wounded,
    WoundHealed,
    WoundTreated,
)
from replay.state import Character
from replay.wounds import Condition, Wound
from tracker import words
from tracker.engine.objections import objections
from tracker.features.wounds.conditions import Afflict
from tracker.features.wounds.rules import SEVERITIES, WHOLE_FIGHT, AgainstWounds
from tracker.features.wounds.telling import Death, Mended, Relieved, Saved
from tracker.i18n import N_, _, ngettext
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft, keyword_value
from tracker.views.crowds import crowd_of
from tracker.views.facts import Fact
from tracker.views.lines import ALERT, BAD, GOOD, QUIET, Line, Tone
from tracker.views.panels import Item, panel
from tracker.views.wording import FOUND_BY, answered_with_others, answers, foretells
from tracker.voice import Voice, add_terms

ConditionEvent = TypeVar("ConditionEvent", ConditionBegan, ConditionEnded, CourseSet)

add_terms(
    light=N_("light wound"),
    serious=N_("serious wound"),
    light_wounds=N_("light wounds"),
    serious_wounds=N_("serious wounds"),
)
answered_with_others(ConditionHandedOn, CourseSet)
# The words by which `log` finds these events.
FOUND_BY[Wounded] = "wound"
FOUND_BY[Died] = "death dead died killed mort morte"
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


def wound_count(severity: Severity, count: int) -> str:
    if severity == "light":
        return ngettext("{n} light wound", "{n} light wounds", count)
    return ngettext("{n} serious wound", "{n} serious wounds", count)


def condition_text(condition: Condition | ConditionBegan, with_its_end: bool = False) -> str:
    """Word a condition, as in "limp −1 physical", or with its end: "…, until day 2, 08:00"."""
    parts = [condition.name]
    if condition.modifier:
        parts.append(words.signed(condition.modifier))
    if condition.nature:
        parts.append(spelled(condition.nature))
    text = " ".join(filter(None, parts))
    if not with_its_end:
        return text
    if condition.ends_at is not None:
        return _("{condition}, until {when}", condition=text, when=words.when(condition.ends_at))
    if condition.last_round and condition.last_round > WHOLE_FIGHT:
        return _("{condition}, for the fight", condition=text)
    if condition.last_round:
        return _("{condition}, until round {n}", condition=text, n=condition.last_round)
    if condition.for_the_scene:
        return _("{condition}, for the scene", condition=text)
    return text


def wound_text(voice: Voice, severity: str, text: str) -> str:
    return words.annotated(voice.term(severity), text)


def _healing_text(voice: Voice, text: str, heals_at: int) -> str:
    wound = wound_text(voice, "light", text)
    return _("{wound}, gone by {when}", wound=wound, when=words.when(heals_at))


@answers
def wounded(voice: Voice, event: Wounded) -> Line:
    return Line(
        words.labelled(voice.name(event.who), wound_text(voice, event.severity, event.text)), BAD
    )


@answers
def treated(voice: Voice, event: WoundTreated) -> Line:
    return Line(
        words.labelled(voice.name(event.who), _healing_text(voice, event.text, event.heals_at))
    )


@answers
def condition_began(voice: Voice, event: ConditionBegan) -> Iterator[Line]:
    """Show the new condition, then any that it replaces: what the new line leaves out is gone."""
    courses = [course_text(each.course) for each in _same_line(voice, CourseSet, event.who)]
    text = words.annotated(condition_text(event, with_its_end=True), *courses)
    yield Line(words.labelled(voice.name(event.who), text))
    for ended in _same_line(voice, ConditionEnded, event.who):
        yield from _as_it_was_given(voice, ended)


def _as_it_was_given(voice: Voice, ended: ConditionEnded) -> Iterator[Line]:
    """Show a condition that is replaced, from the events of the entry that gave it."""
    if not voice.recall:
        return
    events = voice.recall(ended.condition).events
    courses = [event.course for event in events if isinstance(event, CourseSet)]
    for old in events:
        if not isinstance(old, ConditionBegan) or old.who != ended.who:
            continue
        if courses:  # then it no longer has the modifier that it was given
            text = condition_text(attrs.evolve(old, modifier=0), with_its_end=True)
            was = words.annotated(text, course_text(courses[0]))
        else:
            was = words.annotated(condition_text(old, with_its_end=True))
        yield Line(_("It replaces: {line}", line=words.marked(was, old.secret)), QUIET)


def _same_line(voice: Voice, kind: type[ConditionEvent], who: CharacterId) -> list[ConditionEvent]:
    """That character's events of that kind in the entry being answered, if it is a `condition`."""
    entry = voice.told
    if not entry or not isinstance(entry.request, Afflict):
        return []
    return [event for event in entry.events if isinstance(event, kind) and event.who == who]


def course_text(course: Course) -> str:
    told = N_("eases {often}") if course.eases else N_("worsens {often}, down to {worst}")
    return _(told, often=words.every(course.every), worst=words.signed(course.to))


@answers
def condition_shifted(voice: Voice, event: ConditionShifted) -> Line | None:
    """Show a condition's new modifier.

    Of the changes that one line brings, only the last is said.
    """
    if event.is_at_its_worst:
        return Line(_("{what}. You decide what follows.", what=at_its_worst(voice, event)), ALERT)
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
    return Line(_("{name} is dying, until `stabilise`.", name=voice.name(event.who)), ALERT)


@answers
def still_dying(voice: Voice, event: StillDying) -> Line:
    return Line(
        _("{name} is still dying: `stabilise` or `kill`.", name=voice.name(event.who)), ALERT
    )


@answers
def as_it_is_told(
    voice: Voice, event: WoundHealed | ConditionEnded | Stabilised | Died
) -> Line | None:
    """Answer these events with the sentence that the recap has for them."""
    if _same_line(voice, ConditionBegan, event.who):  # it has not ended, but is replaced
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


@panel("list", "troubles", tone=ALERT, as_one=True)
def wounds(voice: Voice, character: Character) -> Iterator[Item]:
    """Each wound, the serious first.

    Of those of one severity and secrecy, only the first has a short form, which counts them all.
    """
    if not character.wounds:
        return
    for severity, secret in product(reversed(SEVERITIES), (False, True)):
        alike = [wound for wound in character.wounds_of(severity) if wound.secret == secret]
        if not alike:
            continue
        descriptions = dict.fromkeys(wound.text for wound in alike)
        summary = words.annotated(wound_count(severity, len(alike)), *descriptions)
        first, *others = alike
        yield _wound_item(voice, character, first, brief=summary)
        for wound in others:
            yield _wound_item(voice, character, wound, brief="")


def _wound_item(voice: Voice, character: Character, wound: Wound, brief: str) -> Item:
    """One wound, with a button to cure it and, if it can be, one to treat it."""
    if wound.heals_at is None:
        text = wound_text(voice, wound.severity, wound.text)
    else:
        text = _healing_text(voice, wound.text, wound.heals_at)
    detail = text
    acts = [Act(Draft.of("cure", who=character.name, ill=keyword_value(wound.severity)))]
    if wound.severity == "light" and wound.heals_at is None:
        detail = _("{wound}, untreated", wound=text)
        acts.append(Act(Draft.of("treat", who=character.name)))
    return Item(
        wound.text,
        {"severity": wound.severity, "text": wound.text, "treated": wound.heals_at is not None},
        text=text,
        secret=wound.secret,
        rank=character.wounds.index(wound),
        brief=brief,
        detail=words.capital(detail),
        acts=tuple(acts),
    )


@panel("keys", is_minor=True)
def wound_counts(voice: Voice, character: Character) -> Iterator[Item]:
    for severity in SEVERITIES:
        key = f"{severity}_wounds"
        count = len(character.wounds_of(severity))
        yield Item(key, count, label=voice.term(key), text=str(count))


@panel(None, "notes", is_minor=True)
def to_treat(voice: Voice, character: Character) -> Iterator[Item]:
    if untreated := sum(wound.heals_at is None for wound in character.wounds_of("light")):
        yield Item("count", brief=_("{n} to treat", n=untreated))


@panel("list", "troubles", tone=ALERT, as_one=True)
def conditions(voice: Voice, character: Character) -> Iterator[Item]:
    for condition in character.conditions:
        course = course_text(condition.course) if condition.course else ""
        whole = words.annotated(condition_text(condition, with_its_end=True), course)
        yield Item(
            key=condition.name,
            value=condition.name,
            label=_("conditions"),
            text=whole,
            brief=condition_text(condition),
            detail=whole,
            secret=condition.secret,
            acts=(Act(Draft.of("cure", who=character.name, ill=condition.name)),),
        )


@panel("map", is_minor=True)
def modifiers(voice: Voice, character: Character) -> Iterator[Item]:
    """Each condition's modifier, by name. A secret one adds to a public one of the same name."""
    for name in dict.fromkeys(condition.name for condition in character.conditions):
        total = sum(c.modifier for c in character.conditions if c.name == name)
        yield Item(name, total, label=name, text=words.signed(total))
