"""Reading the name of a character or a group. A doubtful one is never acted on."""

import re
from collections.abc import Callable, Collection
from typing import Literal

from replay.cast import stem_and_number
from replay.spelling import bare
from replay.state import Character
from tracker import words
from tracker.engine.request import Selection, Who, reached
from tracker.i18n import _
from tracker.keywords import SPELLINGS
from tracker.language import amounts
from tracker.language.reader import Reader, ambiguous, did_you_mean, short
from tracker.language.roster import words_of
from tracker.language.terms import cut_word, way_out
from tracker.refusal import Malformed, Refusal, UnknownName
from tracker.text import fitting, near

Next = Literal["syntax", "traits", "text"]  # what may come after the name

_ARTICLES = "the le la les"
TO = "to on at a au aux sur pour for"  # before a name that comes after its amount
# Never a name cut short: `tue le jaguar` must not reach Léon, nor `impact itz de 2` Denis.
_LITTLE = frozenset(
    f"{_ARTICLES} {TO} {amounts.BY} l d un une des par avec with from in dans pendant".split()
)
_EVERYONE = re.compile(
    r"(?:every(?:one|body)|tout\s+le\s+(?:monde|groupe)|the\s+whole\s+party)(?![\w'-])", re.I
)
_NO_MORE_NAMES = re.compile(r"[+-]|[0-9]|[x×][0-9]+\b|d[0-9]+\b", re.IGNORECASE)
_ALL_THE = re.compile(r"(?:tou(?:s|tes)\s+les|all\s+the)\s+(?=\w)", re.IGNORECASE)
_AMPERSAND = re.compile(r"&(?=\s)")
_RANK = re.compile(r"([0-9]+)(?![\w.:]|,[0-9])")


def character(reader: Reader, then: Next = "syntax") -> Character:
    if called := _subject(reader, opposed=then == "traits"):
        if called.but or len(called.ids) > 1 or not called.called.named:
            raise _only_one(reader, called.ids)
        return reader.state.characters[called.ids[0]]
    if not reader.done and (reader.sees_keyword("all") or reader.sees(_EVERYONE)):
        raise _only_one(reader, [member.id for member in reader.state.party])
    return reader.state.characters[int(_character_or_group(reader, False, then))]


def who(reader: Reader, until: Callable[[], object] = lambda: False) -> Who:
    """Names, groups or `all`, perhaps with `except`; up to a number, the end, or `until`."""
    if called := _subject(reader):
        return called
    named = _selection(reader, lambda: reader.sees_keyword("except") or until())
    but = _selection(reader, until) if reader.keyword("except") else None
    return _who(reader, named, but)


def less_those_excepted(reader: Reader, called: Who) -> Who:
    """For an `except` that comes later in the line."""
    if called.but or not reader.keyword("except"):
        return called
    return _who(reader, called.called, _selection(reader, lambda: False))


def one(reader: Reader) -> Who:
    """A single name, a group or `all`, because free text may follow."""
    called = _selection(reader, None, "text")
    excepted = not called.named and reader.keyword("except")
    return _who(reader, called, _selection(reader, None, "text") if excepted else None)


def in_order(
    reader: Reader, until: Callable[[], object], then: Next
) -> tuple[Who, list[int | str]]:
    """The same as `who`, with each character or group in the order in which it was named."""
    if called := _subject(reader, opposed=then == "traits"):
        if called.called.groups and (called.called.named or called.called.everyone):
            raise Refusal(_("The order of these names matters."), _("Put them after the command."))
        return called, list(called.ids)
    named = _named(reader, lambda: reader.sees_keyword("except") or until(), then)
    but = _selection(reader, until, then) if reader.keyword("except") else None
    party = [character.id for character in reader.state.party]
    order = (each for name in named for each in (party if name is None else [name]))
    return _who(reader, _as_selection(named), but), list(dict.fromkeys(order))


def before_text(reader: Reader) -> Who:
    """Names that free text may follow."""
    came_first, called = reader.subject, joined(reader)
    if not came_first and reader.bare_word not in _LITTLE and at_name(reader):
        raise Refusal(
            _("“{typed}” could be one more name, or the start of the text.", typed=reader.peek()),
            _("Put a comma before a name, or a colon before the text."),
        )
    return called


def joined(reader: Reader) -> Who:
    """Names, of which only a comma or `and` adds another."""
    if called := _subject(reader):
        return called

    def no_more() -> bool:
        start, is_joined = reader.at, reader.after_comma
        is_joined |= bool(reader.keyword("and"))
        reader.filler(TO)
        more, reader.at = is_joined and at_name(reader), start
        return not more

    reader.filler(TO)
    named = _selection(reader, no_more, "text")
    but = _selection(reader, no_more, "text") if reader.keyword("except") else None
    return _who(reader, named, but)


