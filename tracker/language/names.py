"""Reading whom a line is for: a character, a list of names, or everyone but some.

Most of these functions return a `Who`, which has the characters' ids, and also the way in which the
line named them, such as `all except Ana`. A grammar picks its function by what may follow the
names. Any names that came before the command, as in `Ana eats`, are the line's *subject*, and are
used first.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it.
`reader.roster.exact` has every whole name, in the form of `reader.bare_word`: lower case, with no
accents. In a `Who`, `called` is those who were named, and `but` those after `except`.

`then` says what may follow a name, and so whether the next word can be more of that name: "syntax"
for only numbers and keywords, "traits" for that character's traits, as in a roll, or "text" for the
GM's own words. `LITTLE` is the little words, such as `the` and `with`, and `TO` is `to` and its
like.
"""

import re
from collections.abc import Callable, Collection
from typing import cast

from events.ids import CharacterId
from replay.spelling import bare
from replay.state import EVERYWHERE, Character
from tracker import words
from tracker.engine.request import Selection, Who, reached
from tracker.i18n import _
from tracker.keywords import SPELLINGS
from tracker.language import amounts
from tracker.language.one_name import LITTLE, TO, Next, at_name, character_or_group
from tracker.language.reader import Reader
from tracker.refusal import Refusal

# One name as it was read: a character's id, a group's name, or None for `all`.
WhoIsNamed = CharacterId | str | None
# Asked after each name. It gives something true if the list of names stops there.
Until = Callable[[], object]

_EVERYONE = re.compile(  # other ways to say `all`
    r"(?:every(?:one|body)|tout\s+le\s+(?:monde|groupe)|the\s+whole\s+party)(?![\w'-])",
    re.IGNORECASE,
)
# What is no name: a sign, a number, a count such as `x3`, or a die such as `d6`.
_NO_MORE_NAMES = re.compile(r"[+-]|[0-9]|[x×][0-9]+\b|d[0-9]+\b", re.IGNORECASE)
_ALL_THE = re.compile(r"(?:tou(?:s|tes)\s+les|all\s+the)\s+(?=\w)", re.IGNORECASE)
_AMPERSAND = re.compile(r"&(?=\s)")


def _never() -> bool:
    return False


def character(reader: Reader, then: Next = "syntax") -> Character:
    """Take exactly one character, and refuse a group or `all`. `then` is what may come next."""
    subject = _take_subject(reader, may_have_an_opponent=then == "traits")
    if subject:
        is_a_group_or_all = not subject.called.named
        if subject.but or len(subject.ids) > 1 or is_a_group_or_all:
            raise _only_one(reader, subject.ids)
        return reader.state.characters[subject.ids[0]]
    if not reader.done and (reader.sees_keyword("all") or reader.sees(_EVERYONE)):
        raise _only_one(reader, [member.id for member in reader.state.party])
    found = character_or_group(reader, groups=False, then=then)
    return reader.state.characters[cast(CharacterId, found)]


def who(reader: Reader, until: Until = _never) -> Who:
    """Take names, groups or `all`, perhaps with `except`: `Ana Bo`, or `all except Ana`.

    The names go on up to a number, to the end of the line, or to where `until` says.
    """
    if subject := _take_subject(reader):
        return subject
    called = _selection(reader, until=lambda: reader.sees_keyword("except") or until())
    but = _selection(reader, until) if reader.keyword("except") else None
    return _who(reader, called, but)


def less_those_excepted(reader: Reader, called: Who, *also: str) -> Who:
    """Take an `except Ana` that comes later in the line, as in `xp all 2 except Ana`.

    Return `called` without those names. `also` gives other keywords that mean `except` here.
    """
    if called.but or not reader.keyword("except", *also):
        return called
    return _who(reader, called.called, but=_selection(reader, until=_never))


