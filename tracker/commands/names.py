"""Reading names: of characters, groups and traits. A doubtful one is never acted on."""

import re
from collections.abc import Callable, Collection

from replay.state import Character
from tracker import limits, words
from tracker.commands.reader import Reader, did_you_mean, short
from tracker.i18n import N_, _
from tracker.refusal import Refusal
from tracker.rules.cast import ambiguous, reached
from tracker.rules.requests import Selection, Who
from tracker.text import fitting, fold, near

_NOT_A_NAME = re.compile(r"[+\-#]|[0-9]+([dhjm][0-9]*)*$|\W*$")
_TRAILING_MODIFIER = re.compile(r'([^\s,=+/"«»]+?)(?=-\s*[0-9]+(?!\w))')
_NO_MORE_NAMES = re.compile(r"[+-]|[0-9]")


def new_name(reader: Reader, what: str) -> str:
    """A name being given, to a character, group, trait, condition or supply."""
    name = reader.peek()
    if name and _NOT_A_NAME.match(fold(name)):
        raise reader.wanted(what)
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(
            _("A name has at most {n} characters.", n=limits.NAME_LENGTH),
            _("Put the rest in a `note`."),
        )
    return reader.word(what)


def pick(reader: Reader, what: str, names: Collection[str], unknown: str, owner: str = "") -> str:
    """One of `names`: in full, quoted or not, or by a prefix that fits no other.

    `unknown` is the message for a word that fits none, with {typed} and perhaps {name} in it.
    """
    reader.expect(lambda: names)
    typed = _typed(reader, what, set(map(fold, names)))
    fits = fitting(typed, names)
    if len(fits) > 1:
        raise ambiguous(typed, fits)
    if not fits:
        hint = (
            _way_out(typed, names) if names else _("`status {name}` shows the sheet.", name=owner)
        )
        raise Refusal(_(unknown, typed=short(typed), name=owner), hint)
    return fits[0]


def _typed(reader: Reader, what: str, exact: Collection[str]) -> str:
    """The next name. `exact` holds the folded names, which may be several words with no quotes."""
    for phrase, end in reader.phrases() if " " in "".join(exact) else ():
        if fold(phrase) in exact:
            reader.move_to(end)
            return phrase
    cut = reader.sees(_TRAILING_MODIFIER)
    if cut and not fitting(reader.peek(), exact):  # phy-1
        reader.move_to(cut.end())
        return cut[1]
    return reader.word(what)


def _way_out(typed: str, names: Collection[str]) -> str:
    if close := near(typed, names):
        return did_you_mean(close)
    return _("Choose from: {choices}.", choices=words.choices(names))


def _character_or_group(reader: Reader, groups: bool) -> int | str:
    roster, cast, start = reader.roster, reader.state.characters, reader.at
    reader.expect(lambda: roster.offered(groups))
    if not roster.ids and not reader.done:
        raise Refusal(
            _("There is nobody in this campaign yet."), _("`help pc` shows how to add someone.")
        )
    typed = _typed(reader, _("a name"), roster.exact)
    fits = roster.fitting(typed, groups)
    if len(fits) > 1:
        raise ambiguous(typed, fits)
    if not fits:
        slip, offered = reader.slip(start, typed), roster.offered(groups)
        hint = (
            did_you_mean([slip]) if slip and not near(typed, offered) else _way_out(typed, offered)
        )
        raise Refusal(_("Nobody is called “{typed}”.", typed=short(typed)), hint)
    [name] = fits
    if name in roster.ids and roster.ids[name] not in cast:
        raise Refusal(
            _("{name} was not in the story yet at that point.", name=name),
            _("`log {name}` shows when they came in.", name=name),
        )
    if name not in roster.ids and not groups:
        members = words.choices(cast[who].name for who in roster.groups[name].members)
        raise Refusal(
            _("{name} is a group, and this line takes one character.", name=name),
            _("Choose from: {choices}.", choices=members),
        )
    return roster.ids.get(name, name)


def character(reader: Reader) -> Character:
    return reader.state.characters[int(_character_or_group(reader, groups=False))]


def who(reader: Reader, until: Callable[[], object] = lambda: False) -> Who:
    """Names, groups or `all`, perhaps with `except`; up to a number, the end, or `until`."""
    called = _selection(reader, lambda: reader.sees_keyword("except") or until())
    but = _selection(reader, until) if reader.keyword("except") else None
    return _who(reader, called, but)


def one(reader: Reader) -> Who:
    """A single name, a group or `all`, because free text may follow."""
    called = _selection(reader, None)
    but = _selection(reader, None) if not called.named and reader.keyword("except") else None
    return _who(reader, called, but)


def _who(reader: Reader, called: Selection, but: Selection | None) -> Who:
    ids = reached(reader.state, called, but)
    if not ids:
        raise Refusal(
            _("That leaves nobody."), _("`all` is the player characters who are present and alive.")
        )
    return Who(ids, called, but)


def _selection(reader: Reader, until: Callable[[], object] | None) -> Selection:
    named, groups, everyone = [], [], False
    while True:
        if reader.keyword("all"):
            everyone = True
        elif isinstance(found := _character_or_group(reader, groups=True), int):
            named.append(found)
        else:
            groups.append(found)
        if until is None or until() or _no_more_names(reader):
            return Selection(tuple(dict.fromkeys(named)), tuple(dict.fromkeys(groups)), everyone)
        if fold(reader.peek()) not in reader.roster.exact:
            reader.keyword("and")  # never a cut name: `et` must not reach Étienne


def _no_more_names(reader: Reader) -> bool:
    reader.expect(lambda: reader.roster.ids)
    if reader.sees(_NO_MORE_NAMES):
        return fold(reader.peek()) not in reader.roster.exact
    return reader.done


def trait(reader: Reader, owner: Character, among: Collection[str], what: str) -> str:
    return pick(reader, what, among, N_("{name} has no “{typed}” to use here."), owner.name)
