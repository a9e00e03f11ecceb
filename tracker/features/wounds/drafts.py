"""The fields of `wound`, `treat`, `cure`, `stabilise`, `kill` and `condition`.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it. An ill is a wound or a
condition.

A `Voice` is the campaign's state, with the way to name its characters. `crowd` gives the two fields
of `all except Ana`, and `called` their values. `fitting` lists the names that a word may be short
for.
"""

import re
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from events.base import DAY, HOUR
from replay.state import Character
from tracker import words
from tracker.features.gear.drafts import THE_STOCK, held_by
from tracker.features.gear.kinds import ThingName
from tracker.features.wounds import condition_grammar
from tracker.features.wounds.conditions import Afflict, AfflictOnACourse
from tracker.features.wounds.rules import Cure, GiveWound, Kill, Stabilise, Treat
from tracker.features.wounds.scales import SEVERITIES, WHOLE_FIGHT
from tracker.i18n import N_, _, ngettext
from tracker.keywords import spelled
from tracker.language import terms, times
from tracker.language.drafts.before_words import JoinedNames, OneName, how_many, one_of_a_crowd
from tracker.language.drafts.draft import ALL, Draft, Value, keyword_value
from tracker.language.drafts.fields import Field, called, caption, crowd, declares, opens
from tracker.language.drafts.kinds import (
    CHANGE,
    LENGTH,
    NUMBER,
    Characters,
    Choice,
    Kind,
    Name,
    Option,
    Typed,
    Words,
)
from tracker.language.reader import Reader, typeable
from tracker.language.registry import COMMANDS
from tracker.text import fitting
from tracker.voice import Voice

# Each severity by its value in a field, such as `*light`. The star tells it from a wound's name.
_BY_SEVERITY = {keyword_value(severity): severity for severity in SEVERITIES}
# `fight`, `the fight` or `le combat`.
_THE_FIGHT = re.compile(r"(?:(?:the|le)\s+)?(?:fight|combat)\b", re.IGNORECASE)


def _quoted(text: str) -> str:
    """That text in quotes, even if it is one word."""
    return f'"{text}"' if typeable(text) == text else typeable(text)


@frozen
class _Ill(Kind):
    """A wound or a condition, by its name; or any wound of one severity."""

    names: Sequence[str]
    severities: Sequence[str] = ()

    def options(self, voice: Voice) -> Sequence[Option]:
        options = [Option(name, name) for name in dict.fromkeys(self.names)]
        for severity in self.severities:
            options.append(Option(keyword_value(severity), words.capital(voice.spelled(severity))))
        return options

    def read(self, reader: Reader) -> Value:
        if severity := reader.keyword(*self.severities):
            return (keyword_value(severity),)
        unknown = N_("Nothing is called “{typed}”.")
        return (terms.pick(reader, _("a wound or a condition"), self.names, unknown),)

    def write(self, voice: Voice, value: Value) -> str:
        [name] = value
        return voice.spelled(_BY_SEVERITY[name]) if name in _BY_SEVERITY else _quoted(name)


@frozen
class _Caption(Words):
    """The caption of `treat`: the GM's words after the colon.

    A caption such as `bit` is quoted, or it would be read as the start of the wound `bite`.
    """

    ills: Sequence[str]

    def write(self, voice: Voice, value: Value) -> str:
        [text] = value
        return f": {_quoted(text)}" if fitting(text, self.ills) else super().write(voice, value)


class _ConditionName(Name):
    may_go_on = True  # a reply such as `venom -1` fills the next field too

    def read(self, reader: Reader) -> Value:
        return (condition_grammar.its_name(reader),)


def _how_long(reader: Reader) -> None:
    """Take a condition's length: the fight, the scene, some rounds, or else a time."""
    not_by_the_clock = (_THE_FIGHT, condition_grammar.THE_SCENE, condition_grammar.ROUNDS)
    if not any(map(reader.takes, not_by_the_clock)):
        times.length(reader, shortest=1)


def _rounds(count: int) -> str:
    """A length in rounds, as it is typed: `3 rounds`, or `fight` for the whole of one."""
    if count == WHOLE_FIGHT:  # the huge number that stands for a whole fight
        return COMMANDS["fight"].spelled
    return ngettext("{n} round", "{n} rounds", count)


def _usual_lengths() -> list[str]:
    lengths = map(words.duration, (HOUR, 8 * HOUR, DAY, 3 * DAY))
    return [*map(_rounds, (1, 3, WHOLE_FIGHT)), spelled("scene"), *lengths]


_LASTING = Typed(shown_as=N_("TIME|N rounds|scene"), takes=_how_long, usual=_usual_lengths)
_WORST = evolve(NUMBER, shown_as="-N", usual=lambda: ("-2", "-3", "-4", "-5", "-6"))


def _patients(voice: Voice, draft: Draft) -> list[Character]:
    """Those whom the draft is for: one character, a group's members, or the whole party."""
    state = voice.state
    who = draft.one("who")
    ids = [each.id for each in state.party] if who == ALL else state.members_of(who)
    return [each for each in state.characters.values() if each.id in ids or each.name == who]


def _ills(patients: Sequence[Character]) -> list[str]:
    """The names of their wounds and conditions."""
    names = [wound.text for each in patients for wound in each.wounds if wound.text]
    return names + [condition.name for each in patients for condition in each.conditions]


def _untreated(character: Character) -> list[str]:
    """The description of each light wound that is not yet healing. It may be empty."""
    return [wound.text for wound in character.wounds_of("light") if wound.heals_at is None]


def _anywhere(reader: Reader) -> bool:
    """For a field that is looked for at any point of a typed line."""
    return True