def one(reader: Reader) -> Who:
    """Take a single name, group or `all`, and at most one exception, since free text may follow."""
    called = _selection(reader, until=None, then="text")
    but = None
    if not called.named and reader.keyword("except"):  # only a group or `all` has exceptions
        but = _selection(reader, until=None, then="text")
    return _who(reader, called, but)


def in_order(reader: Reader, until: Until, then: Next) -> tuple[Who, list[CharacterId | str]]:
    """Do as `who` does, and also return each character or group in the order of their naming."""
    subject = _take_subject(reader, may_have_an_opponent=then == "traits")
    if subject:
        # A subject keeps its groups apart from its other names, so their order is lost.
        if subject.called.groups and (subject.called.named or subject.called.everyone):
            raise Refusal(_("The order of these names matters."), _("Put them after the command."))
        return subject, list(subject.ids)
    named = _list_of_names(
        reader, until=lambda: reader.sees_keyword("except") or until(), then=then
    )
    but = _selection(reader, until, then) if reader.keyword("except") else None
    order: list[CharacterId | str] = []
    for name in named:
        if name is None:  # `all`
            order += [member.id for member in reader.state.party]
        elif isinstance(name, str) and name not in reader.state.groups:  # such as `followers`
            order += reader.state.members_of(name)
        else:
            order.append(name)
    return _who(reader, _as_selection(named), but), list(dict.fromkeys(order))


def as_given(reader: Reader, until: Until | None = None) -> list[WhoIsNamed]:
    """Take names for a draft's field, as they are given. By default, stop at any other word."""

    def at_something_else() -> bool:
        if reader.sees_keyword("all", "and") or at_everyone(reader):
            return False
        return reader.bare_word in reader.vocabulary.any_keyword or not at_name(reader)

    return _list_of_names(reader, until or at_something_else, then="traits")


def before_text(reader: Reader) -> Who:
    """Take names that free text may follow. Refuse a text whose first word could be one more."""
    had_a_subject = reader.subject is not None
    called = joined(reader)
    if not had_a_subject and reader.bare_word not in LITTLE and at_name(reader):
        raise Refusal(
            _("“{typed}” could be one more name, or the start of the text.", typed=reader.peek()),
            _("Put a comma before a name, or a colon before the text."),
        )
    return called


def joined(reader: Reader) -> Who:
    """Take names, of which only a comma or `and` adds another: `Ana, Bo and Cy`."""
    if subject := _take_subject(reader):
        return subject

    def no_more() -> bool:
        # Look past any `and` or `to` for another name, and then go back.
        start = reader.at
        has_comma = reader.after_comma
        has_and = reader.keyword("and")
        reader.filler(TO)
        another_follows = (has_comma or has_and) and at_name(reader)
        reader.at = start
        return not another_follows

    reader.filler(TO)
    called = _selection(reader, no_more, then="text")
    # `but` means `except` only after `all` or a group. Elsewhere it is text: `Ana but she lives`.
    begins_a_text = reader.bare_word == "but" and not (called.everyone or called.groups)
    but = None
    if not begins_a_text and reader.keyword("except"):
        but = _selection(reader, no_more, then="text")
    return _who(reader, called, but)


def with_amount(reader: Reader, read: Callable[[], int]) -> tuple[Who, int]:
    """Take names and an amount, in either order: `xp all 2`, or `xp 2 all`.

    `read` is the function that takes the amount.
    """
    amount_comes_first = (
        not reader.subject
        and amounts.at_amount(reader)
        and reader.bare_word not in reader.roster.exact
    )
    if amount_comes_first:
        amount = read()
        reader.filler(TO)
        return who(reader), amount
    called = who(reader)
    reader.filler(amounts.BY)
    amount = read()
    return less_those_excepted(reader, called), amount


def in_every_band(reader: Reader, called: Who) -> Who:
    """Widen `all` to the whole party, while that is split into several bands.

    Otherwise `all` is only the band that the table is following.
    """
    is_split = len(reader.state.bands) > 1
    selection = called.called
    if not (selection.everyone and is_split):
        return called
    # `EVERYWHERE` is a special group: the player characters of every band.
    wider = Selection(named=selection.named, groups=(*selection.groups, EVERYWHERE))
    return _who(reader, wider, called.but)


