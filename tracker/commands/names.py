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
from tracker.text import fitting, fold, near, same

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
    typed = _typed(reader, what, names)
    return only(typed, fitting(typed, names), names, unknown, owner)


def _typed(reader: Reader, what: str, names: Collection[str]) -> str:
    if any(" " in name for name in names):
        for phrase, end in reader.phrases():
            if same(phrase, names):
                reader.move_to(end)
                return phrase
    cut = reader.sees(_TRAILING_MODIFIER)
    if cut and not fitting(reader.peek(), names):  # phy-1
        reader.move_to(cut.end())
        return cut[1]
    return reader.word(what)


def only(typed: str, fits: list[str], names: Collection[str], unknown: str, owner: str = "") -> str:
    if len(fits) > 1:
        raise ambiguous(typed, fits)
    if fits:
        return fits[0]
    if close := near(typed, names):
        hint = did_you_mean(close)
    elif names:
        hint = _("Choose from: {choices}.", choices=words.choices(names))
    else:
        hint = _("`status {name}` shows the sheet.", name=owner)
    raise Refusal(_(unknown, typed=short(typed), name=owner), hint)


def _roster(reader: Reader) -> dict[str, int]:
    """Characters by name. In the past, today's names work as well as those of the time."""
    roster = {character.name: character.id for character in reader.state.characters.values()}
    if reader.present:
        taken = set(map(fold, roster))
        today = reader.present.characters.values()
        roster |= {c.name: c.id for c in today if fold(c.name) not in taken}
    return roster


def _character_or_group(reader: Reader, groups: bool) -> int | str:
    """A wave's group is matched only in full, so that `pillard` is never taken for them all."""
    roster, state = _roster(reader), reader.state
    teams = {name: group for name, group in state.groups.items() if group.members}
    offered = [*roster, *teams] if groups else list(roster)
    reader.expect(lambda: offered)
    if not roster and not reader.done:
        raise Refusal(
            _("There is nobody in this campaign yet."), _("`help pc` shows how to add someone.")
        )
    start = reader.at
    typed = _typed(reader, _("a name"), [*roster, *teams])
    if exact := same(typed, [*roster, *teams]):
        fits = [exact]
    else:
        here = {name: who for name, who in roster.items() if who in state.characters}
        fits = list({here[name]: name for name in fitting(typed, here)}.values())
        fits += fitting(
            typed, (name for name, group in teams.items() if groups and not group.numbered)
        )
        fits = fits or fitting(typed, roster)
    if not fits and not near(typed, offered) and (slip := reader.slip(start, typed)):
        raise Refusal(_("Nobody is called “{typed}”.", typed=short(typed)), did_you_mean([slip]))
    name = only(typed, fits, offered, N_("Nobody is called “{typed}”."))
    if name not in roster and not groups:
        raise Refusal(
            _("{name} is a group, and this line takes one character.", name=name),
            _(
                "Choose from: {choices}.",
                choices=words.choices(state.characters[who].name for who in teams[name].members),
            ),
        )
    if name in roster and roster[name] not in state.characters:
        raise Refusal(
            _("{name} was not in the story yet at that point.", name=name),
            _("`log {name}` shows when they came in.", name=name),
        )
    return roster.get(name, name)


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
        if not same(reader.peek(), _roster(reader)):
            reader.keyword("and")  # never a cut name: `et` must not reach Étienne


def _no_more_names(reader: Reader) -> bool:
    reader.expect(lambda: _roster(reader))
    if reader.sees(_NO_MORE_NAMES):
        return not same(reader.peek(), _roster(reader))
    return reader.done


def trait(reader: Reader, owner: Character, among: Collection[str], what: str) -> str:
    return pick(reader, what, among, N_("{name} has no “{typed}” to use here."), owner.name)
