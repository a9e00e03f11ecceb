"""Guessing what a line that was not understood may have meant. The caller tries out each guess.

There is no rule for any one sentence. A guess is made in two steps:

1. Find a *cue*: a word that names a command, or that people try for it. In `Tom takes 4 damage`,
   `damage` is a cue for `hit`.
2. Make a line of that command from the other words: in their order, for its grammar to read; and
   in any order, by filling its fields. That gives `hit Tom 4`.

`reader` is the cursor that stopped in the typed line, and its `prefixes` are any `secret` or
`force`. A word `matters` unless it is a filler such as `the`. A draft is a command with values for
some of its fields, which `write` turns into a line. `bare` puts a text in lower case, without
accents.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import frozen

from replay.spelling import bare
from tracker.language import hints, times
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import fields, is_missing
from tracker.language.drafts.kinds import Choice, Known
from tracker.language.drafts.writing import write
from tracker.language.guessed_fields import VERB, fillings
from tracker.language.loose_words import (
    is_a_thing,
    join_words,
    matters,
    plain,
    split_words,
    unknown_words,
)
from tracker.language.reader import Reader
from tracker.language.registry import Command
from tracker.refusal import Refusal
from tracker.text import same

LONGEST = 16  # words. A longer line is prose
MOST_COMMANDS = 5  # that are guessed at, for one line

# What a cue adds to its command's score.
OWN_WORD = 3  # one of the command's own spellings
TRIED_WORD = 2  # a word that people try for it
LITTLE_WORD = 1  # the same, if it is a filler such as `takes`

# The first word of a question, in English or in French.
_ASKING = re.compile(r"(?:wh(?:at|o|ose|ich|ere|en|y)|how|qui|quel(?:le)?s?|comment|combien|qu)\b")


@frozen
class Guess:
    """A line that may be what was meant. It has not been tried yet."""

    line: str
    command: Command
    score: int = 0  # how plainly the typed line names that command
    left_out: int = 0  # typed words that may matter, and that this line does not have
    as_text: int = 0  # typed words that it only keeps, as a text or a new name


class _Candidate(NamedTuple):
    """A command that the typed line may mean."""

    command: Command
    score: int
    cues: list[int]  # the places, among the line's words, of those that stand for it


def guesses(reader: Reader, likely: Sequence[str] = ()) -> Iterator[Guess]:
    """Yield guesses at the line that the reader stopped in.

    `likely` names commands that its first word is already thought to stand for.
    """
    said = split_words(reader.text[reader.began :])
    if len(said) > LONGEST:
        return
    for candidate in _candidates(reader, said, likely):
        # `rations` is a cue for `stock`, but is also needed as the thing that is stocked.
        cues = [place for place in candidate.cues if not is_a_thing(reader, said[place])]
        words = [VERB if place in cues else word for place, word in enumerate(said)]
        if not cues:
            words.insert(0, VERB)
        begun = _draft_from_the_cues(reader, candidate.command, [said[place] for place in cues])
        yield from _by_its_grammar(reader, candidate, begun, words)
        yield from _by_its_fields(reader, candidate, begun, words)


def as_a_note(reader: Reader) -> str:
    """Return a `note` line that holds the whole typed line, and is secret if that was."""
    draft = _blank_draft(reader, "note")
    [text_field] = fields(reader.voice, draft)
    text = reader.text[reader.began :]
    return write(reader.voice, draft.filled(text_field.name, (text,)))


def lacks_a_command(reader: Reader) -> bool:
    """Did the reader stop before it had found a command, other than `secret` or `force`?"""
    return reader.command is None or reader.command.name in ("secret", "force")


def is_a_question(reader: Reader) -> bool:
    """Does the line ask something? Then it is meant to change nothing."""
    line = bare(reader.text[reader.began :]).removeprefix("a ")  # `à qui le tour`
    return line.endswith("?") or _ASKING.match(line) is not None


# Step 1: which command?


def _candidates(reader: Reader, said: list[str], likely: Sequence[str]) -> list[_Candidate]:
    """Return the commands that those words most plainly name, the best first."""
    found = []
    # If the line began as a command and failed, that command's word counts as a cue for every
    # other candidate too, so that it is not left over as a value.
    failed_commands_word: list[int] = []
    for command in reader.vocabulary.offered(reader.state):
        score, cues = _score_and_cues(reader, command, said, likely)
        if command is reader.command and cues:  # the line failed as this command: rank it lower
            score = max(score - TRIED_WORD, LITTLE_WORD)
            failed_commands_word = [cues[0]]
        if score and command.name not in ("secret", "force", "quit"):
            found.append(_Candidate(command, score, cues))
    found.sort(key=lambda candidate: candidate.score, reverse=True)
    return [
        each._replace(cues=[*each.cues, *failed_commands_word]) for each in found[:MOST_COMMANDS]
    ]


def _score_and_cues(
    reader: Reader, command: Command, said: list[str], likely: Sequence[str]
) -> tuple[int, list[int]]:
    """Return how plainly those words name a command, and the places of the words that do."""
    own = hints.own_words(command)
    tried = command.tried.split()
    score = 0
    cues = []
    for place, word in enumerate(said):
        if _is_a_name_or_a_unit(reader, said, place):
            continue
        weight = _weight(plain(word), own, tried)
        if weight:
            score += weight
            cues.append(place)
    if command.name in likely:
        score += OWN_WORD
        cues.insert(0, 0)  # the first word
    if not cues and said and _is_about(reader, command, said[0]):
        score = TRIED_WORD
    return score, cues


def _is_a_name_or_a_unit(reader: Reader, said: list[str], place: int) -> bool:
    """Is that word someone's name, or the `days` of `3 days`? Neither is ever a cue."""
    word = bare(plain(said[place]))
    follows_a_number = place > 0 and said[place - 1].isdigit()
    if follows_a_number and re.fullmatch(times.ANY_UNIT, word):
        return True
    return word in reader.roster.exact


