"""The panels of each character's wounds and conditions, then the phrases that word them.

A wound is light or serious. Once treated, a light one has a time at which it heals. A condition is
a poison, an illness or the like, with a modifier to rolls. Its nature is the one kind of roll that
it weighs on, and its course is how its modifier worsens or eases with time.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. In JSON, "map" and "list" go under the function's name, and "keys" gives each item its own
key. An item's `brief` is its short form, shown at the panel's `place`, its `detail` is its line on
a sheet, and its `acts` are its buttons. A correction reports the items that it changed: those of an
`is_minor` panel only if nothing else changed, and those of an `as_one` panel all together.

A `Voice` is the campaign's state, with the way to name its characters. `bare` strips case and
accents.
"""

from collections.abc import Iterator
from itertools import product

from attrs import evolve

from events.wounds import ConditionBegan, Course, Severity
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


@panel(json="list", place="troubles", tone=ALERT, as_one=True)
def wounds(voice: Voice, character: Character) -> Iterator[Item]:
    """List each wound, the serious first.

    Wounds of one severity share a `brief`, which the first of them carries: "2 light wounds (bite,
    cut)". Secret wounds are counted apart from public ones.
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
    """Describe one wound, with a button to treat it and one to cure it, where those would work."""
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
    if name := _name_to_cure(character, wound):
        cure = Draft.of("cure", who=character.name, ill=name)
        acts.append(Act(evolve(cure, secret=wound.secret)))
    return Item(
        key=wound.text,
        value={
            "severity": wound.severity,
            "text": wound.text,
            "treated": wound.heals_at is not None,
        },
        text=text,
        secret=wound.secret,
        rank=character.wounds.index(wound),
        brief=brief,
        detail=words.capital(detail),
        acts=tuple(acts),
    )


def _name_to_cure(character: Character, wound: Wound) -> str:
    """Return what to give `cure` so that it removes this wound, or "" if nothing would.

    `cure` takes a description (`cure ana bite`) or a severity (`cure ana light`), and removes the
    oldest wound that fits. So each will do only if that oldest wound is just like this one. A
    secret line looks among the secret wounds first, and a public one among the public.
    """
    candidates = [each for each in character.wounds if each.secret == wound.secret]
    oldest_with_its_text = next(each for each in candidates if bare(each.text) == bare(wound.text))
    if wound.text and oldest_with_its_text.severity == wound.severity:
        return wound.text
    oldest_of_its_severity = next(each for each in candidates if each.severity == wound.severity)
    return keyword_value(wound.severity) if oldest_of_its_severity.text == wound.text else ""


@panel(json="keys", is_minor=True)
def wound_counts(voice: Voice, character: Character) -> Iterator[Item]:
    """Count their wounds of each severity."""
    for severity in SEVERITIES:
        key = f"{severity}_wounds"
        count = len(character.wounds_of(severity))
        yield Item(key=key, value=count, label=voice.term(key), text=str(count))


@panel(json=None, place="notes", is_minor=True)
def to_treat(voice: Voice, character: Character) -> Iterator[Item]:
    """Count their light wounds that are not yet treated, if there are any."""
    if untreated := sum(wound.heals_at is None for wound in character.wounds_of("light")):
        yield Item(key="count", brief=_("{n} to treat", n=untreated))


@panel(json="list", place="troubles", tone=ALERT, as_one=True)
def conditions(voice: Voice, character: Character) -> Iterator[Item]:
    """List each condition, with its end, its course and a button to cure it."""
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


@panel(json="map", is_minor=True)
def modifiers(voice: Voice, character: Character) -> Iterator[Item]:
    """Each condition's modifier, by name. A secret one adds to a public one of the same name."""
    for name in dict.fromkeys(condition.name for condition in character.conditions):
        total = sum(c.modifier for c in character.conditions if c.name == name)
        yield Item(key=name, value=total, label=name, text=words.signed(total))


def wound_count(severity: Severity, count: int) -> str:
    """Word a number of wounds: "2 light wounds"."""
    if severity == "light":
        return ngettext("{n} light wound", "{n} light wounds", count)
    return ngettext("{n} serious wound", "{n} serious wounds", count)


def wound_text(voice: Voice, severity: str, text: str) -> str:
    """Word one wound with its description: "light wound (bite)"."""
    return words.annotated(voice.term(severity), text)


def healing_text(voice: Voice, text: str, heals_at: int) -> str:
    """Word a treated wound: "light wound (bite), gone by day 3, 08:00"."""
    wound = wound_text(voice, "light", text)
    return _("{wound}, gone by {when}", wound=wound, when=words.when(heals_at))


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
    # "For the fight" is stored as the round it began in plus WHOLE_FIGHT, a huge number.
    if condition.last_round and condition.last_round > WHOLE_FIGHT:
        return _("{condition}, for the fight", condition=text)
    if condition.last_round:
        return _("{condition}, until round {n}", condition=text, n=condition.last_round)
    if condition.for_the_scene:
        return _("{condition}, for the scene", condition=text)
    return text


def course_text(course: Course) -> str:
    """Word a course: "worsens every 1h, down to −3"."""
    told = N_("eases {often}") if course.eases else N_("worsens {often}, down to {worst}")
    return _(told, often=words.every(course.every), worst=words.signed(course.to))