def with_amount(reader: Reader, read: Callable[[], int]) -> tuple[Who, int]:
    """`xp all 2`, or `xp 2 all`."""
    if (
        not reader.subject
        and amounts.at_amount(reader)
        and reader.bare_word not in reader.roster.exact
    ):
        amount = read()
        reader.filler(TO)
        return who(reader), amount
    called = who(reader)
    reader.filler(amounts.BY)
    return called, read()


def at_name(reader: Reader) -> bool:
    start = reader.at
    reader.filler(_ARTICLES)
    word, is_little, reader.at = reader.peek(), reader.bare_word in _LITTLE, start
    return not is_little and reader.roster.knows(re.sub("^[lL]['’]", "", word))


def dismissed(reader: Reader) -> int | None:
    """Take the name of someone who has left. It may be cut short, if it fits nobody who is here."""
    gone = reader.state.dismissed
    reader.expect(lambda: (left[0] for left in gone.values()))
    for phrase, end in reader.phrases():
        if bare(phrase) in gone and bare(phrase) not in reader.roster.exact:
            reader.move_to(end)
            return gone[bare(phrase)][1]
    if (
        not (typed := reader.peek())
        or bare(typed) in reader.roster.exact
        or bare(typed) in SPELLINGS["all"]
    ):
        return None
    is_here = reader.roster.fitting(typed, groups=True)
    fits = [bare(typed)] if bare(typed) in gone else [] if is_here else fitting(typed, gone)
    if not fits and bare(typed) in reader.state.disbanded:
        fits = fitting(typed[:-1], gone)
        raise Refusal(
            _("A group comes back one by one."), way_out("", [gone[key][0] for key in fits])
        )
    if len(fits) > 1:
        raise ambiguous(typed, (gone[key][0] for key in fits))
    if fits:
        reader.word("")
    return gone[fits[0]][1] if fits else None


def at_everyone(reader: Reader) -> bool:
    return reader.sees(_EVERYONE) is not None


def _subject(reader: Reader, opposed: bool = False) -> Who | None:
    """Whoever was named before the command. Only an opponent may be named after it too."""
    called, reader.subject = reader.subject, None
    is_keyword = reader.bare_word in reader.vocabulary.any_keyword - SPELLINGS["all"]
    if called and not (opposed or is_keyword or reader.sees(_NO_MORE_NAMES)) and at_name(reader):
        raise Refusal(_("With a name on each side, it is not clear whom that is for."), reader.form)
    return called


def _only_one(reader: Reader, ids: Collection[int]) -> Refusal:
    names = words.choices(reader.state.characters[id].name for id in ids)
    hint = _("Type one line for each of {names}.", names=names) if ids else reader.form
    return Refusal(_("This line takes one character, not several."), hint)


def _who(reader: Reader, called: Selection, but: Selection | None) -> Who:
    ids = reached(reader.state, called, but)
    if not ids:
        raise Refusal(
            _("That leaves nobody."), _("`all` is the player characters who are present and alive.")
        )
    return Who(ids, called, but)


def _selection(
    reader: Reader, until: Callable[[], object] | None, then: Next = "syntax"
) -> Selection:
    return _as_selection(_named(reader, until, then))


def _as_selection(named: list[int | str | None]) -> Selection:
    ids, groups = (n for n in named if isinstance(n, int)), (n for n in named if isinstance(n, str))
    return Selection(tuple(dict.fromkeys(ids)), tuple(dict.fromkeys(groups)), None in named)


def _named(
    reader: Reader, until: Callable[[], object] | None, then: Next
) -> list[int | str | None]:
    """Characters by id, groups by name, and None for `all`."""
    named: list[int | str | None] = []
    while True:
        is_name = reader.bare_word in reader.roster.exact
        reader.takes(_ALL_THE)  # `tous les pillards` is the group, and not the party too
        is_all = reader.keyword("all") or (not is_name and reader.takes(_EVERYONE))
        named.append(None if is_all else _character_or_group(reader, True, then))
        if until is None or until() or _no_more_names(reader):
            return named
        if reader.bare_word not in reader.roster.exact and not reader.takes(_AMPERSAND):
            _pass_over_and(reader)


def _pass_over_and(reader: Reader) -> None:
    """It is never a cut name: `et` must not reach Étienne."""
    if reader.keyword("and") and reader.bare_word not in reader.roster.exact:
        reader.filler(TO)


