"""The party and the scene at one moment, with what has just changed picked out."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from replay.state import Character, State
from tracker import words
from tracker.views import cards, facts
from tracker.views.screen import HEADING, QUIET
from tracker.words import NameOf

CHANGED = "reverse bold"
_ONLY_IF_CHANGED = {"name", "maximum", "xp", "state", "impact", "pool", "bonus", "lore", "trait"}
_IN_THE_HEADLINE = {"time", "session", "scene"}


def moment(before: State, after: State, name_of: NameOf) -> Iterator[RenderableType]:
    """A change reads before → after, so its highlight needs no colour."""
    sheets = {
        character.id: (_earlier(before, after, character), facts.of_character(after, character))
        for character in after.characters.values()
    }
    columns = cards.columns(after)
    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style=QUIET)
    table.add_column(overflow="fold")
    for key in columns:
        table.add_column(Text(words.capital(words.term(key))), justify="right", overflow="fold")
    for character in after.players:
        was, now = sheets[character.id]
        cells = (_cell(was.get(key, ""), now.get(key, "")) for key in columns)
        table.add_row(Text(name_of(character.id), HEADING), *cells)
    yield table

    for character in after.characters.values():
        notes = _compared(*sheets[character.id], columns if character.player else ())
        if notes or not character.player:
            name = name_of(character.id)
            style = HEADING if character.id in before.characters else CHANGED
            yield Text.assemble((words.labelled(name, "") if notes else name, style), notes)
    yield _compared(facts.of_story(before), facts.of_story(after), ())


def _earlier(before: State, after: State, character: Character) -> facts.Facts:
    was = before.characters.get(character.id)
    return facts.of_character(before, was) if was else facts.of_character(after, character)


def _cell(was: str, now: str) -> Text:
    return Text(now) if was == now else Text.assemble((f"{was}→{now}", CHANGED))


def _compared(was: facts.Facts, now: facts.Facts, shown_elsewhere: tuple[str, ...]) -> Text:
    changed, parts = facts.differences(was, now), []
    for key in was | now:
        if key in shown_elsewhere:
            continue
        if key in changed:
            parts.append(Text(changed[key], CHANGED))
        elif key == "state" and now[key] != words.term("ok"):
            parts.append(Text(now[key]))
        elif key.partition(":")[0] not in _ONLY_IF_CHANGED | _IN_THE_HEADLINE:
            parts.append(Text(f"{facts.label(key)} {now[key]}"))
    return Text(", ").join(parts)
