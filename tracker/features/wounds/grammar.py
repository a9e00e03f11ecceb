"""Commands that wound, treat and kill."""

import re
from typing import get_args

import attrs

from events.ruleset import Nature
from events.wounds import Course, Severity
from replay.spelling import bare
from replay.wounds import Condition
from tracker import limits, words
from tracker.engine.objections import worded
from tracker.engine.request import Who
from tracker.features.gear import naming
from tracker.features.wounds.conditions import WORST, Afflict, AfflictOnACourse
from tracker.features.wounds.rules import (
    SEVERITIES,
    WHOLE_FIGHT,
    AgainstWounds,
    Cure,
    GiveWound,
    Kill,
    Stabilise,
    Treat,
)
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import amounts, marks, names, prose, terms, times
from tracker.language.expected import Expected
from tracker.language.reader import Reader, ambiguous
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import fitting

_TIMES = re.compile(r"[x×*]\s?([0-9]+)(?![\w.])|([0-9]+)\s?(?:[x×]|times|fois)(?!\w)", re.I)

_ARTICLE = re.compile(r"^(the |l[ae]s? |l['’]|s[ao]n? )", re.IGNORECASE)
_WITH = re.compile(r"(.*?)\b(?:with|avec)(?:\s+|$)", re.IGNORECASE)
_DURING = r"(?:(?:for|during|pendant|durant|pour)\s+)?"
_ROUNDS = re.compile(
    rf"{_DURING}(?:({amounts.SUM})\s*|({'|'.join(amounts.IN_WORDS)}|this|ce)\s+)"
    r"(?:rounds?|tours?|turns?)\b",
    re.I,
)
_THE_SCENE = re.compile(
    rf"(?:until\s+the\s+end\s+of\s+|jusqu'[aà]\s+la\s+fin\s+de\s+|{_DURING})"
    r"(?:(?:the|this|a|la|cette|une|1)\s+)?sc[eè]ne\b",
    re.IGNORECASE,
)
_THE_FIGHT = re.compile(
    r"(?:(?:until|for)\s+the\s+(?:(?:end|rest)\s+of\s+the\s+)?|jusqu'[aà]\s+la\s+fin\s+du\s+"
    r"|(?:pour|pendant)\s+(?:tout\s+)?le\s+|for\s+)(?:fight|combat)(?:\s+ends)?\b",
    re.IGNORECASE,
)
_UNTIL_ROUND = re.compile(r"(?:until|jusqu'au)\s+(?:round|tour)\s+([0-9]{1,6})\b", re.IGNORECASE)
_NO_LONGER = re.compile(r"(?:n'est\s+|ne\s+sont\s+)?plus\s|(?:is\s+)?(?:no\s+longer|not)\s", re.I)
NATURES: tuple[Nature, ...] = get_args(Nature)

keywords(
    physical="physique physiques", concentration="concentration", social="social sociale sociaux",
    wound="blessure", wounds="blessures", conditions="états",
    light="légère léger légères légers light_wounds", serious="grave graves serious_wounds",
)  # fmt: skip


def severity_of(reader: Reader) -> Severity:
    return "light" if reader.one_of(*SEVERITIES) == "light" else "serious"


@command(
    "wound blessure blesse", "harm", N_("wound WHO light|serious [x2] [TEXT]"),
    N_("Give a wound. It weighs on every roll until it is gone."), N_("wound itz light bite"),
    after_a_name="wound wounded blessure blessures blessée blessés blessées",
    tried="damage dmg hurt harm hit impact degat degats frappe touche subit",
)  # fmt: skip
def wound(reader: Reader) -> GiveWound:
    who, at_name = None, reader.bare_word in reader.roster.exact
    if reader.subject or at_name or not (reader.at_number or reader.sees_keyword(*SEVERITIES)):
        who = names.who(reader, until=lambda: reader.sees_keyword(*SEVERITIES))
    count = _times(reader) or (reader.number(*_wounds()) if reader.at_number else None)
    severity = severity_of(reader)
    start = reader.at
    if reader.keyword("wound", "wounds") and who and not (reader.done or reader.sees(_TIMES)):
        reader.at = start  # the text begins with that word
    count = count or _times(reader)
    who = who or names.before_text(reader)
    count = count or _times(reader) or 1
    marks.check_name(reader, text := prose.text(reader, after="harm"))
    return GiveWound(who, severity, text, count)


def _wounds() -> tuple[str, int, int]:
    return _("a number of wounds"), 1, limits.WOUNDS_AT_ONCE


def _times(reader: Reader) -> int | None:
    found = reader.takes(_TIMES)
    return reader.within(found[1] or found[2], *_wounds()) if found else None


