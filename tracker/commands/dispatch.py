"""Finding a line's command, and handing it the rest of the line."""

from tracker import words
from tracker.commands.actions import Understood
from tracker.commands.reader import Reader, did_you_mean, short
from tracker.commands.registry import BY_SPELLING, Command, offered
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules.games import GAMES
from tracker.text import fitting, fold, near


def read_command(reader: Reader) -> Command:
    """A command is typed in full: one that is merely close is suggested, never run."""
    available = offered(reader.state) if reader.done else []
    reader.expect(lambda: (command.spelled for command in available))
    start, typed = reader.at, reader.word(_("a command"))
    command = BY_SPELLING.get(fold(typed)) or BY_SPELLING.get(fold(typed).removesuffix(":"))
    if command is None:
        reader.move_to(start)
        raise _unknown(reader, typed)
    if not command.available(reader.state):
        games = (
            game.profile.title for game in GAMES.values() if command.name in game.profile.features
        )
        raise Refusal(
            _(
                "`{command}` belongs to {games}, and this campaign plays {game}.",
                command=command.spelled,
                games=words.listing(games),
                game=reader.profile.title,
            ),
            _("`help` lists the commands."),
        )
    return command


def _unknown(reader: Reader, typed: str) -> Refusal:
    spellings = {s: c.spelled for c in offered(reader.state) for s in (c.name, c.french)}
    close = dict.fromkeys(
        spellings[s] for s in fitting(typed, spellings)[:3] or near(typed, spellings)
    )
    return Refusal(
        _("“{typed}” is not a command.", typed=short(typed)),
        did_you_mean(f"`{name}`" for name in close)
        if close
        else _("`help` lists the commands; `note` records any text."),
    )


def read_line(reader: Reader) -> Understood:
    command = read_command(reader)
    reader.usage = command.usage_in(reader.state.game)
    understood = command.parse(reader)
    reader.end()
    return understood
