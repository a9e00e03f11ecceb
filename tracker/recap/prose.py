"""Wording that the formats share."""

from collections.abc import Callable, Iterator

from tracker import words
from tracker.i18n import _
from tracker.recap.model import Beat, Chapter, Recap, Standing, ToldScene
from tracker.views.cards import Card

Escape = Callable[[str], str]


def subtitle(recap: Recap, chapter: Chapter) -> str:
    start, end = words.when(chapter.start.clock), words.when(chapter.end.clock)
    span = _("From {start} to {end}", start=start, end=end)
    copy = [_("GM's copy, with secrets")] if recap.gm else []
    return " · ".join([words.capital(start) if start == end else span, recap.game, *copy])


def markdown_line(when: str, beat: Beat, escaped: Escape) -> str:
    """The GM's own notes are set apart as quotes."""
    line = f"*{escaped(when)}.* {escaped(beat.text)}" if when else escaped(beat.text)
    return f"> {line}" if beat.kind == "note" else line


def stamped(scene: ToldScene) -> Iterator[tuple[str, Beat]]:
    """Each beat with the game time, wherever that has moved since it was last said."""
    clock = scene.clock
    for beat in scene.beats:
        moved = beat.clock != clock and beat.kind != "time"
        yield (words.capital(words.when(beat.clock)) if moved else ""), beat
        clock = beat.clock if moved else clock


def condition(card: Card) -> str:
    """Vigueur, and whatever is wrong. Of the dead, only that."""
    if card.is_dead:
        return ", ".join(card.states)
    vigueur = [m.text for m in card.meters if not m.is_gauge and not m.low]
    troubles = card.troubles
    is_well = not troubles and all(m.is_gauge or m.share > 2 / 3 for m in card.meters)
    return ", ".join([*vigueur, _("in good shape")] if is_well else vigueur + troubles)


def carried(standing: Standing) -> Iterator[str]:
    for card in standing.party:
        if card.things:
            yield words.labelled(_("{name} carries", name=card.name), ", ".join(card.things))


def shared(standing: Standing) -> Iterator[str]:
    if standing.supplies:
        yield words.labelled(_("Supplies"), ", ".join(standing.supplies))
    yield from standing.bands
    for title, rows in ((_("Followers"), standing.followers), (_("Caches"), standing.caches)):
        yield from [words.labelled(title, words.clauses(rows))] * bool(rows)
    if standing.owed:
        yield words.labelled(_("Still owed"), words.listing(standing.owed))


def standing_title() -> str:
    return _("How the party stands")


def reckoning_title() -> str:
    return _("What it comes to")
