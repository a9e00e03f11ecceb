"""Reading the `condition` command, as in `condition itz venom -1 worsens every 1h for 1d`.

A condition is a poison, an illness or the like. After its name, each part is optional: a modifier
to rolls, a nature (the one kind of roll that it weighs on), a course (how the modifier changes as
time passes) and a length. Each part may be typed in English or in French.

In a `@command`, `names` are its English and French words, and `tried` lists words that only get a
hint.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on. `bare`
strips case and accents.
"""

import re
from typing import cast, get_args

import attrs

from events.ruleset import Nature
from events.wounds import Course
from replay.spelling import bare
from replay.wounds import Condition
from tracker import limits, words
from tracker.features.wounds.conditions import WORST, Afflict, AfflictOnACourse
from tracker.features.wounds.scales import WHOLE_FIGHT
from tracker.i18n import N_, _
from tracker.language import amounts, marks, names, terms, times
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal

_DURING = r"(?:(?:for|during|pendant|durant|pour)\s+)?"


# `for 3 rounds` or `this round`. The count is group 1 if in figures, and group 2 if in words.
ROUNDS = re.compile(
    rf"{_DURING}(?:({amounts.SUM})\s*|({'|'.join(amounts.IN_WORDS)}|this|ce)\s+)"
    r"(?:rounds?|tours?|turns?)\b",
    re.I,
)


# `for the scene`, or `until the end of the scene`.
THE_SCENE = re.compile(
    rf"(?:until\s+the\s+end\s+of\s+|jusqu'[aà]\s+la\s+fin\s+de\s+|{_DURING})"
    r"(?:(?:the|this|a|la|cette|une|1)\s+)?sc[eè]ne\b",
    re.IGNORECASE,
)


# `for the fight`, or `until the fight ends`.
_THE_FIGHT = re.compile(
    r"(?:(?:until|for)\s+the\s+(?:(?:end|rest)\s+of\s+the\s+)?|jusqu'[aà]\s+la\s+fin\s+du\s+"
    r"|(?:pour|pendant)\s+(?:tout\s+)?le\s+|(?:for|pendant)\s+)(?:fight|combat)(?:\s+ends)?\b",
    re.IGNORECASE,
)


# `until round 4`.
_UNTIL_ROUND = re.compile(r"(?:until|jusqu'au)\s+(?:round|tour)\s+([0-9]{1,6})\b", re.IGNORECASE)


# `is no longer`, as in `Ana is no longer poisoned`.
_NO_LONGER = re.compile(r"(?:n'est\s+|ne\s+sont\s+)?plus\s|(?:is\s+)?(?:no\s+longer|not)\s", re.I)


NATURES: tuple[Nature, ...] = get_args(Nature)


COURSES = ("worsens", "eases", "steady")


@command(
    names="condition état",
    section="harm",
    summary=N_("Poison, illness, a reputation. Its modifier may worsen or ease by itself."),
    example=N_("condition itz venom -1 for 2h"),
    label=N_("Poison, illness…"),
    tried="is est",
)
def condition(reader: Reader) -> Afflict:
    """Read whom it is for and its name, then each optional part in turn."""
    who = names.joined(reader)
    if reader.sees(_NO_LONGER):
        raise Refusal(_("That would add a condition."), _("`cure` removes one."))
    request = Afflict(who, its_name(reader), modifier=0, minutes=None)
    # Refuse a name in which the GM has tried to say "secret", since the players would read it.
    marks.check_name(reader, request.name, marks.HIDDEN)
    request = _with_its_modifier(reader, request)
    # The course may come before the length, or after it.
    request = _with_its_course(reader, request)
    request = _with_its_length(reader, request)
    request = _with_its_course(reader, request)
    _check_stays_secret(reader, request)
    return request


def _with_its_modifier(reader: Reader, request: Afflict) -> Afflict:
    """Read `-1`, or `-1 on physical`, if it comes next.

    A line that gives a course and no modifier keeps the one that the condition has now.
    """
    if reader.peek() == "0":
        reader.word("")  # a 0 changes nothing, so it is only stepped over
        return request
    # A number with no sign is read as the modifier too, unless it is a length: `venom 3 rounds`.
    if amounts.at_sign(reader) or (reader.at_number and not _at_length(reader)):
        modifier = amounts.change(reader, _("a modifier"), limits.DICE)
        reader.filler("on en sur")
        nature = cast(Nature | None, reader.keyword(*NATURES))
        return attrs.evolve(request, modifier=modifier, nature=nature)
    if _at_course(reader):
        present_modifiers = {old.modifier for old in _replaced_by(reader, request)}
        if len(present_modifiers) == 1:  # all whom the line is for have the same one
            return attrs.evolve(request, modifier=present_modifiers.pop())
    return request


def its_name(reader: Reader) -> str:
    """Take the condition's name, which may be several words with no quotes."""
    return terms.new_words(reader, _("the condition's name"), lambda: _name_has_ended(reader))


