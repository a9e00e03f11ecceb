"""Reading one name, of a character or a group.

A name may be cut short (`itz` for Itzili), have several words (`old tom`), follow an article (`the
jaguar`), or have its number apart (`bandit 2` for Bandit2). One that is in doubt is refused, and
never acted on.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it. Its
`roster` has the campaign's names, and `roster.exact` has each whole name as `bare` gives it: in
lower case, without accents. Among some names, `fitting` finds those that a word is the start of,
and `near` those that it may be a typing slip for. Someone who is dismissed has left the story, and
may be brought back.
"""

import re
from typing import Literal, NamedTuple

from events.ids import CharacterId
from replay.cast import stem_and_number
from replay.spelling import bare
from tracker import words
from tracker.i18n import _
from tracker.keywords import SPELLINGS
from tracker.language import amounts
from tracker.language.reader import Reader, ambiguous, did_you_mean, short
from tracker.language.roster import words_of
from tracker.language.terms import cut_word, way_out
from tracker.refusal import Malformed, Refusal, UnknownName
from tracker.text import fitting, near

# What may come after the name. It decides whether the next word can be more of that name.
Next = Literal[
    "syntax",  # only numbers and keywords
    "traits",  # perhaps one of that character's traits, such as a skill
    "text",  # the GM's own words
]

_ARTICLES = "the le la les"
TO = "to on at a au aux sur pour for"  # before a name that comes after its amount
# Little words, which are never a name cut short: the `le` of `tue le jaguar` must not reach Léon.
LITTLE = frozenset(
    f"{_ARTICLES} {TO} {amounts.BY} l d un une des par avec with from in dans pendant".split()
)
_PRONOUNS = "they we he she it them ils elles il elle on nous"
PRONOUNS = frozenset(_PRONOUNS.split())
_RANK = re.compile(r"[0-9]+(?![\w.:]|,[0-9])")  # a whole number, such as the 2 of `bandit 2`


class _Read(NamedTuple):
    """The words that were taken for a name."""

    typed: str
    fits: list[str]  # the names that they may stand for


def at_name(reader: Reader) -> bool:
    """Could the next word, past any article, be meant as a name?"""
    start = reader.at
    reader.filler(_ARTICLES)
    word = reader.peek()
    is_little = reader.bare_word in LITTLE
    reader.at = start
    return not is_little and reader.roster.knows(re.sub("^[lL]['’]", "", word))


def dismissed(reader: Reader) -> CharacterId | None:
    """Take the name of someone who has left the story, if one comes next, and return their id."""
    gone = reader.state.dismissed  # by name, in lower case and without accents
    reader.expect(lambda: (left.name for left in gone.values()))
    for phrase, end in reader.phrases():
        if bare(phrase) in gone and bare(phrase) not in reader.roster.exact:
            reader.move_to(end)
            return gone[bare(phrase)].who
    typed = reader.peek()
    if not typed or bare(typed) in reader.roster.exact or bare(typed) in SPELLINGS["all"]:
        return None
    fits = _dismissed_who_fit(reader, typed)
    if len(fits) > 1:
        raise ambiguous(reader, typed, (gone[key].name for key in fits))
    if not fits:
        _check_not_a_disbanded_group(reader, typed)
        return None
    reader.word("")
    return gone[fits[0]].who


def _dismissed_who_fit(reader: Reader, typed: str) -> list[str]:
    """Return the keys in `state.dismissed` that a word fits.

    It may be cut short only if it fits nobody who is still here.
    """
    gone = reader.state.dismissed
    if bare(typed) in gone:
        return [bare(typed)]
    if reader.roster.fitting(typed, groups=True):
        return []
    return fitting(typed, gone)


def _check_not_a_disbanded_group(reader: Reader, typed: str) -> None:
    """Refuse the name of a group that has left, and list its members."""
    if bare(typed) in reader.state.disbanded:
        gone = reader.state.dismissed
        singular = typed[:-1]  # Bandits held Bandit1 and Bandit2
        members = [gone[key].name for key in fitting(singular, gone)]
        list_of_members = way_out(typed="", names=members)  # "Choose from: …"
        raise Refusal(_("A group comes back one by one."), list_of_members)


def character_or_group(reader: Reader, groups: bool, then: Next) -> CharacterId | str:
    """Take one name. Return a character's id or, if `groups` are allowed, a group's name."""
    roster = reader.roster
    start = reader.at
    reader.expect(lambda: roster.offered(groups))
    if not roster.ids and not roster.dismissed(reader.peek()):
        raise Refusal(_("There is nobody in this campaign yet."), _("`pc` adds a character."))
    is_quoted = reader.at_quote
    typed, fits = _several_words(reader, then) or _one_word(reader, groups, then)
    if len(fits) > 1:
        raise ambiguous(reader, typed, fits)
    if not fits:
        raise _nobody_called(reader, typed, start, groups)
    [name] = fits
    if not is_quoted:
        _check_not_anothers_alias(reader, name)
    if name not in roster.ids:  # so it is a group's
        if not groups:
            raise _not_one_character(reader, typed, name)
        return name
    if roster.ids[name] not in reader.state.characters:  # a `fix` names someone who came later
        raise Refusal(
            _("{name} was not in the story yet at that point.", name=name),
            _("`log {name}` shows when they came in.", name=name),
        )
    return roster.ids[name]


def _nobody_called(reader: Reader, typed: str, start: int, groups: bool) -> Refusal:
    """Return the refusal of a word at `start` that fits no name, with what it may be a slip for."""
    offered = reader.roster.offered(groups)
    close_names = near(typed, offered)
    close_keyword = reader.slip(start, typed)
    if close_keyword and not close_names:
        message = _("Did not understand “{typed}”.", typed=short(typed))
        hint = did_you_mean([f"`{close_keyword}`"])
        return reader.meant(Malformed(message, hint), typed, [close_keyword])
    message = _("Nobody is called “{typed}”.", typed=short(typed))
    return reader.meant(UnknownName(typed, message, way_out(typed, offered)), typed, close_names)


