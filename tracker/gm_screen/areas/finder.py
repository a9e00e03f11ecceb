"""The finder: one box for any action, anything with a name, and any entry. And the list of keys."""

from itertools import islice
from typing import NamedTuple

from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import LogLine
from tracker.features.looking import search
from tracker.features.looking.shown import shown_words
from tracker.gm_screen.board import TABS, Board, shortened
from tracker.gm_screen.finding.actions import (
    FoundAction,
    action_of,
    actions_for,
    listed_commands,
    telling_words,
)
from tracker.gm_screen.finding.named import MOST_NAMED, Findables, parts_for
from tracker.gm_screen.icons import ICONS
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import _
from tracker.language.registry import SECTIONS
from tracker.language.vocabulary import vocabulary_of
from tracker.text import search_words
from tracker.views.answer import answer

LONGEST_QUERY = 100  # characters
MOST_LIKELY = 4
MOST_ENTRIES = 3
ENTRIES_COMPARED = 60
ALL_THE_NAMED = 200
SECTION_ICONS = {
    "sheets": "user",
    "frame": "feather",
    "world": "globe",
    "dice": "dices",
    "harm": "heart-crack",
    "survival": "tent",
    "gear": "backpack",
    "phones": "smartphone",
    "past": "history",
    "looking": "eye",
}


class FinderSection(NamedTuple):
    key: str
    title: str
    icon: str


class FoundEntry(NamedTuple):
    number: int
    text: str  # the line of it that has the words
    when: str
    icon: str
    is_secret: bool


@pane
def finder(board: Board, asked: Query) -> str:
    """What the words in `q` find; or else one `section` in full; or else where to begin."""
    query = asked.text("q")[:LONGEST_QUERY]
    if query:
        return _found(board, query, is_whole=bool(asked.text("whole")))

    commands = listed_commands(board)
    sections = [
        FinderSection(key, _(title), SECTION_ICONS.get(key, "list"))
        for key, title in SECTIONS.items()
        if any(command.section == key for command in commands)
    ]
    for section in sections:
        if section.key == asked.text("section"):
            its_own = [action_of(board, each) for each in commands if each.section == section.key]
            return board.draw("finder_section", section=section, actions=its_own)

    by_name = {command.name: command for command in commands}
    likely = [by_name[name] for name in _likely(board.state) if name in by_name]
    actions = [action_of(board, command) for command in likely[:MOST_LIKELY]]
    return board.draw("finder", actions=actions, sections=sections)


@pane
def finder_entries(board: Board, asked: Query) -> str:
    """The latest entries that have those words. They are slower to find, so they come apart."""
    campaign = board.campaign
    query = asked.text("q")[:LONGEST_QUERY]
    vocabulary = vocabulary_of(campaign.state.ruleset)
    found = []
    for entry, _status, link in _best_entries(campaign, query):
        shown = [line.plain for line in answer(campaign, entry, link).lines]
        command = vocabulary.command_of(entry.text)
        found.append(
            FoundEntry(
                number=entry.number,
                text=_most_telling(shown, query).replace("`", ""),
                when=words.capital(words.when(entry.clock)),
                icon=ICONS.get(command.name, "") if command else "",
                is_secret=entry.secret,
            )
        )
    return board.draw("finder_entries", entries=found, query=query)


@pane
def keys(board: Board, asked: Query) -> str:
    return board.draw("keys", tabs=TABS)


def _found(board: Board, query: str, is_whole: bool) -> str:
    sought = telling_words(query)
    actions: list[FoundAction] = []
    named = []
    parts = []
    if sought:
        names = Findables(board.state)
        actions = actions_for(board, sought, names.begun_by(sought))
        parts = parts_for(sought)
        named = names.holding(sought)
        if not (named or actions or parts):
            named = names.nearly_holding(sought)
    # What has a name comes first, unless the words are those of an action's title: "heal".
    titles = [search_words(action.button.label) for action in actions[:1]]
    is_an_action = any(set(sought) <= set(title) for title in titles)
    return board.draw(
        "finder_found",
        order=("actions", "named", "parts") if is_an_action else ("named", "parts", "actions"),
        query=query,
        actions=actions,
        parts=parts,
        named=shortened(named, ALL_THE_NAMED if is_whole else MOST_NAMED),
        is_whole=is_whole,
    )


def _likely(state: State) -> list[str]:
    """Name the commands that suit the moment, and have no button always in view."""
    if not state.players:
        return ["pc", "npc", "import", "rule"]
    if not state.session.rank or state.session.ended:
        return ["xp", "about", "npc", "import", "downtime"]
    if state.fight:
        return ["condition", "wound", "flee", "dice"]
    return ["give", "condition", "remind", "dice"]


def _best_entries(campaign: Campaign, query: str) -> list[LogLine]:
    """Choose among the latest matches. One that says the words beats one found by its place."""
    sought = search_words(query)
    if not sought:
        return []
    lines = search.entries(campaign, query, newest_first=True)
    latest = list(islice((line for line in lines if line.status == "active"), ENTRIES_COMPARED))
    shown = shown_words(campaign)

    def words_lacking(line: LogLine) -> int:
        own = " ".join([*search_words(line.entry.text), *shown.get(line.entry.number, ())])
        return sum(word not in own for word in sought)

    return sorted(latest, key=words_lacking)[:MOST_ENTRIES]


def _most_telling(lines: list[str], query: str) -> str:
    """Return the first of the lines that has the most words of the query."""
    sought = search_words(query)

    def words_held(line: str) -> int:
        own = " ".join(search_words(line))
        return sum(word in own for word in sought)

    return max(lines, key=words_held)