@declares("wound")
def wound(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from crowd(draft)
    yield Field("severity", _("How bad?"), Choice(SEVERITIES), comes_next=_anywhere)
    yield how_many()  # the `x3` of a line that gives three wounds
    yield Field("text", _("Description"), Words(), need="optional")


@declares("treat")
def treat(voice: Voice, draft: Draft) -> Iterator[Field]:
    patients = _patients(voice, draft)
    yield from one_of_a_crowd(draft, OneName(lambda each: bool(_untreated(each))))
    names = [name for each in patients for name in _untreated(each) if name]
    yield Field("ill", _("Only this wound"), _Ill(names), need="optional", placeholder=_("TEXT"))
    held = ThingName(held_by(voice, (*draft.every("who"), THE_STOCK)), are_held=True)
    yield Field("using", _("What it uses up"), held, need="optional", lead=spelled("with"))
    yield evolve(caption(), kind=_Caption(_ills(patients)))


@declares("cure")
def cure(voice: Voice, draft: Draft) -> Iterator[Field]:
    patients = _patients(voice, draft)
    yield from one_of_a_crowd(draft, OneName(lambda each: bool(each.wounds or each.conditions)))
    severities = [s for s in SEVERITIES if any(each.wounds_of(s) for each in patients)]
    shown_as = "|".join([*map(spelled, SEVERITIES), _("TEXT")])
    yield Field("ill", _("Which one?"), _Ill(_ills(patients), severities), placeholder=shown_as)


@declares("stabilise")
def stabilise(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Offer the dying and the dead or, if nobody is dying, anyone.

    The dead are offered because `force stabilise` brings them back.
    """
    if any(each.dying for each in voice.state.characters.values()):
        return crowd(draft, kind=Characters(lambda each: each.dying or each.dead))
    return crowd(draft)


@declares("kill")
def kill(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from crowd(draft, kind=Characters(lambda each: not each.dead))
    yield _cause()


def _cause() -> Field:
    """The caption of something that befalls a character, and so is not "for" anything."""
    return evolve(caption(), short_label=_("Cause"))


@declares("condition")
def condition(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Who, a name and a modifier; then its course (how it changes with time) and a length."""
    course = draft.one("course")
    cast = voice.state.characters.values()
    known = dict.fromkeys(had.name for each in cast for had in each.conditions)
    yield from crowd(draft, kind=JoinedNames())
    yield Field("name", _("Name"), _ConditionName(list(known)))
    natures = Choice(condition_grammar.NATURES)
    yield Field(
        "modifier",
        _("Modifier"),
        CHANGE,
        # With no modifier before it, `steady` would be read as part of the condition's name.
        need="needed" if course == "steady" else "offered",
        note=_("A modifier has its sign, as in -1."),
        card_note="",
        placeholder=f"{_('±N')} [{natures.placeholder(voice)}]",
    )
    if draft.one("modifier"):
        yield Field("nature", _("Only on these rolls"), natures, need="optional")
    yield Field(
        "course",
        _("As time passes"),
        Choice(condition_grammar.COURSES),
        need="optional",
        placeholder=_("worsens every TIME [to -N]|eases every TIME|steady"),
    )
    if course == "worsens":
        yield Field("every", _("Worsens by 1 every"), LENGTH, lead=_("every"))
        yield Field("to", _("At worst"), _WORST, need="optional", lead=_("to"))
    if course == "eases":
        yield Field("every", _("Eases by 1 every"), LENGTH, lead=_("every"))
    yield Field("length", _("For how long?"), _LASTING, need="optional", lead=spelled("for"))
    yield _cause()


@opens
def open_wound(voice: Voice, request: GiveWound) -> Draft:
    count = None if request.count == 1 else request.count
    who = called(voice, request.who)
    return Draft.of("wound", **who, severity=request.severity, count=count, text=request.text)


@opens
def open_treatment(voice: Voice, request: Treat) -> Draft:
    who = called(voice, request.who)
    return Draft.of("treat", **who, ill=request.text, using=voice.supply(request.using))


@opens
def open_cure(voice: Voice, request: Cure) -> Draft:
    ill = keyword_value(request.severity) if request.severity else request.text
    return Draft.of("cure", **called(voice, request.who), ill=ill)


@opens
def open_stabilising(voice: Voice, request: Stabilise) -> Draft:
    return Draft.of("stabilise", **called(voice, request.who))


@opens
def open_death(voice: Voice, request: Kill) -> Draft:
    return Draft.of("kill", **called(voice, request.who))


def _length(request: Afflict) -> str:
    """The value of the length field, or "" for a condition with no end."""
    if request.for_the_scene:
        return spelled("scene")
    if request.rounds:
        return _rounds(request.rounds)
    return words.duration(request.minutes) if request.minutes else ""


def _course(request: Afflict) -> dict[str, str]:
    """The values of the fields that say how the condition changes with time."""
    if not isinstance(request, AfflictOnACourse):
        return {}
    if request.course is None:
        return {"course": "steady"}
    every = words.duration(request.course.every)
    if request.course.eases:
        return {"course": "eases", "every": every}
    return {"course": "worsens", "every": every, "to": str(request.course.to)}


@opens
def open_condition(voice: Voice, request: Afflict | AfflictOnACourse) -> Draft:
    course = _course(request)
    has_modifier = request.modifier or request.nature or course
    return Draft.of(
        "condition",
        **called(voice, request.who),
        name=request.name,
        modifier=f"{request.modifier:+}" if has_modifier else None,
        nature=request.nature,
        **course,
        length=_length(request),
    )
