"""Commands that wound, treat and kill.

Each `@command` gives the command's English and French names, its section of `help`, and a summary.
Its function reads the rest of the typed line, and returns what is asked for. An ill is a wound or a
condition.

In a `@command`, `also` gives more spellings, `after_a_name` gives the forms that may follow a name,
and `tried` lists words that only get a hint.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`reader.expect` notes what completion may offer. `roster.exact` holds the whole names of characters
and groups. `bare` strips case and accents, and `fitting` lists the names that a word may be short
for.
"""

import re

from events.wounds import Severity
from replay.spelling import bare
from tracker import limits
from tracker.engine.objections import worded
from tracker.engine.request import Who
from tracker.features.gear import naming
from tracker.features.wounds.rules import AgainstWounds, Cure, GiveWound, Kill, Stabilise, Treat
from tracker.features.wounds.scales import SEVERITIES
from tracker.i18n import N_, _
from tracker.language import marks, names, prose
from tracker.language.reader import Reader, ambiguous
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import fitting

# `x2`, `2x` or `2 times`.
_TIMES = re.compile(r"[x×*]\s?([0-9]+)(?![\w.])|([0-9]+)\s?(?:[x×]|times|fois)(?!\w)", re.I)

_ARTICLE = re.compile(r"^(the |l[ae]s? |l['’]|s[ao]n? )", re.IGNORECASE)  # as in `the bite`
# `the bite with `, where group 1 is all that comes before the last word.
_WITH = re.compile(r"(.*?)\b(?:with|avec)(?:\s+|$)", re.IGNORECASE)


def severity_of(reader: Reader) -> Severity:
    return "light" if reader.one_of(*SEVERITIES) == "light" else "serious"


@command(
    names="wound blessure blesse",
    section="harm",
    summary=N_("Give a wound. It weighs on every roll until it is gone."),
    example=N_("wound itz light bite"),
    after_a_name="wound wounded blessure blessures blessée blessés blessées",
    tried="damage dmg hurt harm hit impact degat degats frappe touche subit",
)
def wound(reader: Reader) -> GiveWound:
    """Read `wound itz light bite`.

    The names may also follow the severity, and a count may come at several places, as in
    `wound 2 serious wounds itz` or `wound itz light x2`.
    """
    who = None
    if _names_come_first(reader):
        who = names.who(reader, until=lambda: reader.sees_keyword(*SEVERITIES))
    count = _times(reader)
    if not count and reader.at_number:
        count = reader.number(_("a number of wounds"), 1, limits.WOUNDS_AT_ONCE)
    severity = severity_of(reader)
    _pass_the_word_wound(reader, has_names=bool(who))
    # The count may come after the severity, or after the names: `wound light x2 itz`.
    count = count or _times(reader)
    who = who or names.before_text(reader)
    count = count or _times(reader) or 1
    text = prose.text(reader, after="harm")
    # Refuse a description such as `secret poison`, which would hide nothing from the players.
    marks.check_name(reader, text)
    return GiveWound(who, severity, text, count)


def _names_come_first(reader: Reader) -> bool:
    """Does the line say who is wounded before it says how badly?"""
    # `reader.subject` is a name that came before the command, as in `itz wounded light`.
    if reader.subject or reader.bare_word in reader.roster.exact:
        return True
    return not (reader.at_number or reader.sees_keyword(*SEVERITIES))


def _pass_the_word_wound(reader: Reader, has_names: bool) -> None:
    """Take the second word of `light wound`, unless the description begins with it.

    In `wound itz light wound of an arrow`, it stays for the description.
    """
    start = reader.at
    if not reader.keyword("wound", "wounds"):
        return
    begins_the_description = has_names and not reader.done and not reader.sees(_TIMES)
    if begins_the_description:
        reader.at = start


def _times(reader: Reader) -> int | None:
    """Take a count such as `x2`, if one comes next."""
    found = reader.takes(_TIMES)
    if not found:
        return None
    return reader.within(found[1] or found[2], _("a number of wounds"), 1, limits.WOUNDS_AT_ONCE)


