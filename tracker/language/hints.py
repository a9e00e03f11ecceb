"""What to say of a first word that is no command."""

from collections import Counter
from collections.abc import Sequence

from replay.spelling import bare
from replay.state import State
from tracker.i18n import _
from tracker.language.reader import Reader, did_you_mean, short
from tracker.language.registry import Command, profile_of
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import NoCommand, Refusal, UnknownName
from tracker.text import near, search_words

STEM = 6  # letters of a word that are looked for in the summaries
COMMON = 4  # summaries; a word that is in more says nothing


def not_a_command(reader: Reader, typed: str) -> Refusal:
    """After a name, a later word may show what was meant: `Itzili perd 2 pv`."""
    rest = reader.text[reader.at :].split()
    is_a_name, slips = reader.roster.knows(typed), _slips(reader, bare(typed))
    message = _(
        "“{typed}” is not a command.", typed=short(rest[0] if is_a_name and rest else typed)
    )
    if rest and bare(rest[0]) in reader.vocabulary.after_a_name:
        close = near(typed, reader.roster.offered(groups=True))
        hint = "" if close else _("`help` shows what to type; `note` records any text.")
        if close or not (slips or synonym(reader, typed)):
            return reader.meant(UnknownName(typed, message, hint), typed, close)
    if slips and not synonym(reader, typed) and not is_a_name:
        hint = did_you_mean(f"`{command.spelled}`" for command in slips)
        refusal = NoCommand(message, hint, [command.name for command in slips], is_a_slip=True)
    else:
        likely = about(reader.state, rest if is_a_name else [typed, *rest])
        hint = _("`help` shows what to type; `note` records any text.")
        refusal = NoCommand(message, hint, [command.name for command in likely])
    return refusal


def about(state: State, typed: Sequence[str]) -> list[Command]:
    """The commands that those words are likeliest to mean: by their names, then their summaries."""
    vocabulary, profile = vocabulary_of(state.ruleset), profile_of(state)
    wanted = [word for word in search_words(" ".join(typed[:6])) if len(word) > 2]
    scores: Counter[Command] = Counter()
    summaries = {}
    for command in vocabulary.offered(state):
        own = {*bare(f"{command.names} {command.also} {command.tried}").split()}
        scores[command] = sum(2 for word in wanted if word in own)
        both = f"{command.summary} {command.summary_in(profile)}"
        summaries[command] = {word[:STEM] for word in search_words(both)}
    if not +scores:
        for word in (word for word in wanted if len(word) > 3):
            if (
                len(holding := [c for c, stems in summaries.items() if word[:STEM] in stems])
                <= COMMON
            ):
                scores.update(holding)
    best = max(scores.values())
    return [command for command, score in scores.items() if score == best > 0][:3]


def synonym(reader: Reader, typed: str) -> Command | None:
    offered = reader.vocabulary.offered(reader.state)
    return next((command for command in offered if bare(typed) in command.tried.split()), None)


def _slips(reader: Reader, typed: str) -> list[Command]:
    """A command cut short, or one letter away: two, in a long word. Never `quit`."""
    from rapidfuzz.distance import OSA

    furthest = 1 if len(typed) < 8 else 2
    found: dict[Command, int] = {}
    for spelling, command in reader.vocabulary.by_spelling.items():
        if command.available(reader.state) and command.name != "quit":
            distance = OSA.distance(typed, spelling, score_cutoff=furthest)
            if len(typed) > 1 and spelling.startswith(typed):
                distance = 1
            if distance <= furthest and (len(typed) > 2 or typed[:1] == spelling[0]):
                found[command] = min(distance, found.get(command, distance))
    return [command for command, d in found.items() if d == min(found.values())][:3]
