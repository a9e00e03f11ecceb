"""Reading a new character's sheet, as in `pc Vieux Loup phy 3 Lance 2 vigueur 8`.

A sheet has traits, which are rolled, and numbers, such as hit points. The characteristics are the
traits that every full sheet must give. Some games name a trait's levels (`faible`, `élevé`), and
such a name may stand for its value.

`reader.expect` notes what completion may offer. `same` finds a name whatever its case and accents,
`fitting` lists the names that a word may be short for, and `near` lists names that a word may be a
slip for.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from replay.state import State
from tracker import limits, words
from tracker.features.game import game_of
from tracker.features.sheets.fields import (
    SheetNumber,
    field_value,
    fields_of,
    is_track,
    trait_value,
)
from tracker.i18n import LANGUAGES, _
from tracker.keywords import spelled
from tracker.language import terms
from tracker.language.drafts.reading import read_draft
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader, ambiguous, did_you_mean, typeable
from tracker.refusal import Incomplete, Refusal, Suggestion
from tracker.text import fitting, near, same

# `pc Itzili: phy 3 …` gives a sheet, and no caption, unless quotes are round it all.
_SHEET_AFTER_COLON = re.compile(
    r':\s+(?!"[^"]*"$|«.*»$)'
    # One or two words, then a value: a number or a level, such as `3`, `9+` or `faible`.
    r"(?:\S+\s+){1,2}(?:[+-]?[0-9]+\+?|faible|[ée]lev[ée]e?|interm\w+|tr[èe]s)(?:[\s,]|$)",
    re.IGNORECASE,
)

# The punctuation inside a sheet, which is read as a space. The colon of a caption is not matched,
# since it comes after a value.
_BEFORE_A_VALUE = re.compile(
    # `phy: 2` or `phy=faible`, if the line ends there or goes on as a sheet does
    r"(?<=[^\d\s])[:=](?=\s*(?:[+-]?[0-9]+\+?|faible|[ée]lev[ée]e?|interm\w+|tr[èe]s \w+)"
    r"\s*(?:$|[,:;]|\s[^:,]+[:=]|\s\D+\d))"
    # `phy : 2`, and the semicolon of `phy 2; men 1`
    r"|(?<=[^\d\s] )[:=](?=\s*[+-]?[0-9])|(?<=[\d+]);",
    re.IGNORECASE,
)
# A word that may be part of a name: `Loup`, but not `x3`, `phy2` or anything in quotes.
_PLAIN_WORD = re.compile(r"(?![x×][0-9])[^\W\d][^\s,=+/\"«»:\d]*(?![^\s,:=])")
_BARE_NUMBERS = re.compile(r"[0-9]+(?:[\s,/]+[0-9]+\b)+")  # `4 2 1`, or `4/2/1`
LONGEST_NAME = 4  # words, with no quotes
_LIKENESS = 0.85  # from 0 to 1: how close a word must be to a number's name to be a slip for it


class NewSheet(NamedTuple):
    name: str
    traits: dict[str, int]
    numbers: dict[str, int]


def name_on_a_sheet(reader: Reader) -> str | None:
    """Take an unquoted name of several words: the `Vieux Loup` of `pc Vieux Loup phy 3`.

    It must be followed by a comma, by one of the game's traits or numbers, or by no value at all.
    Otherwise nothing is taken, and the caller reads a name of one word.
    """
    start = reader.at
    ends = _ends_of_the_words_ahead(reader)
    # Try the first word as the name, then the first two, and so on.
    for count, end in enumerate(ends, start=1):
        reader.move_to(end)
        if _name_ends_here(reader, count, ends):
            name = " ".join(reader.text[start:end].split())
            # A name of one word is left for the caller.
            if count > 1 and len(name) <= limits.NAME_LENGTH:
                return name
            break
    reader.at = start
    return None


def _name_ends_here(reader: Reader, count: int, ends: list[int]) -> bool:
    """Is the name complete after `count` words? `ends` says where each of the plain words ends."""
    # In `Vieux Loup`, the name is all the words. In `Bran Lance 2`, the last word is a trait.
    a_value_follows = reader.at_number or _at_level(reader)
    is_all_the_words = count == len(ends) and count <= LONGEST_NAME and not a_value_follows
    # In `Vieux Loup phy 3`, the `rest` after `Loup` is `phy`, which begins a trait's name.
    rest = reader.text[reader.at : ends[-1]].rstrip(":")
    sheet_follows = len(rest) > 1 and bool(fitting(rest, _words_of_a_sheet(reader)))
    return reader.after_comma or is_all_the_words or sheet_follows


def _words_of_a_sheet(reader: Reader) -> list[str]:
    """The game's traits, and every spelling of a sheet's numbers and of a follower's appetites."""
    keys = (*fields_of(reader.state), *reader.state.ruleset.meals)
    spellings = (word for key in keys for word in reader.vocabulary.keywords[key])
    return [*reader.state.ruleset.traits, *spellings]


