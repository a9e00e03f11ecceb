"""Commands that hurt and heal."""

from tracker import limits
from tracker.commands import names, times
from tracker.commands.reader import Reader
from tracker.commands.registry import command
from tracker.i18n import N_, _
from tracker.rules import requests as r


def _vigueur(reader: Reader, what: str) -> tuple[r.Who, str, int]:
    """Whose, which track and how much. `mental` may come on either side of the amount."""
    who = names.who(reader, until=lambda: reader.sees_keyword("mental"))
    track, amount = reader.keyword("mental"), reader.number(what)
    return who, track or reader.keyword("mental") or "vigueur", amount


def _expect_ills(reader: Reader, who: r.Who) -> None:
    sheets = [reader.state.characters[id] for id in who.ids]
    reader.expect(lambda: (wound.text for sheet in sheets for wound in sheet.wounds if wound.text))
    reader.expect(lambda: (condition.name for sheet in sheets for condition in sheet.conditions))


@command(
    "hit impact", "harm", N_("hit WHO N [mental] [TEXT]"),
    N_("Take Vigueur away. At 0 a character is out."), N_("hit itz 2 a bad fall"),
)  # fmt: skip
def hit(reader: Reader) -> r.Hit:
    who, track, amount = _vigueur(reader, _("an Impact"))
    if reader.text[reader.at :].isdigit():
        reader.end()  # `hit garde 2 3` is not a cause called 3
    return r.Hit(who, track, amount, reader.rest())


@command(
    "heal soigne", "harm", N_("heal WHO N [mental]"),
    N_("Give Vigueur back, up to the maximum."), N_("heal all 2"),
)  # fmt: skip
def heal(reader: Reader) -> r.Heal:
    return r.Heal(*_vigueur(reader, _("an amount")))


@command(
    "wound blessure", "harm", N_("wound WHO light|serious [TEXT]"),
    N_("Give a wound. It weighs on every roll until it is gone."), N_("wound itz light bite"),
)  # fmt: skip
def wound(reader: Reader) -> r.Wound:
    who = names.who(reader, until=lambda: reader.sees_keyword("light", "serious"))
    return r.Wound(who, reader.one_of("light", "serious"), reader.rest())


@command(
    "treat panse", "harm", N_("treat ONE [TEXT]"),
    N_("Start light wounds healing: all of them, or the one named."), N_("treat itz"),
)  # fmt: skip
def treat(reader: Reader) -> r.Treat:
    who = names.one(reader)
    _expect_ills(reader, who)
    return r.Treat(who, reader.rest())


@command(
    "cure guérit", "harm", N_("cure ONE light|serious|TEXT"),
    N_("Remove one wound or condition now."), N_("cure itz light"),
)  # fmt: skip
def cure(reader: Reader) -> r.Cure:
    who = names.one(reader)
    _expect_ills(reader, who)
    start, severity = reader.at, reader.keyword("light", "serious")
    if severity and reader.done:
        return r.Cure(who, severity, "")
    reader.move_to(start)
    return r.Cure(who, None, reader.rest(_("a wound or a condition")))


@command(
    "stabilise stabilise stabilize", "harm", N_("stabilise WHO"), N_("They are no longer dying."),
    N_("stabilise itz"),
)  # fmt: skip
def stabilise(reader: Reader) -> r.Stabilise:
    return r.Stabilise(names.who(reader))


@command(
    "kill tue", "harm", N_("kill WHO"), N_("They die. Nothing else kills a character."),
    N_("kill pillard1"),
)  # fmt: skip
def kill(reader: Reader) -> r.Kill:
    return r.Kill(names.who(reader))


@command(
    "condition état", "harm", N_("condition ONE NAME ±N [for TIME]"),
    N_("Poison, illness, load: a modifier to every roll, perhaps for a time."),
    N_("condition itz venom -1 for 2h"),
)  # fmt: skip
def condition(reader: Reader) -> r.Afflict:
    who, name = names.one(reader), names.new_name(reader, _("the condition's name"))
    if reader.peek() == "0":
        modifier = reader.number(_("a modifier"))
    else:
        modifier = reader.signed(_("a modifier"), limits.DICE)
    minutes = times.length(reader, shortest=1) if reader.keyword("for") else None
    return r.Afflict(who, name, modifier, minutes)
