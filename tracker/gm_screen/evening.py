"""The log, a screenful at a time."""

from itertools import islice

from attrs import frozen

from events.ids import EntryId
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import LogLine
from tracker.features.looking import search
from tracker.gm_screen.buttons import Button, Buttons
from tracker.gm_screen.icons import ICONS
from tracker.language.vocabulary import vocabulary_of
from tracker.views.answer import answer
from tracker.views.journal import made_by, marks
from tracker.views.lines import NOTICE, Line
from tracker.views.status import flag_lines
from tracker.views.surroundings import Walks

AT_ONCE = 30  # entries


@frozen
class EntryCard:
    id: str  # of its element: it changes whenever the entry does
    number: EntryId
    depth: int
    when: str
    text: str
    lines: list[Line]
    marks: list[str]  # such as secret, or flagged
    by: str | None
    buttons: list[Button]
    icon: str


def latest(campaign: Campaign, before: int | None = None, after: int = 0) -> list[EntryCard]:
    """Those between two depths, but no more than a screenful."""
    story = campaign.story
    last = story.length if before is None else max(0, min(before - 1, story.length))
    first = max(after, last - AT_ONCE) + 1
    links = list(story.links(first, last)) if first <= last else []
    lines = zip(story.entries_of(links), links, strict=True)
    buttons, walks = Buttons(campaign.voice), Walks(campaign)
    return [
        _written(campaign, LogLine(entry, "active", link), buttons, walks) for entry, link in lines
    ]


def found(campaign: Campaign, wanted: str, skipping: int) -> list[EntryCard]:
    lines = islice(
        search.entries(campaign, wanted, newest_first=True), skipping, skipping + AT_ONCE
    )
    buttons = Buttons(campaign.voice)
    return [_written(campaign, line, buttons) for line in lines][::-1]


def added_since(campaign: Campaign, seen: int) -> list[EntryCard] | None:
    """None if the story has done more than grow a little, so that the log must be drawn anew."""
    if not 0 <= campaign.last.id - seen <= AT_ONCE:
        return None
    since = campaign.lines_after(seen)
    if any(operation.kind != "play" for operation in since):
        return None
    return latest(campaign, after=campaign.story.length - len(since))


def _written(
    campaign: Campaign, logged: LogLine, buttons: Buttons, walks: Walks | None = None
) -> EntryCard:
    entry, status, link = logged
    found_marks = marks(entry, status)
    if entry.number not in campaign.state.flagged and "flagged" in found_marks:
        found_marks.remove("flagged")
    lines = list(answer(campaign, entry, link, walks).lines)
    if "flagged" in found_marks:
        lines += flag_lines(campaign.voice, [entry.number])
    offered = ["fix", "drop", "insert"]
    if entry.secret or entry.request.holds_words_back:
        offered.append("reveal")
    if "flagged" in found_marks:
        offered.append("keep")
    acts = []
    if status == "active":
        for command in offered:
            acts += buttons.of(command, entry=entry.number)
    played = vocabulary_of(campaign.state.ruleset).command_of(entry.text)
    return EntryCard(
        id=f"entry-{link.id}-{status}",
        number=entry.number,
        depth=link.depth,
        when=words.when(entry.clock),
        text=entry.text,
        lines=[line for line in lines if line.tone != NOTICE],
        marks=found_marks,
        by=made_by(campaign, entry),
        buttons=acts,
        icon=ICONS.get(played.name, "") if played else "",
    )