def _ends_of_the_words_ahead(reader: Reader) -> list[int]:
    """Where each word ahead ends, up to a number, a level, a comma or a colon. It takes nothing."""
    start = reader.at
    ends: list[int] = []
    while word := reader.sees(_PLAIN_WORD):
        if ends and (reader.after_comma or _at_level(reader)):
            break
        ends.append(word.end())
        reader.move_to(word.end())
    reader.at = start
    return ends


def _at_level(reader: Reader) -> bool:
    """Does the name of a level come next?"""
    start = reader.at
    level = terms.adjective(reader, reader.profile.levels)
    reader.at = start
    return level is not None


def on_a_new_sheet(state: State, player: bool) -> dict[str, SheetNumber]:
    """The numbers that `pc` may give if `player`, or else that `npc` may, by key."""
    return {
        key: field
        for key, field in fields_of(state).items()
        if field.on_a_new_sheet and (field.players or not player)
    }


def looks_like_a_sheet(text: str) -> bool:
    """Would those words, after a new name and a colon, be read as its traits?"""
    return _SHEET_AFTER_COLON.match(f": {text}") is not None


def read_sheet(
    reader: Reader, name: str, player: bool, more: Sequence[SheetNumber] = ()
) -> NewSheet:
    """Read the traits and numbers after a name, in any order. `more` are a follower's appetites."""
    _pass_over_punctuation(reader)
    _check_not_bare_numbers(reader)
    fields = on_a_new_sheet(reader.state, player)
    appetites = {field.key: field for field in more}
    standard = list(reader.state.ruleset.traits)
    traits: dict[str, int] = {}
    numbers: dict[str, int] = {}
    while True:
        reader.expect(lambda: (trait for trait in standard if trait not in traits))
        if key := reader.keyword(*appetites):
            _check_once(reader.voice.spelled(key), repeated=key in numbers)
            what = _("a value for {field}", field=reader.voice.spelled(key))
            numbers[key] = reader.number(what, 0, appetites[key].highest)
        elif key := number_ahead(reader, fields):
            _check_once(reader.voice.term(key), repeated=key in numbers)
            lowest = 1 if is_track(reader.state, key) else None  # nobody starts with no hit points
            numbers[key] = field_value(reader, fields[key], lowest)
        elif reader.done:
            break
        elif not reader.keyword("and"):
            trait = trait_name(reader)
            _check_once(trait, repeated=same(trait, traits) is not None)
            traits[trait] = _value_of_the_trait(reader, trait)
    sheet = NewSheet(name, _standard_first(traits, standard), numbers)
    _check_whole(reader, sheet, player)
    return sheet


def _pass_over_punctuation(reader: Reader) -> None:
    """Have `pc Ana: phy: 2; men=1` read as `pc Ana phy 2 men 1`. A caption is left alone."""
    if reader.at_colon and _SHEET_AFTER_COLON.match(reader.plain, reader.at):
        reader.drop_colon()
    if not reader.at_colon:
        reader.blank_out(_BEFORE_A_VALUE)


def _standard_first(traits: dict[str, int], standard: list[str]) -> dict[str, int]:
    """Those traits, with the game's own first and in its order."""
    return {trait: traits[trait] for trait in standard if trait in traits} | traits


def bare_numbers(reader: Reader) -> dict[str, str]:
    """Pair the numbers of `pc Bran 4 2 1` with the characteristics, in the rulebook's order.

    The result is empty unless there is exactly one number for each characteristic.
    """
    typed = reader.sees(_BARE_NUMBERS)
    traits = game_of(reader.state).characteristics(reader.state.ruleset)
    if not typed:
        return {}
    values = re.findall("[0-9]+", typed[0])
    if len(traits) > 1 and len(values) == len(traits):
        return dict(zip(traits, values, strict=True))
    return {}


def _check_not_bare_numbers(reader: Reader) -> None:
    """Refuse `pc Bran 4 2 1`, and suggest the same line with a name before each number."""
    if values := bare_numbers(reader):
        named = " ".join(f"{typeable(trait)} {value}" for trait, value in values.items())
        question = did_you_mean([f"`{named}`"])
        message = _("Each number needs its trait's name.")
        suggestions = rewritten(reader, named)
        raise Refusal(message, question, question=question, suggestions=suggestions)


def rewritten(reader: Reader, label: str, **more: str) -> list[Suggestion]:
    """Suggest the typed line in its usual form, with the fields in `more` filled in.

    There is no suggestion if the line can't be read as a draft (a command and its fields).
    """
    try:
        draft = read_draft(reader.voice, reader.text[reader.began :])
    except Refusal:
        return []
    for field, value in more.items():
        draft = draft.filled(field, (value,))
    prefixes = reader.text[: reader.began]  # such as `fix 3 secret`
    return [Suggestion(label, prefixes + write(reader.voice, draft))]


def number_ahead(reader: Reader, fields: dict[str, SheetNumber]) -> str | None:
    """Take the word for one of these numbers, if it comes next, and return its key."""
    standard = list(reader.state.ruleset.traits)
    return reader.keyword(*fields) or _field_cut_short(reader, fields, standard)


