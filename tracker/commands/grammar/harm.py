"""Commands that hurt and heal."""

import re

from tracker import limits
from tracker.commands import amounts, names, prose, terms, times
from tracker.commands.reader import Reader
from tracker.commands.registry import command
from tracker.i18n import N_, _
from tracker.rules import requests as r
from tracker.rules.cast import ambiguous
from tracker.rules.passage import length
from tracker.rules.vigueur import TRACKS
from tracker.rules.wounds import SEVERITIES
from tracker.text import fitting, fold

_TIMES = re.compile(r"[x×*]\s?([0-9]+)(?![\w.])|([0-9]+)\s?(?:[x×]|times|fois)(?!\w)", re.I)
_POINTS = re.compile(
    r"(?:(?:points?|pts?)(?:\s+(?:of|de))?|damage|dmg|d[ée]g[aâ]ts?)(?![\w'-])", re.IGNORECASE
)


def _vigueur(reader: Reader, what: str) -> tuple[r.Who, str, int]:
    """Whose, which track and how much, in any order that is clear."""
    who = None
    if not amounts.at_amount(reader) or reader.bare_word in reader.roster.exact:
        who = names.who(reader, until=lambda: reader.sees_keyword(*TRACKS))
    track = reader.keyword(*TRACKS)
    reader.filler(amounts.BY)
    amount = amounts.amount(reader, what)
    start = reader.at
    reader.takes(_POINTS)
    tracks = [track, reader.keyword("vigueur"), reader.keyword("mental")]
    if who and not (reader.done or any(tracks[1:])):
        reader.at = start  # `hit itz 2 points of a spear` keeps its cause whole
    return who or names.before_text(reader), "mental" if "mental" in tracks else "vigueur", amount


def _ill(reader: Reader, who: r.Who, what: str = "") -> str:
    """The whole name of one of their wounds or conditions, which may be typed cut short."""
    sheets = [reader.state.characters[id] for id in who.ids]
    ills = [wound.text for sheet in sheets for wound in sheet.wounds if wound.text]
    ills += [condition.name for sheet in sheets for condition in sheet.conditions]
    reader.expect(lambda: ills)
    bare = {name.strip('"“”«» '): name for name in ills}
    typed = reader.text[reader.at :]
    if fitting(typed.removeprefix(":"), bare) or not reader.has_colon:
        typed = prose.text(reader, what)
    else:  # what follows the colon is a caption
        typed = reader.up_to_colon(what)
    found = fitting(typed, bare) or fitting(
        re.sub(r"(?i)^(the |l[ae]s? |l['’]|s[ao]n? )", "", typed), bare
    )
    fits = {fold(bare[name]): bare[name] for name in found}
    if len(fits) > 1:
        raise ambiguous(typed, fits.values())
    return next(iter(fits.values()), typed)


@command(
    "hit impact", "harm", N_("hit WHO N [mental] [TEXT]"),
    N_("Take Vigueur away. At 0 a character is out."), N_("hit itz 2 a bad fall"),
)  # fmt: skip
def hit(reader: Reader) -> r.Hit:
    who, track, amount = _vigueur(reader, _("an Impact"))
    return r.Hit(who, track, amount, prose.text(reader, after="harm"))


@command(
    "heal soigne", "harm", N_("heal WHO N [mental]"),
    N_("Give Vigueur back, up to the maximum."), N_("heal all 2"),
)  # fmt: skip
def heal(reader: Reader) -> r.Heal:
    return r.Heal(*_vigueur(reader, _("an amount")))


@command(
    "wound blessure blesse", "harm", N_("wound WHO light|serious [x2] [TEXT]"),
    N_("Give a wound. It weighs on every roll until it is gone."), N_("wound itz light bite"),
    after_a_name="wound wounded blessure blessures blessée blessés blessées",
)  # fmt: skip
def wound(reader: Reader) -> r.Wound:
    who, at_name = None, reader.bare_word in reader.roster.exact
    if reader.subject or at_name or not (reader.at_number or reader.sees_keyword(*SEVERITIES)):
        who = names.who(reader, until=lambda: reader.sees_keyword(*SEVERITIES))
    count = _times(reader) or (reader.number(*_wounds()) if reader.at_number else None)
    severity = reader.one_of(*SEVERITIES)
    start = reader.at
    if reader.keyword("wound", "wounds") and who and not (reader.done or reader.sees(_TIMES)):
        reader.at = start  # the text begins with that word
    count = count or _times(reader)
    who = who or names.before_text(reader)
    count = count or _times(reader) or 1
    return r.Wound(who, severity, prose.text(reader, after="harm"), count)


def _wounds() -> tuple[str, int, int]:
    return _("a number of wounds"), 1, limits.WOUNDS_AT_ONCE


def _times(reader: Reader) -> int | None:
    found = reader.takes(_TIMES)
    return reader.within(found[1] or found[2], *_wounds()) if found else None


@command(
    "treat panse", "harm", N_("treat ONE [TEXT]"),
    N_("Start light wounds healing: all of them, or the one named."), N_("treat itz"),
)  # fmt: skip
def treat(reader: Reader) -> r.Treat:
    who = names.one(reader)
    return r.Treat(who, _ill(reader, who))


@command(
    "cure guérit", "harm", N_("cure ONE light|serious|TEXT"),
    N_("Remove one wound or condition now."), N_("cure itz light"),
)  # fmt: skip
def cure(reader: Reader) -> r.Cure:
    who = names.one(reader)
    start = reader.at
    reader.keyword("wound")
    severity = reader.keyword(*SEVERITIES)
    reader.keyword("wound")
    if severity and reader.done:
        return r.Cure(who, severity, "")
    reader.move_to(start)
    return r.Cure(who, None, _ill(reader, who, _("a wound or a condition")))


@command(
    "stabilise stabilise stabilize", "harm", N_("stabilise WHO"), N_("They are no longer dying."),
    N_("stabilise itz"),
)  # fmt: skip
def stabilise(reader: Reader) -> r.Stabilise:
    return r.Stabilise(names.who(reader))


@command(
    "kill tue", "harm", N_("kill WHO"), N_("They die. Nothing else kills a character."),
    N_("kill pillard1"), after_a_name="dies die meurt meurent",
)  # fmt: skip
def kill(reader: Reader) -> r.Kill:
    return r.Kill(names.who(reader))


@command(
    "condition état", "harm", N_("condition ONE NAME ±N [for TIME]"),
    N_("Poison, illness, load: a modifier to every roll, perhaps for a time."),
    N_("condition itz venom -1 for 2h"),
)  # fmt: skip
def condition(reader: Reader) -> r.Afflict:
    who, name = names.one(reader), terms.new_words(reader, _("the condition's name"))
    if reader.peek() == "0":
        modifier = reader.number(_("a modifier"))
    else:
        modifier = amounts.change(reader, _("a modifier"), limits.DICE)
    lasts = reader.bare_word in times.DURING.split() or times.at_time(reader)
    minutes = length(reader.state, times.span(reader, shortest=1)) if lasts else None
    return r.Afflict(who, name, modifier, minutes)
