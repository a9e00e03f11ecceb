"""Finding commands by a GM's own words, in either language: "poison", "météo", "heal itz"."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from attrs import evolve, frozen

from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.finding.phrases import PHRASES
from tracker.i18n import LANGUAGES, _, speaking
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, fields, with_defaults
from tracker.language.drafts.kinds import Option
from tracker.language.registry import Command, profile_of
from tracker.language.vocabulary import vocabulary_of
from tracker.plurals import singulars
from tracker.text import closest, search_words
from tracker.voice import Voice

# What a word of the query is worth, by where a command has it.
IN_ITS_NAME = 10
IN_ITS_TITLE = 8
AMONG_ITS_OTHER_WORDS = 7
IN_ITS_DESCRIPTION = 3
# That worth is multiplied by these, if the word is only begun or has a typing slip.
CUT_SHORT = 0.8
MISTYPED = 0.6
FILLS_A_FIELD = 2  # added for each value that the query gives, such as the itz of "heal itz"

MOST_ACTIONS = 6
_LITTLE_WORDS = frozenset(
    search_words("a an the to of for on in with and un une le la les l de du d au aux en et pour")
)
_A_DIE = re.compile(r"\bdé\b", re.IGNORECASE)  # French for a die, not to be dropped as “de”
_A_SENTENCE_WITH_SYNTAX = re.compile(r"[^.]*`[^.]*\.?")  # such as "With `add`, they join it."

Worths = dict[str, int]  # for one command: each word that finds it, and what that word is worth


@frozen
class FoundAction:
    button: Button
    description: str
    filled: Sequence[str] = ()  # the labels of the values that the query gave


def listed_commands(board: Board) -> list[Command]:
    offered = vocabulary_of(board.state.ruleset).offered(board.state)
    return [command for command in offered if command.is_listed]


def action_of(board: Board, command: Command) -> FoundAction:
    """Return a command as the finder lists it, with no field filled."""
    [button] = board.buttons.card_of(command.name)
    if phrase := PHRASES.get(command.name):
        description = _(phrase.description)
        button = evolve(button, icon=button.icon or phrase.icon)
    else:
        summary = command.summary_in(profile_of(board.state))
        description = _A_SENTENCE_WITH_SYNTAX.sub("", summary).strip() or summary.replace("`", "")
    return FoundAction(evolve(button, label=command.title), description)


def telling_words(query: str) -> list[str]:
    """Split a query into words, less those such as "the", unless it has no others."""
    every = list(dict.fromkeys(search_words(_A_DIE.sub("dice", query))))
    return [word for word in every if word not in _LITTLE_WORDS] or every


def actions_for(board: Board, words: list[str], names: set[str]) -> list[FoundAction]:
    """Return the likeliest actions, the best first.

    `names` are those of the words that begin a name in the campaign. Such a word is no typing slip.
    """
    worths = {command: _worths_of(command) for command in listed_commands(board)}
    slips = _slips_mended([word for word in words if word not in names], worths.values())
    scores = {command: _score(own, words, slips) for command, own in worths.items()}
    best = max(scores.values(), default=0)
    likely = [command for command in scores if scores[command] > best / 3]
    likely.sort(key=lambda command: -scores[command])
    ranked = []
    for command in likely[:MOST_ACTIONS]:
        # A word that is not in the command's name or title may be a value for one of its fields.
        spare = [word for word in words if worth(word, worths[command]) <= AMONG_ITS_OTHER_WORDS]
        action = _filled_in(board.voice, action_of(board, command), spare)
        ranked.append((scores[command] + FILLS_A_FIELD * len(action.filled), action))
    ranked.sort(key=lambda scored: -scored[0])
    return [action for _score, action in ranked]


def worth(word: str, worths: Worths) -> float:
    """Say how well a word of the query fits: whole, as a plural, or as the start of a word."""
    whole = max(worths.get(form, 0) for form in (word, *singulars(word)))
    begun = max((worths[own] for own in worths if own.startswith(word)), default=0)
    return max(whole, CUT_SHORT * begun)


def _score(worths: Worths, words: list[str], mended_slips: list[str]) -> float:
    as_typed = sum(worth(word, worths) for word in words)
    return as_typed + MISTYPED * sum(worths.get(word, 0) for word in mended_slips)


@lru_cache(maxsize=512)
def _worths_of(command: Command) -> Worths:
    """Return every word that finds a command, in both languages."""
    phrase = PHRASES.get(command.name)
    texts = [
        (IN_ITS_NAME, f"{command.names} {command.also}"),
        (AMONG_ITS_OTHER_WORDS, f"{command.tried} {phrase.sought_as if phrase else ''}"),
    ]
    for tongue in LANGUAGES:
        with speaking(tongue):
            description = _(phrase.description if phrase else command.summary, **command.braces())
            texts += [(IN_ITS_TITLE, command.title), (IN_ITS_DESCRIPTION, description)]
    worths = {}
    for value, text in sorted(texts):  # so a word keeps its highest worth
        for word in search_words(text):
            if word not in _LITTLE_WORDS:
                worths[word] = value
    return worths


def _slips_mended(words: list[str], every_worths: Iterable[Worths]) -> list[str]:
    """For each word that begins no known one, return the known word that is a slip away, if any."""
    known: set[str] = set()
    key_words: set[str] = set()  # a slip is not mended into a mere word of a description
    for worths in every_worths:
        known.update(worths)
        key_words.update(own for own in worths if worths[own] > IN_ITS_DESCRIPTION)
    mended = []
    for word in words:
        is_known = any(own.startswith(word) for own in known)
        if not is_known and (meant := closest(word, sorted(key_words))):
            mended.append(meant)
    return mended


def _filled_in(voice: Voice, action: FoundAction, words: list[str]) -> FoundAction:
    """Put in the action's fields, in their order, whatever those words name."""
    draft = action.button.draft
    labels: list[str] = []
    while words and (found := _first_named(voice, draft, words)):
        field, option = found
        draft = draft.filled(field.name, (*draft.every(field.name), option.value))
        labels.append(option.label)
        used = _words_in_label(option, words)
        words = [word for word in words if word not in used]
    return evolve(action, button=evolve(action.button, draft=draft), filled=labels)