def at_everyone(reader: Reader) -> bool:
    """Does `everyone`, or another such way to say `all`, come next?"""
    return reader.sees(_EVERYONE) is not None


def _take_subject(reader: Reader, may_have_an_opponent: bool = False) -> Who | None:
    """Return whoever was named before the command, once only.

    A name after the command too, as in `Ana heals Bo`, is refused unless it may be an opponent's.
    """
    subject = reader.subject
    reader.subject = None
    if not subject or may_have_an_opponent:
        return subject
    word = reader.bare_word
    is_keyword = word in reader.vocabulary.any_keyword and word not in SPELLINGS["all"]
    cannot_be_a_name = is_keyword or reader.sees(_NO_MORE_NAMES)  # the `2` of `Ana heals 2`
    if not cannot_be_a_name and at_name(reader):
        raise Refusal(_("With a name on each side, it is not clear whom that is for."), reader.form)
    return subject


def _only_one(reader: Reader, ids: Collection[CharacterId]) -> Refusal:
    """Return the refusal of those characters, where the line takes only one."""
    names = words.choices(reader.state.characters[id].name for id in ids)
    hint = _("Type one line for each of {names}.", names=names) if ids else reader.form
    return Refusal(_("This line takes one character, not several."), hint)


def _who(reader: Reader, called: Selection, but: Selection | None) -> Who:
    """Work out who is `called` and not left out by `but`. Refuse the line if that is nobody."""
    ids = reached(reader.state, called, but)
    if not ids:
        raise Refusal(
            _("That leaves nobody."), _("`all` is the player characters who are present and alive.")
        )
    return Who(ids, called, but)


def _selection(reader: Reader, until: Until | None, then: Next = "syntax") -> Selection:
    return _as_selection(_list_of_names(reader, until, then))


def _as_selection(named: list[WhoIsNamed]) -> Selection:
    """Sort names into characters, groups and `all`, with no repeats."""
    distinct = dict.fromkeys(named)
    return Selection(
        named=tuple(name for name in distinct if isinstance(name, int)),
        groups=tuple(name for name in distinct if isinstance(name, str)),
        everyone=None in distinct,
    )


def _list_of_names(reader: Reader, until: Until | None, then: Next) -> list[WhoIsNamed]:
    """Take a list of names. With no `until`, take only one."""
    named: list[WhoIsNamed] = []
    while True:
        is_a_whole_name = reader.bare_word in reader.roster.exact
        reader.takes(_ALL_THE)  # `all the bandits` is that group, and not the party too
        if reader.keyword("all") or (not is_a_whole_name and reader.takes(_EVERYONE)):
            named.append(None)
        else:
            named.append(character_or_group(reader, groups=True, then=then))
        if until is None or until() or _no_more_names(reader):
            return named
        _pass_over_and(reader)


def _pass_over_and(reader: Reader) -> None:
    """Skip an `and` or `&` between names, so that `et` is not read as the start of Étienne."""
    if reader.bare_word in reader.roster.exact or reader.takes(_AMPERSAND):
        return
    if reader.keyword("and") and reader.bare_word not in reader.roster.exact:
        reader.filler(TO)


def _no_more_names(reader: Reader) -> bool:
    """Does a list of names stop here: at the end, at an amount, or at a word such as `with`?"""
    reader.expect(lambda: reader.roster.ids)
    at_a_little_word = reader.bare_word in LITTLE and not reader.after_comma
    if at_a_little_word or reader.sees(_NO_MORE_NAMES) or amounts.in_words(reader):
        # Even so, it may begin someone's whole name, such as Le Borgne.
        phrases = [reader.peek()] + [phrase for phrase, _end in reader.phrases()]
        return not any(bare(phrase) in reader.roster.exact for phrase in phrases)
    return reader.done
