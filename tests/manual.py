"""The manual's examples and its command reference.

In a `veillee` code block, a line that starts with `> ` is typed, and what follows it, if anything,
is the exact answer. A page's blocks are played in order into one campaign, whose game and language
the first block gives (```veillee catchaluk fr). `python -m tests.manual` rewrites the answers and
docs/commands.md.
"""

import re
import tempfile
from pathlib import Path

from tests.support import ROOT, Table
from tracker import i18n
from tracker.commands import parse  # noqa: F401  (fills the registry)
from tracker.commands.registry import COMMANDS, TOPICS
from tracker.desk.help import PLACEHOLDERS
from tracker.keywords import SPELLINGS, spelled
from tracker.refusal import Refusal
from tracker.rules.games import GAMES

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
REFERENCE = ROOT / "docs" / "commands.md"
_BLOCK = re.compile(r"^```veillee(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


def replayed(page):
    """The page, with each answer as Veillée gives it today."""
    text = page.read_text(encoding="utf-8")
    first = _BLOCK.search(text)
    if not first:
        return text
    with (
        tempfile.TemporaryDirectory() as folder,
        Table(Path(folder, "jungle.db"), *first[1].split()) as table,
    ):

        def block(match):
            exchanges = (part.split("\n", 1) for part in re.split(r"(?m)^> ", match[2])[1:])
            played = "".join(
                f"> {line}\n{_answer(table, line, shown)}" for line, shown in exchanges
            )
            return f"```veillee{match[1]}\n{played}```"

        return _BLOCK.sub(block, text)


def _answer(table, line, shown):
    try:
        answer = table.play(line)
    except Refusal as refusal:
        return f"{refusal.message}\n{i18n._('Hint: {hint}', hint=refusal.hint)}\n"
    return answer if shown else ""


def _row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def reference():
    i18n.speak("en")
    lines = [
        "# Commands at the prompt",
        "",
        "Generated from the command registry. [Typing](typing.md) explains names, text and dice.",
        "",
        *(f"- {meaning}" for meaning in PLACEHOLDERS.values()),
        *(f"- {game.profile.title}. {game.profile.dice_help}" for game in GAMES.values()),
    ]
    for topic, title in TOPICS.items():
        lines += [
            "",
            f"## {title}",
            "",
            _row("line", "French", "does", "example"),
            "|---" * 4 + "|",
        ]
        for command in (c for c in COMMANDS.values() if c.topic == topic):
            games = [
                k
                for k, game in GAMES.items()
                if command.in_every_game or command.name in game.profile.features
            ]
            only = (
                ""
                if command.in_every_game
                else f" *{', '.join(GAMES[g].profile.title for g in games)}.*"
            )
            example = command.example_for(games[0])
            lines.append(
                _row(
                    f"`{command.usage}`",
                    f"`{command.french}`",
                    command.summary + only,
                    f"`{example}`",
                )
            )
    french = (f"`{key}` {spelled(key, 'fr')}" for key in SPELLINGS if spelled(key, "fr") != key)
    return "\n".join([*lines, "", "## Keywords in French", "", ", ".join(french) + ".", ""])


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
    for page in PAGES:
        page.write_text(replayed(page), encoding="utf-8")
