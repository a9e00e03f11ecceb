"""Wording that the formats share."""

from collections.abc import Callable, Iterator

from tracker import words
from tracker.i18n import _
from tracker.recap.model import Beat, Chapter, Recap
from tracker.views.cards import Card


def subtitle(recap: Recap, chapter: Chapter) -> str:
    if chapter.start == chapter.end:
        span = words.capital(words.when(chapter.start))
    else:
        span = _(
            "From {start} to {end}", start=words.when(chapter.start), end=words.when(chapter.end)
        )
    copy = [_("GM's copy, with secrets")] if recap.gm else []
    return " · ".join([span, recap.game, *copy])


def beat_text(beat: Beat) -> str:
    return words.marked(beat.text, beat.secret)


def markdown_line(when: str, beat: Beat, escaped: Callable[[str], str]) -> str:
    """The GM's own notes are set apart as quotes."""
    line = escaped(beat_text(beat))
    line = f"*{when}.* {line}" if when else line
    return f"> {line}" if beat.kind == "note" else line


def stamped(beats: list[Beat], clock: int) -> Iterator[tuple[str, Beat]]:
    """Each beat with the game time, wherever that has moved since it was last said."""
    for beat in beats:
        moved = beat.clock != clock and beat.kind != "time"
        yield (words.capital(words.when(beat.clock)) if moved else ""), beat
        clock = beat.clock if moved else clock


def standing(card: Card) -> str:
    """Vigueur, and whatever is wrong."""
    vigueur = [m.text for m in card.meters if not m.is_gauge and not m.low]
    troubles = card.troubles
    return ", ".join(vigueur + troubles if troubles else [*vigueur, _("in good shape")])


def closing(chapter: Chapter) -> Iterator[str]:
    for card in chapter.party:
        if card.things:
            yield words.labelled(_("{name} carries", name=card.name), ", ".join(card.things))
    if chapter.supplies:
        yield words.labelled(_("Supplies"), ", ".join(chapter.supplies))
    if chapter.owed:
        yield words.labelled(_("Still owed"), words.listing(chapter.owed))


def standing_title() -> str:
    return _("How the party stands")
