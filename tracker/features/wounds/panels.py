"""Each character's wounds and conditions, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
The feature's answers use some of the same phrases.
"""

from collections.abc import Iterator
from itertools import product

from attrs import evolve

from events.wounds import (
    ConditionBegan,
    Course,
    Severity,
)
from replay.spelling import bare
from replay.state import Character
from replay.wounds import Condition, Wound
from tracker import words
from tracker.features.wounds.scales import SEVERITIES, WHOLE_FIGHT
from tracker.i18n import N_, _, ngettext
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft, keyword_value
from tracker.views.lines import ALERT
from tracker.views.panels import Item, panel
from tracker.voice import Voice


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


def healing_text(voice: Voice, text: str, heals_at: int) -> str:
    wound = wound_text(voice, "light", text)
    return _("{wound}, gone by {when}", wound=wound, when=words.when(heals_at))


def course_text(course: Course) -> str:
    told = N_("eases {often}") if course.eases else N_("worsens {often}, down to {worst}")
    return _(told, often=words.every(course.every), worst=words.signed(course.to))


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
        text = healing_text(voice, wound.text, wound.heals_at)
    detail = text
    acts = []
    if wound.severity == "light" and wound.heals_at is None:
        detail = _("{wound}, untreated", wound=text)
        treatment = Draft.of("treat", who=character.name, ill=wound.text)
        acts.append(Act(treatment))
    if ill := _name_to_cure(character, wound):
        cure = Draft.of("cure", who=character.name, ill=ill)
        acts.append(Act(evolve(cure, secret=wound.secret)))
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


def _name_to_cure(character: Character, wound: Wound) -> str:
    """What `cure` must be given to remove this wound, or one just like it: its text or severity.

    `cure` takes the oldest that fits. So this is empty if either would remove another wound.
    """
    as_secret = [each for each in character.wounds if each.secret == wound.secret]
    same_text = next(each for each in as_secret if bare(each.text) == bare(wound.text))
    if wound.text and same_text.severity == wound.severity:
        return wound.text
    same_severity = next(each for each in as_secret if each.severity == wound.severity)
    return keyword_value(wound.severity) if same_severity.text == wound.text else ""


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
        cure = Draft.of("cure", who=character.name, ill=condition.name)
        yield Item(
            key=condition.name,
            value=condition.name,
            label=_("conditions"),
            text=whole,
            brief=condition_text(condition),
            detail=whole,
            secret=condition.secret,
            acts=(Act(evolve(cure, secret=condition.secret)),),
        )


@panel("map", is_minor=True)
def modifiers(voice: Voice, character: Character) -> Iterator[Item]:
    """Each condition's modifier, by name. A secret one adds to a public one of the same name."""
    for name in dict.fromkeys(condition.name for condition in character.conditions):
        total = sum(c.modifier for c in character.conditions if c.name == name)
        yield Item(name, total, label=name, text=words.signed(total))