def _first_named(voice: Voice, draft: Draft, words: list[str]) -> tuple[Field, Option] | None:
    """Find an option that the words name, with its field.

    The earliest word goes first, so that in "attack ana wolf" it is Ana who attacks.
    """
    declared = fields(voice, with_defaults(voice, draft))
    empty = [field for field in declared if not draft.every(field.name)]
    open_to_more = [field for field in declared if field.kind.control == "several"]
    for word in words:
        for field in [*empty, *open_to_more]:
            if not _may_be_filled(field, word):
                continue
            if option := _only_fit(field.kind.options(voice), word, words):
                return field, option
    return None


def _only_fit(options: Iterable[Option], word: str, words: list[str]) -> Option | None:
    """Of the options that this word names, return the one that the words fit best, if one does."""

    def fit(option: Option) -> tuple[int, bool]:
        used = _words_in_label(option, words)
        is_whole = set(used) == set(search_words(option.label))
        return len(used), is_whole

    named = [option for option in options if _words_in_label(option, [word])]
    best = max(map(fit, named), default=None)
    winners = [option for option in named if fit(option) == best]
    return winners[0] if len(winners) == 1 else None


def _words_in_label(option: Option, words: list[str]) -> list[str]:
    """Return those of the words that are in the option's label."""
    own = search_words(option.label)
    return [word for word in words if _is_or_begins_one_of(word, own)]


def _may_be_filled(field: Field, word: str) -> bool:
    """May the query's word go into that field?

    A number goes only into a field that must be filled. Nothing goes into `but`, the field for the
    names after `except`.
    """
    if not field.is_drawn or field.name == "but":
        return False
    if word.isdecimal() and field.need != "needed":
        return False
    return field.kind.control in ("one", "several", "blank")


def _is_or_begins_one_of(word: str, own_words: list[str]) -> bool:
    """Is it one of those words, or the start of one?

    A single letter must match whole. So must a word that ends in a digit: wolf1 is not wolf12.
    """
    if word[-1].isdecimal() or len(word) < 2:
        return word in own_words
    return any(own.startswith(word) for own in own_words)