@command(
    names="treat panse",
    section="harm",
    summary=N_("Start light wounds healing: all of them, or the one named."),
    example=N_("treat itz"),
    tried="heal soigne soin soins bandage bande traite",
    label=N_("Bandage"),
)
def treat(reader: Reader) -> Treat:
    """Read `treat itz`, `treat itz bite` or `treat itz bite with a bandage`."""
    who = names.one(reader)
    if quoted := _quoted_ill(reader, who):
        using = _thing_used_up(reader, who) if reader.keyword("with") else ""
        return Treat(who, quoted, using)
    ills = _ills(reader, who)
    # An ill's name may itself hold `with`, as in `cut with a knife`. It is then not split there.
    is_all_a_name = fitting(reader.text[reader.at :], ills)
    up_to_with = None if is_all_a_name else reader.sees(_WITH)
    reader.sees_keyword("with")  # only so that completion offers it
    if not up_to_with:
        return Treat(who, _ill(reader, who))
    typed = reader.text[up_to_with.start(1) : up_to_with.end(1)].strip(' "“”«»,')
    named = _whole_name_of_ill(reader, typed, ills)
    if named and named not in ills.values():
        raise Refusal(*worded(reader.voice, AgainstWounds.NO_SUCH_WOUND(who.ids[0], text=named)))
    reader.move_to(up_to_with.end())
    return Treat(who, named, using=_thing_used_up(reader, who))


def _thing_used_up(reader: Reader, who: Who) -> str:
    """Take the name of the thing that a treatment uses up."""
    reader.filler("a an un une")
    return naming.thing(reader, naming.within_reach(reader.state, who.ids))


def _quoted_ill(reader: Reader, who: Who) -> str:
    """Take a wound's or a condition's name if it is in quotes, or else return ""."""
    if not reader.at_quote:
        return ""
    start = reader.at
    ills = _ills(reader, who)
    typed = reader.word(_("a wound or a condition"))
    if typed in ills.values() and (reader.done or reader.sees_keyword("with")):
        return typed
    if reader.done:
        return _whole_name_of_ill(reader, typed, ills)
    reader.at = start  # more follows the quotes, so they were not round the whole name
    return ""


@command(
    names="cure guérit",
    section="harm",
    summary=N_("Remove one wound or condition now."),
    example=N_("cure itz light"),
    also="guérir",
    tried="recover gueri",
    infinitive="Guérir",
)
def cure(reader: Reader) -> Cure:
    """Read `cure itz venom`, which names an ill, or `cure itz light`, which gives a severity."""
    who = names.one(reader)
    if quoted := _quoted_ill(reader, who):
        return Cure(who, severity=None, text=quoted)
    start = reader.at
    reader.keyword("wound")  # French has it before the severity, and English after
    severity = severity_of(reader) if reader.sees_keyword(*SEVERITIES) else None
    reader.keyword("wound")
    if severity and reader.done:
        return Cure(who, severity, text="")
    reader.move_to(start)  # more follows, as in `cure itz light burn`, so it is all an ill's name
    return Cure(who, severity=None, text=_ill(reader, who, _("a wound or a condition")))


def _ills(reader: Reader, who: Who) -> dict[str, str]:
    """The names of their wounds and conditions, each by its form with no quotes."""
    sheets = [reader.state.characters[id] for id in who.ids]
    ills = [wound.text for sheet in sheets for wound in sheet.wounds if wound.text]
    ills += [condition.name for sheet in sheets for condition in sheet.conditions]
    return {name.strip('"“”«» '): name for name in ills}


def _ill(reader: Reader, who: Who, what: str = "") -> str:
    """Take the name of one of their ills, which may be cut short, and return it whole.

    If `what` is given, a name is needed, and `what` describes it in the refusal.
    """
    ills = _ills(reader, who)
    reader.expect(ills.values)
    rest_fits_an_ill = fitting(reader.text[reader.at :].removeprefix(":"), ills)
    if reader.has_colon and not rest_fits_an_ill:
        typed = reader.up_to_colon(what)  # in `cure itz bite: a potion`, a caption follows the name
    else:
        typed = prose.text(reader, what)  # all the rest is the name, even if it holds a colon
    return _whole_name_of_ill(reader, typed, ills)


def _whole_name_of_ill(reader: Reader, typed: str, ills: dict[str, str]) -> str:
    """The one ill that `typed` stands for, or `typed` itself if none does. Several are refused."""
    found = fitting(typed, ills) or fitting(_ARTICLE.sub("", typed), ills)
    fits = {bare(ills[name]): ills[name] for name in found}
    if len(fits) > 1:
        raise ambiguous(reader, typed, fits.values())
    return next(iter(fits.values()), typed)


@command(
    names="stabilise stabilise stabilize",
    section="harm",
    summary=N_("They are no longer dying."),
    example=N_("stabilise itz"),
    infinitive="Stabiliser",
)
def stabilise(reader: Reader) -> Stabilise:
    return Stabilise(names.who(reader))


@command(
    names="kill tue",
    section="harm",
    summary=N_("They die. Nothing else kills a character."),
    example=N_("kill pillard1"),
    after_a_name="dies die meurt meurent",
    tried="dead death mort morte",
    label=N_("Dies"),
)
def kill(reader: Reader) -> Kill:
    return Kill(names.who(reader))
