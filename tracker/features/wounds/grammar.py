"""Commands that wound, treat and kill."""

import re

from events.wounds import Severity
from tracker import limits
from tracker.engine.request import Who
from tracker.features.wounds.rules import (
    SEVERITIES,
    Afflict,
    Cure,
    GiveWound,
    Kill,
    Stabilise,
    Treat,
)
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import amounts, names, prose, terms, times
from tracker.language.reader import Reader, ambiguous
from tracker.language.registry import command
from tracker.text import bare, fitting

_TIMES = re.compile(r"[x×*]\s?([0-9]+)(?![\w.])|([0-9]+)\s?(?:[x×]|times|fois)(?!\w)", re.I)

keywords(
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
    return GiveWound(who, severity, prose.text(reader, after="harm"), count)


def _wounds() -> tuple[str, int, int]:
    return _("a number of wounds"), 1, limits.WOUNDS_AT_ONCE


def _times(reader: Reader) -> int | None:
    found = reader.takes(_TIMES)
    return reader.within(found[1] or found[2], *_wounds()) if found else None


@command(
    "treat panse", "harm", N_("treat ONE [TEXT]"),
    N_("Start light wounds healing: all of them, or the one named."), N_("treat itz"),
    tried="heal soigne soin soins bandage bande traite",
)  # fmt: skip
def treat(reader: Reader) -> Treat:
    who = names.one(reader)
    return Treat(who, _ill(reader, who))


@command(
    "cure guérit", "harm", N_("cure ONE light|serious|TEXT"),
    N_("Remove one wound or condition now."), N_("cure itz light"),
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


def _ill(reader: Reader, who: Who, what: str = "") -> str:
    """The whole name of one of their wounds or conditions, which may be typed cut short."""
    sheets = [reader.state.characters[id] for id in who.ids]
    ills = [wound.text for sheet in sheets for wound in sheet.wounds if wound.text]
    ills += [condition.name for sheet in sheets for condition in sheet.conditions]
    reader.expect(lambda: ills)
    unquoted = {name.strip('"“”«» '): name for name in ills}
    typed = reader.text[reader.at :]
    if fitting(typed.removeprefix(":"), unquoted) or not reader.has_colon:
        typed = prose.text(reader, what)
    else:  # what follows the colon is a caption
        typed = reader.up_to_colon(what)
    found = fitting(typed, unquoted) or fitting(
        re.sub(r"(?i)^(the |l[ae]s? |l['’]|s[ao]n? )", "", typed), unquoted
    )
    fits = {bare(unquoted[name]): unquoted[name] for name in found}
    if len(fits) > 1:
        raise ambiguous(typed, fits.values())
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


@command(
    "condition état", "harm", N_("condition ONE NAME ±N [for TIME]"),
    N_("Poison, illness, load: a modifier to every roll, perhaps for a time."),
    N_("condition itz venom -1 for 2h"),
)  # fmt: skip
def condition(reader: Reader) -> Afflict:
    who, name = names.one(reader), terms.new_words(reader, _("the condition's name"))
    if reader.peek() == "0":
        modifier = reader.number(_("a modifier"))
    else:
        modifier = amounts.change(reader, _("a modifier"), limits.DICE)
    lasts = reader.bare_word in times.DURING.split() or times.at_time(reader)
    minutes = times.span(reader, shortest=1).length(reader.state) if lasts else None
    return Afflict(who, name, modifier, minutes)