def _check_not_anothers_alias(reader: Reader, name: str) -> None:
    """Refuse a character's true name, if the players know someone else by it."""
    other = reader.roster.known_as.get(bare(name))
    if not other:
        return
    message = _(
        "“{name}” could be your {name}, or {other}, whom the players call so.",
        name=name,
        other=other,
    )
    hint = _(
        'Put quotes round your own name for them: "{name}" or "{other}".', name=name, other=other
    )
    raise Refusal(message, hint)


def _not_one_character(reader: Reader, typed: str, group: str) -> Refusal:
    """Return the refusal of a group where one character is wanted, and suggest each member."""
    members = [reader.state.characters[who].name for who in reader.roster.groups[group].members]
    message = _("{name} is a group, and this line takes one character.", name=group)
    hint = _("Choose from: {choices}.", choices=words.choices(members))
    return reader.meant(Refusal(message, hint), typed, members)


def _several_words(reader: Reader, then: Next) -> _Read | None:
    """Take a name of several words, if one comes next. Each may be cut short, as in `old t`."""
    roster = reader.roster
    for phrase, end in reader.phrases():
        _check_not_dismissed(reader, phrase)
        exact = roster.exact.get(bare(phrase)) or roster.known_as.get(bare(phrase))
        if exact:
            fits = [exact]
        else:
            parts = words_of(phrase)
            begun = roster.spelled_out(parts)  # the names whose words begin with these
            fits = [name for name in begun if _is_more_of_the_name(reader, parts, name, then)]
        if fits:
            reader.move_to(end)
            return _Read(phrase, fits)
    return None


def _is_more_of_the_name(reader: Reader, parts: list[str], name: str, then: Next) -> bool:
    """Are the typed words after the first more of this name, rather than more of the line?

    For Old Tom, `old tom` always is. `old t` is where only numbers and keywords may follow. It is
    not if the GM's own text may follow, or if a trait may follow and he has one such as Tracking.
    """
    whole_words = words_of(name)
    last = parts[-1]
    if last in LITTLE:  # the `to` of `old to` is not short for Tom
        return False
    for part in parts:
        is_syntax = part in reader.vocabulary.any_keyword or part[:1].isdigit()
        if is_syntax and part not in whole_words:  # a keyword or a number is never cut short
            return False
    if last in whole_words:
        return True
    # The last word is cut short. It is part of the name only if it can be nothing else.
    if then == "traits":
        sheet = reader.roster.sheet_of(name)
        return not (sheet and fitting(last, sheet.traits))
    return then == "syntax"


def _one_word(reader: Reader, groups: bool, then: Next) -> _Read:
    """Take one word as a name, past any article, and with any number that belongs to it."""
    roster = reader.roster
    start = reader.at
    if reader.bare_word not in roster.exact and reader.filler(_ARTICLES):
        article_begins_a_name = fitting(reader.text[start : reader.at], roster.ids)
        if at_name(reader) or not article_begins_a_name:
            return _several_words(reader, then) or _one_word(reader, groups, then)
        reader.at = start  # it was no article: `hit le 2`, for Léon
    typed = cut_word(reader, _("a name"), roster.exact)  # this leaves the `-1` of `itz-1`
    if bare(typed).startswith("l'") and not roster.knows(typed):  # `l'ours`
        typed = typed[len("l'") :]
    if numbered := _numbered(reader, typed):
        return _Read(typed, numbered)
    _check_not_dismissed(reader, typed)
    return _Read(typed, roster.fitting(typed, groups))


def _numbered(reader: Reader, typed: str) -> list[str]:
    """Take a number that belongs to the word just read, and return the names that both fit.

    `bandit 2` may be Bandit2, or Bandit and an amount. If `bandit` alone fits several names, it is
    the former. Otherwise the line is read both ways.
    """
    roster = reader.roster
    rank = reader.sees(_RANK)
    if not rank or reader.after_comma or typed[-1:].isdigit():
        return []
    ends_in_that_number = re.compile(rf"(?<![0-9]){rank[0]}$")
    fits = [name for name in fitting(typed, roster.ids) if ends_in_that_number.search(name)]
    if not fits:
        _check_number_not_dismissed(reader, typed, rank)
        return []
    # A line that may mean two things is parsed twice. `either` is False on the first reading, where
    # the number is left as an amount, and True on the second, where it is part of the name.
    if len(roster.fitting(typed, groups=True)) > 1 or reader.either():
        reader.move_to(rank.end())
        return fits
    return []


def _check_number_not_dismissed(reader: Reader, typed: str, rank: re.Match[str]) -> None:
    """Refuse `hit bandit 2 3` if Bandit2 has left. Since an amount follows, the 2 can't be one."""
    start = reader.at
    reader.move_to(rank.end())
    if amounts.at_amount(reader) or reader.sees_keyword("light", "serious"):  # of a wound
        # The word may be cut short, so also try each whole stem that it fits: `Bandit`, for `ban`.
        stems = {typed}
        for name in fitting(typed, reader.roster.ids):
            stem, _number = stem_and_number(name)
            stems.add(stem)
        for stem in stems:
            _check_not_dismissed(reader, stem + rank[0])
    reader.at = start


def _check_not_dismissed(reader: Reader, typed: str) -> None:
    """Refuse the whole name of someone who has left the story."""
    if name := reader.roster.dismissed(typed):
        raise Refusal(
            _("{name} has left the story.", name=name),
            _("`back {name}` brings them back, as they were.", name=name),
        )