def _field_cut_short(
    reader: Reader, fields: dict[str, SheetNumber], standard: list[str]
) -> str | None:
    """Take the start of a number's name, such as `vig` for Vigueur, and return its key.

    The start of one of the game's `standard` traits is left for `trait_name`. A word that only
    looks like a number's is refused: it makes no trait, unless it is quoted.
    """
    typed = reader.bare_word
    if len(typed) < 2 or fitting(typed, standard):
        return None
    keys_by_spelling = {spelled(key, tongue): key for key in fields for tongue in LANGUAGES}
    if len(typed) > 2:  # two letters are too few to stand for a number, but `hp` gets a hint below
        keys = {keys_by_spelling[name] for name in fitting(typed, keys_by_spelling)}
        if len(keys) == 1:
            reader.word("")
            return keys.pop()
    if hint := _hint_for_a_lookalike(reader, fields, keys_by_spelling):
        raise Refusal(
            _("“{typed}” is not something that this sheet holds.", typed=reader.peek()),
            f"{hint} " + _("In quotes, it would be a trait's name."),
        )
    return None


def _hint_for_a_lookalike(
    reader: Reader, fields: dict[str, SheetNumber], keys_by_spelling: dict[str, str]
) -> str:
    """What to tell the GM, if the next word seems meant as a number: `life`, `hp` or `hunger`."""
    typed = reader.bare_word
    meant = [key for key, field in fields.items() if typed in field.tried.split()]
    if not meant:
        meant = [keys_by_spelling[slip] for slip in near(typed, keys_by_spelling, _LIKENESS)]
    if meant:
        return did_you_mean([f"`{spelled(meant[0])}`"])
    # `effort` is not taken for a misplaced number, so a trait may have that name.
    set_elsewhere = [key for key in fields_of(reader.state) if key != "effort"]
    if reader.sees_keyword(*set_elsewhere) or typed in ("hp", "pv", "pdv"):
        return _("`set` writes a gauge. `help pc` and `help npc` show what a sheet holds.")
    return ""


def trait_name(reader: Reader) -> str:
    """Take a trait's name: one of the game's own, which may be cut short, or else a new one."""
    standard = list(reader.state.ruleset.traits)
    for phrase, end in reader.phrases():
        if trait := same(phrase, standard):
            reader.move_to(end)
            return trait
    ends = [] if reader.at_quote else _ends_of_the_words_ahead(reader)
    start = reader.at
    typed = terms.new_name(reader, _("a trait's name"))
    # The name may have several words, as `Tir à l'arc` has.
    if len(ends) > 1 and _continues_a_name(reader, reader.text[reader.at : ends[-1]].split()):
        reader.move_to(ends[-1])
        return " ".join(reader.text[start : ends[-1]].split())
    fits = fitting(typed, standard)
    if len(fits) > 1:
        raise ambiguous(reader, typed, fits)
    return fits[0] if fits else typed


def _continues_a_name(reader: Reader, later_words: list[str]) -> bool:
    """Are those words the rest of a trait's name, as in `Tir à l'arc 2`?

    They are not if there are many, or if the last is one of the game's own traits or numbers.
    """
    if not later_words or len(later_words) > LONGEST_NAME:
        return False
    last = later_words[-1]
    return not (len(last) > 2 and fitting(last, _words_of_a_sheet(reader)))


def _value_of_the_trait(reader: Reader, trait: str) -> int:
    """Take a trait's value. A word in its place is most often the rest of a name: advise quotes."""
    if reader.peek()[:1].isalpha() and not reader.profile.levels:
        message = reader.wanted(_("a value for “{trait}”", trait=trait)).message
        raise Refusal(
            message,
            _('Put quotes round a name with spaces: "Vieux Loup". Text follows a colon.'),
        )
    return trait_value(reader, trait)


def _check_once(name: str, repeated: bool) -> None:
    if repeated:
        raise Refusal(_("{trait} is given twice.", trait=name), _("Give each value once."))


def _check_whole(reader: Reader, sheet: NewSheet, player: bool) -> None:
    """Refuse a sheet that lacks a characteristic. An NPC may have a flat pool, or no traits."""
    name, traits, numbers = sheet
    needed = game_of(reader.state).characteristics(reader.state.ruleset)
    missing = [trait for trait in needed if trait not in traits]
    has_a_flat_pool = "pool" in numbers  # one number of dice for every roll
    is_an_npc_with_no_traits = not player and not traits
    if not missing or has_a_flat_pool or is_an_npc_with_no_traits:
        return
    if player:
        message = _("{name} still needs {traits}.", name=name, traits=words.listing(missing))
    else:
        message = _("{name} needs a pool, or {traits}.", name=name, traits=words.listing(missing))
    example = _(reader.profile.examples["pc" if player else "npc"])
    for typed in traits:
        if close := near(typed, missing):
            hint = _("Is “{typed}” a slip for {trait}?", typed=typed, trait=close[0])
            raise reader.meant(Refusal(message, hint), typed, [close[0]])
    raise Incomplete(message, _("For example: {example}", example=example))