@command(
    "treat panse", "harm", N_("treat ONE [TEXT] [with THING]"),
    N_("Start light wounds healing: all of them, or the one named."), N_("treat itz"),
    tried="heal soigne soin soins bandage bande traite",
)  # fmt: skip
def treat(reader: Reader) -> Treat:
    who = names.one(reader)
    whole = reader.text[reader.at :]
    using = None if fitting(whole, _ills(reader, who)) else reader.sees(_WITH)
    reader.sees_keyword("with")
    if not using:
        return Treat(who, _ill(reader, who))
    named = _the_one(
        reader, reader.text[slice(*using.span(1))].strip(' "“”«»,'), _ills(reader, who)
    )
    if named and named not in _ills(reader, who).values():
        raise Refusal(*worded(reader.voice, AgainstWounds.NO_SUCH_WOUND(who.ids[0], text=named)))
    reader.move_to(using.end())
    reader.filler("a an un une")
    return Treat(who, named, naming.thing(reader, naming.within_reach(reader.state, who.ids)))


@command(
    "cure guérit", "harm", N_("cure ONE light|serious|TEXT"),
    N_("Remove one wound or condition now."), N_("cure itz light"), also="guérir",
)  # fmt: skip
def cure(reader: Reader) -> Cure:
    who = names.one(reader)
    start = reader.at
    reader.keyword("wound")
    severity = severity_of(reader) if reader.sees_keyword(*SEVERITIES) else None
    reader.keyword("wound")
    if severity and reader.done:
        return Cure(who, severity, "")
    reader.move_to(start)
    return Cure(who, None, _ill(reader, who, _("a wound or a condition")))


def _ills(reader: Reader, who: Who) -> dict[str, str]:
    """The names of their wounds and conditions, each by its form with no quotes."""
    sheets = [reader.state.characters[id] for id in who.ids]
    ills = [wound.text for sheet in sheets for wound in sheet.wounds if wound.text]
    ills += [condition.name for sheet in sheets for condition in sheet.conditions]
    return {name.strip('"“”«» '): name for name in ills}


def _ill(reader: Reader, who: Who, what: str = "") -> str:
    """The whole name of one of their wounds or conditions, which may be typed cut short."""
    ills = _ills(reader, who)
    reader.expect("choice", ills.values)
    if fitting(reader.text[reader.at :].removeprefix(":"), ills) or not reader.has_colon:
        return _the_one(reader, prose.text(reader, what), ills)
    return _the_one(reader, reader.up_to_colon(what), ills)  # what follows the colon is a caption


def _the_one(reader: Reader, typed: str, ills: dict[str, str]) -> str:
    found = fitting(typed, ills) or fitting(_ARTICLE.sub("", typed), ills)
    fits = {bare(ills[name]): ills[name] for name in found}
    if len(fits) > 1:
        raise ambiguous(reader, typed, fits.values())
    return next(iter(fits.values()), typed)


@command(
    "stabilise stabilise stabilize", "harm", N_("stabilise WHO"), N_("They are no longer dying."),
    N_("stabilise itz"),
)  # fmt: skip
def stabilise(reader: Reader) -> Stabilise:
    return Stabilise(names.who(reader))


@command(
    "kill tue", "harm", N_("kill WHO"), N_("They die. Nothing else kills a character."),
    N_("kill pillard1"), after_a_name="dies die meurt meurent", tried="dead death mort morte",
)  # fmt: skip
def kill(reader: Reader) -> Kill:
    return Kill(names.who(reader))


COURSES = ("worsens", "eases", "steady")
keywords(
    worsens="empire s'aggrave worsening", eases="s'atténue diminue easing improves", steady="stable"
)


@command(
    "condition état", "harm",
    N_(
        "condition ONE NAME [±N [physical|concentration|social]] "
        "[worsens every TIME [to -N]|eases every TIME|steady] [for TIME|N rounds|scene]"
    ),
    N_("Poison, illness, a reputation. Its modifier may worsen or ease by itself."),
    N_("condition itz venom -1 for 2h"),
)  # fmt: skip
def condition(reader: Reader) -> Afflict:
    who, what = names.joined(reader), _("the condition's name")
    if reader.sees(_NO_LONGER):
        raise Refusal(_("That would add a condition."), _("`cure` removes one."))
    request = Afflict(who, terms.new_words(reader, what, lambda: _after_a_name(reader)), 0, None)
    marks.check_name(reader, request.name, marks.HIDDEN)
    if reader.peek() == "0":
        reader.word("")
    elif amounts.at_sign(reader) or (reader.at_number and not _at_length(reader)):
        modifier = amounts.change(reader, _("a modifier"), limits.DICE)
        reader.filler("on en sur")
        nature = reader.keyword(*NATURES)
        request = attrs.evolve(
            request, modifier=modifier, nature=next((n for n in NATURES if n == nature), None)
        )
    elif _at_course(reader) and len(now := {c.modifier for c in _had(reader, request)}) == 1:
        request = attrs.evolve(request, modifier=now.pop())
    request = _with_its_course(reader, _with_its_length(reader, _with_its_course(reader, request)))
    _check_stays_secret(reader, request)
    return request


