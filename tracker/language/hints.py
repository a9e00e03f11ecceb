"""Finding the commands that some words may stand for, for `help` and for a mistyped line.

They are only ever suggested, and never run. Besides its own words, each command lists words that
people are known to try for it, as `damage` for `hit`.

`command.tried` has those words. A slip is a typing mistake. `bare` puts a text in lower case,
without accents. `search_words` splits a text into such words.
"""

from collections import Counter
from collections.abc import Sequence

from replay.spelling import bare
from replay.state import State
from tracker.i18n import _
from tracker.language.reader import Reader, short
from tracker.language.registry import Command, profile_of
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import NoCommand, Refusal, UnknownName
from tracker.text import search_words

STEM = 6  # letters of a word that are looked for in the commands' summaries
COMMON = 4  # a word that is in more summaries than this says nothing
MOST = 3  # commands that are suggested
MOST_WORDS = 6  # of a question to `help`, that are looked at
LONG_WORD = 8  # letters, from which a word may have two slips
# What English or French may add to a verb.
_ENDINGS = ("", "s", "e", "es", "d", "ed", "ing", "r", "er", "ee", "ees", "nt", "ent", "ons", "ez")


def not_a_command(reader: Reader, typed: str) -> Refusal:
    """Return the refusal of a word that was just read, and is no command.

    If it is a name, as in `Ana jumps`, then it is the next word that is at fault.
    """
    rest = reader.text[reader.at :].split()
    if rest and reader.roster.knows(typed):
        # Any number is skipped, since it may be part of the name, as in `Bandit 2 jumps`.
        typed = next((word for word in rest if not word.isdigit()), typed)
    message = _("“{typed}” is not a command.", typed=short(typed))
    if reader.bare_word in reader.vocabulary.after_a_name:  # `Ogre attacks`, with no Ogre
        return UnknownName(typed, message, what_to_type())
    return NoCommand(message, what_to_type())


def what_to_type() -> str:
    return _("`help` shows what to type; `note` records any text.")


def own_words(command: Command) -> list[str]:
    """Return all the spellings that are read as that command."""
    return bare(f"{command.names} {command.also} {command.after_a_name}").split()


def is_a_word_of_ours(state: State, typed: str) -> bool:
    """Is this a word that people try for some command? Then it is no slip for another."""
    offered = vocabulary_of(state.ruleset).offered(state)
    return any(bare(typed) in command.tried.split() for command in offered)


def is_one_of(typed: str, words: Sequence[str]) -> bool:
    """Is it one of these words, but for its ending? `soigner` is `soigne`, `heals` is `heal`."""
    word = bare(typed)
    if word in words:
        return True
    stems = {word.removesuffix(ending) for ending in _ENDINGS}
    # A stem may have lost its final e with the ending: `soigner` gives `soign`, for `soigne`.
    return any(len(stem) > 2 and (stem in words or f"{stem}e" in words) for stem in stems)


def about(state: State, typed: Sequence[str]) -> list[Command]:
    """Return the commands that `help` should show for those words.

    They are the commands that the words name; or else whose summaries hold them; or else that a
    single word is a slip for.
    """
    wanted = [word for word in search_words(" ".join(typed[:MOST_WORDS])) if len(word) > 2]
    scores = _in_the_spellings(state, wanted) or _in_the_summaries(state, wanted)
    if not scores:
        return slips(state, typed[0]) if len(typed) == 1 else []
    best = max(scores.values())
    return [command for command, score in scores.items() if score == best][:MOST]


def _in_the_spellings(state: State, wanted: Sequence[str]) -> Counter[Command]:
    """Count, for each command, the wanted words that are its own or that people try for it."""
    scores: Counter[Command] = Counter()
    for command in vocabulary_of(state.ruleset).offered(state):
        spellings = [*own_words(command), *command.tried.split()]
        for word in wanted:
            if is_one_of(word, spellings):
                scores[command] += 1
    return scores


def _in_the_summaries(state: State, wanted: Sequence[str]) -> Counter[Command]:
    """Count, for each command, the wanted words that its summary holds, in either language."""
    summaries = {}
    for command in vocabulary_of(state.ruleset).offered(state):
        both = f"{command.summary} {command.summary_in(profile_of(state))}"
        summaries[command] = {word[:STEM] for word in search_words(both)}
    scores: Counter[Command] = Counter()
    for word in wanted:
        holding = [command for command, stems in summaries.items() if word[:STEM] in stems]
        if len(word) > 3 and len(holding) <= COMMON:
            scores.update(holding)
    return scores


def slips(state: State, typed: str) -> list[Command]:
    """Return the commands that a word is the start of, or a typing slip for. `quit` is never one.

    Only those that are closest are kept.
    """
    from rapidfuzz.distance import OSA  # counts letters added, dropped, changed or swapped

    typed = bare(typed)
    furthest = 1 if len(typed) < LONG_WORD else 2
    distances: dict[Command, int] = {}
    for spelling, command in vocabulary_of(state.ruleset).by_spelling.items():
        if len(typed) > 1 and spelling.startswith(typed):
            distance = 1
        else:
            distance = OSA.distance(typed, spelling, score_cutoff=furthest)
        if distance > furthest:
            continue
        if len(typed) <= 2 and typed[:1] != spelling[0]:
            continue  # so short a word is close to too many, unless it begins alike
        if command.available(state) and command.name != "quit":
            distances[command] = min(distance, distances.get(command, distance))
    closest = min(distances.values(), default=0)
    return [command for command, distance in distances.items() if distance == closest][:MOST]