def _no_more_names(reader: Reader) -> bool:
    reader.expect(lambda: reader.roster.ids)
    little = reader.bare_word in _LITTLE and not reader.after_comma
    if little or reader.sees(_NO_MORE_NAMES) or amounts.in_words(reader):
        phrases = (reader.peek(), *(phrase for phrase, _end in reader.phrases()))
        return not any(bare(phrase) in reader.roster.exact for phrase in phrases)
    return reader.done


def _character_or_group(reader: Reader, groups: bool, then: Next) -> int | str:
    roster, cast, start = reader.roster, reader.state.characters, reader.at
    reader.expect(lambda: roster.offered(groups))
    if not roster.ids and not reader.done and not roster.dismissed(reader.peek()):
        raise Refusal(
            _("There is nobody in this campaign yet."), _("`help pc` shows how to add someone.")
        )
    is_quoted = reader.at_quote
    typed, fits = _several_words(reader, then) or _one_word(reader, groups, then)
    if len(fits) > 1:
        raise ambiguous(typed, fits)
    if not fits:
        slip, offered = reader.slip(start, typed), roster.offered(groups)
        if slip and not near(typed, offered):
            raise Malformed(
                _("Did not understand “{typed}”.", typed=short(typed)), did_you_mean([slip])
            )
        message = _("Nobody is called “{typed}”.", typed=short(typed))
        raise UnknownName(typed, message, way_out(typed, offered))
    [name] = fits
    if (other := roster.known_as.get(bare(name))) and not is_quoted:
        raise Refusal(
            _(
                "“{name}” could be your {name}, or {other}, whom the players call so.",
                name=name,
                other=other,
            ),
            _(
                'Put quotes round your own name for them: "{name}" or "{other}".',
                name=name,
                other=other,
            ),
        )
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


def _several_words(reader: Reader, then: Next) -> tuple[str, list[str]] | None:
    """Words that begin one name, in order, are that one character."""
    roster = reader.roster
    for phrase, end in reader.phrases():
        _check_not_dismissed(reader, phrase)
        parts, exact = (
            words_of(phrase),
            roster.exact.get(bare(phrase)) or roster.known_as.get(bare(phrase)),
        )
        fits = [exact] if exact else roster.spelled_out(parts)
        if fits := [name for name in fits if exact or _goes_on(reader, parts, name, then)]:
            reader.move_to(end)
            return phrase, fits
    return None


def _goes_on(reader: Reader, parts: list[str], name: str, then: Next) -> bool:
    """Are the words after the first more of this name, rather than more of the line?"""
    whole, last = words_of(name), parts[-1]
    if last in _LITTLE or any(
        p in reader.vocabulary.any_keyword or p[:1].isdigit() for p in parts if p not in whole
    ):
        return False
    if last in whole:
        return True
    owner = reader.state.characters.get(reader.roster.ids.get(name, 0))
    return then == "syntax" or (then == "traits" and not (owner and fitting(last, owner.traits)))


def _one_word(reader: Reader, groups: bool, then: Next) -> tuple[str, list[str]]:
    roster, start = reader.roster, reader.at
    if reader.bare_word not in roster.exact and reader.filler(_ARTICLES):
        cut_name = fitting(reader.text[start : reader.at], roster.ids)  # `hit le 2`, for Léon
        if at_name(reader) or not cut_name:
            return _several_words(reader, then) or _one_word(reader, groups, then)
        reader.at = start
    typed = cut_word(reader, _("a name"), roster.exact)
    if bare(typed).startswith("l'") and not roster.knows(typed):
        typed = typed[2:]
    if numbered := _numbered(reader, typed):
        return typed, numbered
    _check_not_dismissed(reader, typed)
    return typed, roster.fitting(typed, groups)


def _numbered(reader: Reader, typed: str) -> list[str]:
    """`pillard 2` may be Pillard2, or Pillard and an amount."""
    rank, roster = reader.sees(_RANK), reader.roster
    if not rank or reader.after_comma or typed[-1:].isdigit():
        return []
    ending = re.compile(rf"(?<![0-9]){rank[1]}$")
    fits = [name for name in fitting(typed, roster.ids) if ending.search(name)]
    if not fits:
        start = reader.at
        reader.move_to(rank.end())
        no_amount = amounts.at_amount(reader) or reader.sees_keyword("light", "serious")
        stems = {typed, *(stem_and_number(name)[0] for name in fitting(typed, roster.ids))}
        for stem in stems if no_amount else ():
            _check_not_dismissed(reader, stem + rank[1])
        reader.at = start
    elif reader.either():
        reader.move_to(rank.end())
        return fits
    return []


def _check_not_dismissed(reader: Reader, typed: str) -> None:
    if name := reader.roster.dismissed(typed):
        raise Refusal(
            _("{name} has left the story.", name=name),
            _("`back {name}` brings them back, as they were.", name=name),
        )
