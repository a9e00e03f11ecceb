"""Wounds and conditions, in words."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from events.base import CharacterEvent, Event
from events.wounds import (
    ConditionBegan,
    ConditionEnded,
    ConditionHandedOn,
    Died,
    FellDying,
    Severity,
    Stabilised,
    StillDying,
    Wounded,
    WoundHealed,
    WoundTreated,
)
from replay.spelling import bare
from replay.state import Character, State
from replay.wounds import Condition, Wound
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.wounds.rules import SEVERITIES, WHOLE_FIGHT, Against
from tracker.features.wounds.telling import Death, Mended, Relieved, Saved
from tracker.i18n import N_, _, ngettext
from tracker.keywords import spelled
from tracker.views.crowds import crowd_of
from tracker.views.facts import Fact
from tracker.views.screen import ALERT, BAD, GOOD, QUIET, Line
from tracker.views.wording import (
    FOUND_AS,
    FOUND_BY,
    Json,
    Value,
    Values,
    answered_with_others,
    answers,
    character_json,
    character_values,
    goes_without_saying,
    if_any,
    on_card,
    on_sheet,
    recalled_in_answer,
    status_notes,
)
from tracker.voice import Voice, add_terms

add_terms(
    light=N_("light wound"), serious=N_("serious wound"),
    light_wounds=N_("light wounds"), serious_wounds=N_("serious wounds"),
)  # fmt: skip
answered_with_others(ConditionHandedOn)
FOUND_AS[Wounded] = "wound"
FOUND_BY[Died] = "death dead died killed mort morte"
objections({
    Against.NO_ROUNDS: (
        N_("There is no fight, so no round would end it."), N_("`fight` and some names starts one.")
    ),
    Against.NO_SUCH_WOUND: (
        N_("{name}: no wound or condition called “{text}”."), N_("`status {name}` lists them.")
    ),
})  # fmt: skip


def wound_count(severity: Severity, count: int) -> str:
    if severity == "light":
        return ngettext("{n} light wound", "{n} light wounds", count)
    return ngettext("{n} serious wound", "{n} serious wounds", count)


def condition_text(condition: Condition | ConditionBegan, with_its_end: bool = False) -> str:
    """limp −1 physical, until day 2, 08:00"""
    modifier = words.signed(condition.modifier) if condition.modifier else ""
    text = " ".join(
        filter(None, (condition.name, modifier, condition.nature and spelled(condition.nature)))
    )
    if with_its_end and condition.ends_at is not None:
        return _("{condition}, until {when}", condition=text, when=words.when(condition.ends_at))
    if with_its_end and (condition.last_round or 0) > WHOLE_FIGHT:
        return _("{condition}, for the fight", condition=text)
    if with_its_end and condition.last_round:
        return _("{condition}, until round {n}", condition=text, n=condition.last_round)
    return (
        _("{condition}, for the scene", condition=text)
        if with_its_end and condition.for_the_scene
        else text
    )


def wound_text(voice: Voice, severity: str, text: str) -> str:
    return words.annotated(voice.term(severity), text)


def _healing_text(voice: Voice, text: str, heals_at: int) -> str:
    wound = wound_text(voice, "light", text)
    return _("{wound}, gone by {when}", wound=wound, when=words.when(heals_at))


@answers(Wounded)
def wounded(voice: Voice, event: Wounded) -> Line:
    return Line(
        words.labelled(voice.name(event.who), wound_text(voice, event.severity, event.text)), BAD
    )


@answers(WoundTreated)
def treated(voice: Voice, event: WoundTreated) -> Line:
    return Line(
        words.labelled(voice.name(event.who), _healing_text(voice, event.text, event.heals_at))
    )


@answers(ConditionBegan)
def condition_began(voice: Voice, event: ConditionBegan) -> Line:
    text = condition_text(event, with_its_end=True)
    return Line(words.labelled(voice.name(event.who), text))


@answers(FellDying)
def fell_dying(voice: Voice, event: FellDying) -> Line:
    return Line(_("{name} is dying, until `stabilise`.", name=voice.name(event.who)), ALERT)


@answers(StillDying)
def still_dying(voice: Voice, event: StillDying) -> Line:
    return Line(
        _("{name} is still dying: `stabilise` or `kill`.", name=voice.name(event.who)), ALERT
    )


@goes_without_saying(0)
def replaced_conditions(events: Sequence[Event]) -> Iterator[Event]:
    """One that is given again replaces itself, and has not ended."""
    begun = {(e.who, bare(e.name)) for e in events if isinstance(e, ConditionBegan)}
    ended = (event for event in events if isinstance(event, ConditionEnded)) if begun else ()
    return (event for event in ended if (event.who, bare(event.name)) in begun)


@recalled_in_answer(ConditionBegan)
def as_it_was(
    campaign: Campaign, voice: Voice, began: ConditionBegan, events: Sequence[Event]
) -> Iterator[Line]:
    """Whatever the new line leaves out, such as the modifier, is gone."""
    story = campaign.story
    for ended in (e for e in events if isinstance(e, ConditionEnded) and e.who == began.who):
        for old in story.entry(story.link_of(ended.condition)).events:
            if isinstance(old, ConditionBegan) and old.who == began.who:
                was = words.marked(condition_text(old, with_its_end=True), old.secret)
                yield Line(_("It replaces: {line}", line=was), QUIET)


@answers(WoundHealed, ConditionEnded, Stabilised, Died)
def as_it_is_told(voice: Voice, event: CharacterEvent) -> Line:
    match event:
        case WoundHealed(severity=severity, text=text):
            fact: Fact = Mended(event.who, severity, text)
        case ConditionEnded(name=name):
            fact = Relieved(event.who, name)
        case _:
            fact = Death(event.who) if isinstance(event, Died) else Saved(event.who)
    styles: dict[type[Event], str] = {Stabilised: GOOD, Died: BAD}
    text = fact.told(voice, crowd_of(voice, event.about))
    return Line(words.stop(text), styles.get(type(event), ""))


@on_card(10)
def ills(voice: Voice, character: Character) -> Iterator[str]:
    for severity in reversed(SEVERITIES) if character.wounds else ():
        for secret in (False, True):
            if wounds := [w for w in character.wounds_of(severity) if w.secret == secret]:
                texts = dict.fromkeys(wound.text for wound in wounds)
                yield words.marked(
                    words.annotated(wound_count(severity, len(wounds)), *texts), secret
                )
    for condition in character.conditions:
        yield words.marked(condition_text(condition), condition.secret)


@status_notes(20)
def ills_in_status(voice: Voice, character: Character) -> Iterator[str]:
    yield from (ill for source in on_card for ill in source(voice, character))
    if untreated := sum(wound.heals_at is None for wound in character.wounds_of("light")):
        yield _("{n} to treat", n=untreated)


def _wound_as_it_is(voice: Voice, wound: Wound) -> str:
    if wound.heals_at is not None:
        return _healing_text(voice, wound.text, wound.heals_at)
    return wound_text(voice, wound.severity, wound.text)


@on_sheet(30)
def ills_on_sheet(voice: Voice, character: Character) -> Iterator[Text]:
    for wound in character.wounds:
        text = _wound_as_it_is(voice, wound)
        if wound.severity == "light" and wound.heals_at is None:
            text = _("{wound}, untreated", wound=text)
        yield Text(words.marked(words.capital(text), wound.secret), ALERT)
    for c in character.conditions:
        yield Text(words.marked(condition_text(c, with_its_end=True), c.secret), ALERT)


@character_values(10)
def wound_values(voice: Voice, character: Character) -> Values:
    counts = {severity: len(character.wounds_of(severity)) for severity in SEVERITIES}
    conditions = words.clauses(
        words.marked(condition_text(c, with_its_end=True), c.secret) for c in character.conditions
    )
    wounds = words.clauses(
        words.marked(_wound_as_it_is(voice, w), w.secret) for w in character.wounds
    )
    return {
        **{
            key: Value(voice.term(f"{key}_wounds"), str(count), quiet=True, is_detail=True)
            for key, count in counts.items()
        },
        "wounds": if_any("", wounds),
        "conditions": if_any(_("conditions"), conditions),
    }


@character_json(30)
def wounds_json(state: State, character: Character) -> Json:
    counts = {f"{severity}_wounds": len(character.wounds_of(severity)) for severity in SEVERITIES}
    return {**counts, "conditions": [condition.name for condition in character.conditions]}
