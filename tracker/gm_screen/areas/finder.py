"""The screen's search box, called the finder, and the list of keyboard shortcuts.

It finds commands ("actions"), anything with a name, parts of the screen, and entries of the log. A
`@pane` function draws one piece of the page, given the query string that `asked` for it.
"""

from collections.abc import Iterable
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
from tracker.i18n import N_, _
from tracker.language.registry import SECTIONS
from tracker.language.vocabulary import vocabulary_of
from tracker.text import search_words
from tracker.views.answer import answer, part_in_words
from tracker.views.lines import NOTICE, Line
from tracker.views.parts import Dated

LONGEST_QUERY = 100  # characters
MOST_LIKELY = 4  # commands that are suggested before anything is typed
MOST_ENTRIES = 3
ENTRIES_COMPARED = 60  # the latest matches, from which the best are chosen
ALL_THE_NAMED = 200  # names that are shown once the GM asks for the whole list
SECTION_TITLES = SECTIONS | {"looking": N_("Look things up")}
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
    """Draw what the words in `q` find, or one `section` of the commands, or else suggestions."""
    query = asked.text("q")[:LONGEST_QUERY]
    if query:
        return _draw_results(board, query, is_whole=bool(asked.text("whole")))

    commands = listed_commands(board)
    sections = [
        FinderSection(key, _(title), SECTION_ICONS.get(key, "list"))
        for key, title in SECTION_TITLES.items()
        if any(command.section == key for command in commands)
    ]
    for section in sections:
        if section.key == asked.text("section"):
            its_own = [action_of(board, each) for each in commands if each.section == section.key]
            return board.draw("finder_section", section=section, actions=its_own)

    by_name = {command.name: command for command in commands}
    likely = [by_name[name] for name in _likely_commands(board.state) if name in by_name]
    actions = [action_of(board, command) for command in likely[:MOST_LIKELY]]
    return board.draw("finder", actions=actions, sections=sections)


@pane
def finder_entries(board: Board, asked: Query) -> str:
    """Draw the entries that the words in `q` find. Being slower, they are fetched separately."""
    campaign = board.campaign
    query = asked.text("q")[:LONGEST_QUERY]
    vocabulary = vocabulary_of(campaign.state.ruleset)
    found = []
    for entry, _status, link in _best_entries(campaign, query):
        lines = answer(campaign, entry, link).lines
        shown = _as_in_the_log(lines)
        notices = [line.plain for line in lines if line.tone == NOTICE]
        if notices and _best_matching_line([*shown, entry.text, *notices], query) in notices:
            continue  # it was found by a passing notice, which the log does not show
        command = vocabulary.command_of(entry.text)
        found.append(
            FoundEntry(
                number=entry.number,
                text=_best_matching_line(shown, query).replace("`", ""),
                when=words.capital(words.when(entry.clock)),
                icon=ICONS.get(command.name, "") if command else "",
                is_secret=entry.secret,
            )
        )
    return board.draw("finder_entries", entries=found, query=query)


@pane
def keys(board: Board, asked: Query) -> str:
    return board.draw("keys", tabs=TABS)


def _draw_results(board: Board, query: str, is_whole: bool) -> str:
    """Draw all that the query finds, but for entries. With `is_whole`, more names are listed."""
    sought = telling_words(query)  # less little words such as "the"
    actions: list[FoundAction] = []
    named = []
    parts = []
    if sought:
        names = Findables(board.state)
        actions = actions_for(board, sought, names.begun_by(sought))
        parts = parts_for(sought)
        named = names.holding(sought)
        if not (named or actions or parts):
            named = names.nearly_holding(sought)  # allowing for a typing slip
    # What has a name comes first, unless the words are those of an action's title: "heal".
    is_an_action = bool(actions) and set(sought) <= set(search_words(actions[0].button.label))
    return board.draw(
        "finder_found",
        order=("actions", "named", "parts") if is_an_action else ("named", "parts", "actions"),
        query=query,
        actions=actions,
        parts=parts,
        named=shortened(named, ALL_THE_NAMED if is_whole else MOST_NAMED),
        is_whole=is_whole,
    )


def _likely_commands(state: State) -> list[str]:
    """Name the commands that suit the moment, and have no button always in view."""
    if not state.players:
        return ["pc", "npc", "import", "rule"]
    if not state.session.rank or state.session.ended:
        return ["xp", "about", "npc", "import", "downtime"]
    if state.fight:
        return ["condition", "wound", "flee", "dice"]
    return ["give", "condition", "remind", "dice"]


def _best_entries(campaign: Campaign, query: str) -> list[LogLine]:
    """Choose among the latest matches, preferring those whose line or answer has the words.

    An entry may also match only by the place where it happened.
    """
    sought = search_words(query)
    if not sought:
        return []
    lines = search.entries(campaign, query, newest_first=True)
    latest = list(islice((line for line in lines if line.status == "active"), ENTRIES_COMPARED))
    shown = shown_words(campaign)  # by entry: the words of its answer

    def words_lacking(line: LogLine) -> int:
        own = " ".join([*search_words(line.entry.text), *shown.get(line.entry.number, ())])
        return sum(word not in own for word in sought)

    return sorted(latest, key=words_lacking)[:MOST_ENTRIES]


def _as_in_the_log(lines: Iterable[Line]) -> list[str]:
    """Return the texts that the log shows for an answer's lines. It shows no notice."""
    texts = []
    for line in lines:
        if line.tone != NOTICE:
            for part in line.parts:
                its_parts = part.parts if isinstance(part, Dated) else (part,)
                texts += [part_in_words(each) for each in its_parts]
    return [text for text in texts if text]


def _best_matching_line(lines: list[str], query: str) -> str:
    """Return the first of the lines that has the most words of the query."""
    sought = search_words(query)

    def words_held(line: str) -> int:
        own = " ".join(search_words(line))
        return sum(word in own for word in sought)

    return max(lines, key=words_held, default="")
