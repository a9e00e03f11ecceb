"""`help`, from the registry: only what the campaign's game has."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from replay.state import State
from tracker import words
from tracker.commands.registry import COMMANDS, TOPICS, offered
from tracker.i18n import N_, _
from tracker.rules.games import GAMES
from tracker.views.screen import HEADING, QUIET

# What the capitals in a command's form stand for: the word, and its meaning.
PLACEHOLDERS = {
    "WHO": N_("WHO: names, a group, `all`, or `all except` and names. A name may be cut short."),
    "ONE": N_("ONE: a single name, a group or `all`."),
    "SIDE": N_("SIDE: a name, its traits, then perhaps ±N, or `raw` for no penalty."),
    "PRICE": N_('PRICE: "text in quotes", `hit N`, or `wound light|serious`.'),
    "TIME": N_("TIME: 8h, 90m, 1h30, 1.5h, 3d, 1w, 1d 6h, 1d4 hours."),
    "HOUR": N_("HOUR: 22:00, 22h, 10pm or noon; after `until` or `at`, also `day 12 8h`."),
}


def overview(state: State) -> Iterator[RenderableType]:
    table = Table(box=None, show_header=False, pad_edge=False)
    for topic, title in TOPICS.items():
        names = (command.spelled for command in offered(state) if command.topic == topic)
        table.add_row(Text(_(title), HEADING), Text(" ".join(names)))
    yield table
    yield Text(
        _("`help roll` explains one. Tab completes, ↑ recalls, Ctrl-D leaves."),
        QUIET,
    )


def on_command(state: State, name: str) -> Iterator[Text]:
    command, profile = COMMANDS[name], GAMES[state.game].profile
    usage = command.usage_in(state.game)
    yield Text(_(usage), HEADING)
    yield Text(command.summary_in(state.game))
    for placeholder, meaning in PLACEHOLDERS.items():
        if placeholder in usage:
            yield Text(_(meaning), QUIET)
    if "TARGET" in usage and profile.difficulties:
        listed = ", ".join(f"{word} {target}" for word, target in profile.difficulties.items())
        yield Text(words.labelled(_("Difficulties"), listed), QUIET)
    if "DICE" in usage and name != "dice":
        yield Text(_(profile.dice_help), QUIET)
    yield Text(_("For example: {example}", example=command.example_for(state.game)))