def _had(reader: Reader, request: Afflict) -> list[Condition]:
    """What a line may replace: a secret one leaves a public condition in place."""
    sheets = (reader.state.characters[id] for id in request.who.ids)
    alike = (c for sheet in sheets for c in sheet.conditions if bare(c.name) == bare(request.name))
    return [c for c in alike if c.secret or "secret" not in reader.prefixes]


def _check_stays_secret(reader: Reader, request: Afflict) -> None:
    """Tending an illness that runs its course in secret must not tell the players of it."""
    had, has_course = _had(reader, request), isinstance(request, AfflictOnACourse)
    if {"secret", "force"} & {*reader.prefixes} or not all(c.secret for c in had):
        return
    if any(has_course or c.course for c in had):
        raise Refusal(
            _("{name} is secret, and this line is not.", name=words.capital(had[0].name)),
            _("Begin with `secret`, or with `force` to tell the players."),
        )


def _with_its_course(reader: Reader, request: Afflict) -> Afflict:
    """It may come before or after the condition's length."""
    if isinstance(request, AfflictOnACourse) or not (how := reader.keyword(*COURSES)):
        return request
    given = attrs.asdict(request, recurse=False)
    if how == "steady":
        return AfflictOnACourse(**given, course=None)
    if not (every := times.period(reader)):
        asked = Expected("time", _("How often?"), lead=_("every"))
        raise reader.wanted(_("`every` and a length of time"), asked)
    if how == "eases":
        if not request.modifier:
            raise Refusal(_("With no modifier, nothing can ease."), _("Give one, such as -2."))
        return AfflictOnACourse(**given, course=Course(every, 0, eases=True))
    has_limit = reader.filler("to down a jusqu'a until") and (reader.filler("to") or True)
    to = reader.number(_("a modifier"), -limits.DICE, limits.DICE) if has_limit else WORST
    if to >= request.modifier:
        message = _(
            "It can't worsen from {start} to {end}.",
            start=words.signed(request.modifier),
            end=words.signed(to),
        )
        raise Refusal(
            message,
            _("End with a lower limit, such as `to {n}`.", n=min(WORST, request.modifier - 2)),
        )
    return AfflictOnACourse(**given, course=Course(every, to, eases=False))


def _with_its_length(reader: Reader, request: Afflict) -> Afflict:
    if reader.takes(_THE_SCENE):
        return attrs.evolve(request, for_the_scene=True)
    if reader.takes(_THE_FIGHT):
        return attrs.evolve(request, rounds=WHOLE_FIGHT)
    if last := reader.takes(_UNTIL_ROUND):
        now = reader.state.fight.round if reader.state.fight else 0
        return attrs.evolve(
            request,
            rounds=reader.within(last[1], _("a number of rounds"), now + 1, now + limits.ROUNDS)
            - now,
        )
    if rounds := reader.takes(_ROUNDS):
        count = rounds[1] or str(amounts.IN_WORDS.get(bare(rounds[2]), 1))
        return attrs.evolve(
            request,
            rounds=amounts.worked_out(reader, count, _("a number of rounds"), 1, limits.ROUNDS),
        )
    if _at_length(reader):
        return attrs.evolve(request, minutes=times.span(reader, shortest=1).length(reader.state))
    return request


def _at_length(reader: Reader) -> bool:
    is_in_play = any(map(reader.sees, (_ROUNDS, _THE_SCENE, _THE_FIGHT, _UNTIL_ROUND)))
    return is_in_play or reader.bare_word in times.DURING.split() or times.at_time(reader)


def _after_a_name(reader: Reader) -> bool:
    return (
        reader.done
        or _at_length(reader)
        or bool(reader.sees_keyword(*NATURES))
        or _at_course(reader)
    )


def _at_course(reader: Reader) -> bool:
    """Only with its `every`: `steady hands` is a name."""
    start = reader.at
    found = reader.keyword("worsens", "eases") and (reader.done or times.at_period(reader))
    reader.at = start
    return bool(found)