def _weight(word: str, own: list[str], tried: list[str]) -> int:
    """Return what a word adds to the score of a command that has those own and tried words."""
    if matters(word) and hints.is_one_of(word, own):
        return OWN_WORD
    if matters(word) and hints.is_one_of(word, tried):
        return TRIED_WORD
    if bare(word) in tried:
        return LITTLE_WORD
    return 0


def _is_about(reader: Reader, command: Command, word: str) -> bool:
    """Is that the name of something that this command acts on, as a countdown's is for `tick`?"""
    if command.ends_with == "line":  # it holds another line, as `prep` does
        return False
    declared = fields(reader.voice, Draft(command.name))
    if not declared:
        return False
    kind = declared[0].kind
    # A `Known` field takes one of the campaign's own names. `same` ignores case and accents.
    return isinstance(kind, Known) and bool(same(word, kind.names))


# Step 2: which line? Here, `words` are the typed ones, with VERB in place of the cues.


def _blank_draft(reader: Reader, command: str) -> Draft:
    """Return a draft of that command with no field filled, and with the typed line's prefixes."""
    return Draft(command, secret="secret" in reader.prefixes, force="force" in reader.prefixes)


def _draft_from_the_cues(reader: Reader, command: Command, cues: list[str]) -> Draft:
    """Return the command's draft, with any choice filled in that a cue names, such as `remove`."""
    draft = _blank_draft(reader, command.name)
    for field in fields(reader.voice, draft):
        if isinstance(field.kind, Choice):
            for cue in cues:
                with suppress(Refusal):
                    draft = draft.filled(field.name, field.kind.read(Reader(cue, reader.state)))
    return draft


def _by_its_grammar(
    reader: Reader, candidate: _Candidate, begun: Draft, words: list[str]
) -> Iterator[Guess]:
    """Yield the command, then the words that followed its cue: as typed, and without fillers."""
    command = candidate.command
    if not lacks_a_command(reader) and command is not reader.command:
        return  # the words were meant for another grammar: `set Tom hp +2` is not `hit Tom +2`
    before_the_verb = words[: words.index(VERB)]
    if any(matters(word) for word in before_the_verb):
        return  # as in `Tom takes 4 damage`, which is left to `_by_its_fields`
    while words and not matters(words[0]):
        words = words[1:]
    if begun.values:  # a cue has already named a choice, such as `remove`
        start = write(reader.voice, begun)
    else:
        start = " ".join([*reader.prefixes, command.spelled])
    as_typed = join_words([word for word in words if word != VERB])
    shortened = " ".join(plain(word) for word in words if matters(word))
    unknown = len(unknown_words(reader, words))
    for rest in dict.fromkeys([as_typed, shortened]):
        yield Guess(f"{start} {rest}".strip(), command, candidate.score, as_text=unknown)


def _by_its_fields(
    reader: Reader, candidate: _Candidate, begun: Draft, words: list[str]
) -> Iterator[Guess]:
    """Yield a line for each way in which the words fill the command's fields."""
    command, score = candidate.command, candidate.score
    was_typed = command is reader.command
    is_plainly_named = _is_plainly_named(reader, candidate)
    for draft, rest, as_text in fillings(reader, begun, words, seen=frozenset(begun.values)):
        left_out = _how_many_matter(rest)
        if left_out and was_typed and _lacks_its_character(reader, draft):
            continue  # `hit Tmo 2` is told that nobody is called so, and not offered `hit 2`
        if _holds_a_name(reader, rest):
            continue  # `Lise heals Tom` is not offered `heal Lise`
        ignores_every_word = bool(left_out) and not draft.values
        if is_plainly_named or not ignores_every_word:
            yield Guess(write(reader.voice, draft), command, score, left_out, as_text)
        if left_out and len(draft.values) > 1 and "who" in draft.values:
            # The caller never offers a complete line that leaves typed words out, and this draft
            # may be one. So also guess only the character: the GM is then asked for the rest.
            only_who = begun.filled("who", draft.values["who"])
            yield Guess(write(reader.voice, only_who), command, score, left_out, as_text)


def _is_plainly_named(reader: Reader, candidate: _Candidate) -> bool:
    """Was this the line's command, or does a line that had none hold one of its own words?"""
    if candidate.command is reader.command:
        return True
    return candidate.score >= OWN_WORD and lacks_a_command(reader)


def _how_many_matter(words: list[str]) -> int:
    return len([word for word in words if matters(word)])


def _lacks_its_character(reader: Reader, draft: Draft) -> bool:
    declared = fields(reader.voice, draft)
    return any(field.name == "who" and is_missing(field, draft) for field in declared)


def _holds_a_name(reader: Reader, words: list[str]) -> bool:
    return any(bare(plain(word)) in reader.roster.exact for word in words)