def _replaced_by(reader: Reader, request: Afflict) -> list[Condition]:
    """The conditions of that name that they already have, and that this line would replace.

    A secret line leaves a public condition in place.
    """
    is_public = "secret" not in reader.prefixes
    replaced = []
    for who in request.who.ids:
        for old in reader.state.characters[who].conditions:
            if bare(old.name) == bare(request.name) and (old.secret or is_public):
                replaced.append(old)
    return replaced


def _check_stays_secret(reader: Reader, request: Afflict) -> None:
    """Refuse a public line about a secret condition, if either has a course.

    If Ana has a secret fever that worsens, `condition ana fever steady` would tell the players.
    """
    if "secret" in reader.prefixes or "force" in reader.prefixes:
        return
    replaced = _replaced_by(reader, request)
    if not replaced or not all(old.secret for old in replaced):
        return
    if isinstance(request, AfflictOnACourse) or any(old.course for old in replaced):
        raise Refusal(
            _("{name} is secret, and this line is not.", name=words.capital(replaced[0].name)),
            _("Begin with `secret`, or with `force` to tell the players."),
        )


def _with_its_course(reader: Reader, request: Afflict) -> Afflict:
    """Read `worsens every 1h to -3`, `eases every 1d` or `steady`, if it has no course yet."""
    if isinstance(request, AfflictOnACourse):
        return request
    how = reader.keyword(*COURSES)
    if not how:
        return request
    given = attrs.asdict(request, recurse=False)
    if how == "steady":
        return AfflictOnACourse(**given, course=None)
    every = times.period(reader)
    if not every:
        raise reader.wanted(_("`every` and a length of time"))
    if how == "eases":
        if not request.modifier:
            raise Refusal(_("With no modifier, nothing can ease."), _("Give one, such as -2."))
        return AfflictOnACourse(**given, course=Course(every, to=0, eases=True))
    worst = _worst(reader, start=request.modifier)
    return AfflictOnACourse(**given, course=Course(every, to=worst, eases=False))


def _worst(reader: Reader, start: int) -> int:
    """Read the `down to -3` of a condition that worsens, or return the default limit.

    A limit that is not below `start`, the modifier that it begins with, is refused.
    """
    worst = WORST
    if reader.filler("to down a jusqu'a until"):
        reader.filler("to")
        worst = reader.number(_("a modifier"), -limits.DICE, limits.DICE)
    if worst >= start:
        message = _(
            "It can't worsen from {start} to {end}.",
            start=words.signed(start),
            end=words.signed(worst),
        )
        # The example is well below where it starts.
        hint = _("End with a lower limit, such as `to {n}`.", n=min(WORST, start - 2))
        raise Refusal(message, hint)
    return worst


def _with_its_length(reader: Reader, request: Afflict) -> Afflict:
    """Read how long it lasts, if that comes next: the scene, the fight, some rounds or a time."""
    if reader.takes(THE_SCENE):
        return attrs.evolve(request, for_the_scene=True)
    if reader.takes(_THE_FIGHT):
        return attrs.evolve(request, rounds=WHOLE_FIGHT)  # more rounds than any fight has
    if last := reader.takes(_UNTIL_ROUND):
        now = reader.state.fight.round if reader.state.fight else 0
        last_round = reader.within(last[1], _("a number of rounds"), now + 1, now + limits.ROUNDS)
        return attrs.evolve(request, rounds=last_round - now)
    if rounds := reader.takes(ROUNDS):
        in_figures, in_words = rounds[1], rounds[2]
        count = in_figures or str(amounts.IN_WORDS.get(bare(in_words), 1))  # `this round` is 1
        return attrs.evolve(
            request,
            rounds=amounts.worked_out(reader, count, _("a number of rounds"), 1, limits.ROUNDS),
        )
    if _at_length(reader):
        return attrs.evolve(request, minutes=times.span(reader, shortest=1).length(reader.state))
    return request


def _at_length(reader: Reader) -> bool:
    """Does a length come next?"""
    is_in_rounds_or_scenes = any(map(reader.sees, (ROUNDS, THE_SCENE, _THE_FIGHT, _UNTIL_ROUND)))
    return (
        is_in_rounds_or_scenes or reader.bare_word in times.DURING.split() or times.at_time(reader)
    )


def _name_has_ended(reader: Reader) -> bool:
    """Does the line end here, or another part begin, such as `for 2h` or `worsens every 1h`?"""
    return (
        reader.done
        or _at_length(reader)
        or bool(reader.sees_keyword(*NATURES))
        or _at_course(reader)
    )


def _at_course(reader: Reader) -> bool:
    """Does `worsens` or `eases` come next, before its `every` or the end of the line?

    Otherwise the word is part of a name, as `steady` is in `steady hands`.
    """
    start = reader.at
    found = reader.keyword("worsens", "eases") and (reader.done or times.at_period(reader))
    reader.at = start
    return bool(found)
