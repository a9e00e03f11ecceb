"""The party and the scene at one moment, with what has just changed picked out."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from replay.state import State
from tracker import words
from tracker.views import cards, values
from tracker.views.screen import HEADING, QUIET
from tracker.views.wording import Value, Values
from tracker.voice import NameOf, Voice

CHANGED = "reverse bold"
_IN_THE_HEADLINE = ("time", "session", "scene")


def moment(before: State, after: State, name_of: NameOf) -> Iterator[RenderableType]:
    """A change reads before → after, so its highlight needs no colour."""
    then, voice = Voice.of(before), Voice.of(after)
    sheets = {}
    for who, character in after.characters.items():
        now, was = values.of_character(voice, character), before.characters.get(who)
        sheets[who] = values.of_character(then, was) if was else now, now
    columns = cards.columns(after)
    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style=QUIET)
    table.add_column(overflow="fold")
    for key in columns:
        table.add_column(Text(words.capital(voice.term(key))), justify="right", overflow="fold")
    for character in after.players:
        cells = (_cell(*(sheet.get(key) for sheet in sheets[character.id])) for key in columns)
        table.add_row(Text(name_of(character.id), HEADING), *cells)
    yield table

    for character in after.characters.values():
        notes = _compared(*sheets[character.id], columns if character.player else ())
        if notes or not character.player:
            name = name_of(character.id)
            style = HEADING if character.id in before.characters else CHANGED
            yield Text.assemble((words.labelled(name, "") if notes else name, style), notes)
    yield _compared(values.of_story(then), values.of_story(voice), ())


def _cell(*both: Value | None) -> Text:
    was, now = (value.text if value else "" for value in both)
    return Text(now) if was == now else Text.assemble((f"{was}→{now}", CHANGED))


def _compared(was: Values, now: Values, shown_elsewhere: Sequence[str]) -> Text:
    changed, parts = values.differences(was, now), []
    for key, value in (was | now).items():
        if key in changed and key not in shown_elsewhere:
            parts.append(Text(changed[key], CHANGED))
        elif not value.quiet and key not in (*shown_elsewhere, *_IN_THE_HEADLINE):
            parts.append(
                Text(value.text if key == "state" else f"{value.label} {value.text}".lstrip())
            )
    return Text(", ").join(parts)
