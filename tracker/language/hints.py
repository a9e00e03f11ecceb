"""What to say of a first word that is no command."""

from replay.spelling import bare
from tracker.i18n import _
from tracker.language.reader import Reader, did_you_mean, short
from tracker.language.registry import Command
from tracker.refusal import Malformed, Refusal, UnknownName


def not_a_command(reader: Reader, typed: str) -> Refusal:
    """After a name, a later word may show what was meant: `Itzili perd 2 pv`."""
    hint = _("`help` lists the commands; `note` records any text.")
    later = reader.text[reader.at :].split()[:4] if reader.roster.knows(typed) else []
    if other := next(filter(None, (synonym(reader, word) for word in (typed, *later))), None):
        hint = did_you_mean([f"`{other.spelled}`"])
        if later:
            hint += " " + _("For example: {example}", example=other.example_in(reader.profile))
    elif slips := _slips(reader, bare(typed)):
        hint = did_you_mean(f"`{command.spelled}`" for command in slips)
    message, ahead = (
        _("“{typed}” is not a command.", typed=short(typed)),
        reader.text[reader.at :].split(),
    )
    if ahead and bare(ahead[0]) in reader.vocabulary.after_a_name:
        return UnknownName(typed, message, hint)
    return Malformed(message, hint)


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
