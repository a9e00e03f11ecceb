"""The wording that all of a recap's formats share. A chapter is a session, a beat a paragraph.

A card is the summary of one character, whose meters are hit points and gauges such as hunger. A
`Standing` is how the whole party is at one moment.
"""

from collections.abc import Callable, Iterator

from tracker import words
from tracker.i18n import _
from tracker.recap.model import Beat, Chapter, Recap, Standing, ToldScene
from tracker.views.cards import Card

IN_GOOD_SHAPE = 2 / 3  # a character is in good shape above this share of their hit points

Escape = Callable[[str], str]  # makes plain text safe in one format


def subtitle(recap: Recap, chapter: Chapter) -> str:
    """Say what game time a session spans, which game it is, and whether this is the GM's copy."""
    start = words.when(chapter.start.clock)
    end = words.when(chapter.end.clock)
    if start == end:
        span = words.capital(start)
    else:
        span = _("From {start} to {end}", start=start, end=end)
    parts = [span, recap.game]
    if recap.gm:
        parts.append(_("GM's copy, with secrets"))
    return " · ".join(parts)


def markdown_line(when: str, beat: Beat, escaped: Escape) -> str:
    """Write a paragraph in Markdown, after its time if any. The GM's own notes are quotes."""
    line = escaped(beat.text)
    if when:
        line = f"*{escaped(when)}.* {line}"
    return f"> {line}" if beat.kind == "note" else line


def stamped(scene: ToldScene) -> Iterator[tuple[str, Beat]]:
    """Yield each paragraph with its game time, or with "" if that has not moved since last said.

    A paragraph about time passing needs none.
    """
    last_said = scene.clock
    for beat in scene.beats:
        if beat.clock == last_said or beat.kind == "time":
            yield "", beat
        else:
            yield words.capital(words.when(beat.clock)), beat
            last_said = beat.clock


def condition(card: Card) -> str:
    """Say how a character is: their hit points, and whatever is wrong. Of the dead, only that."""
    if card.is_dead:
        return ", ".join(card.states)
    hit_points = [meter for meter in card.meters if not meter.is_gauge]
    parts = [meter.text for meter in hit_points if not meter.low]  # low ones are among the troubles
    troubles = card.troubles
    if troubles:
        parts += troubles
    elif all(meter.share > IN_GOOD_SHAPE for meter in hit_points):
        parts.append(_("in good shape"))
    return ", ".join(parts)


def carried(standing: Standing) -> Iterator[str]:
    """Yield a line for each character who carries anything: "Ana carries: spear, rope"."""
    for card in standing.party:
        if card.things:
            yield words.labelled(_("{name} carries", name=card.name), ", ".join(card.things))


def shared(standing: Standing) -> Iterator[str]:
    """Yield a line for each thing that belongs to the party as a whole."""
    if standing.supplies:
        yield words.labelled(_("Supplies"), ", ".join(standing.supplies))
    yield from standing.bands
    if standing.followers:
        yield words.labelled(_("Followers"), words.clauses(standing.followers))
    if standing.caches:
        yield words.labelled(_("Caches"), words.clauses(standing.caches))
    if standing.owed:
        yield words.labelled(_("Still owed"), words.listing(standing.owed))


def standing_title() -> str:
    return _("How the party stands")


def reckoning_title() -> str:
    """Return the heading of the section that sums a session up."""
    return _("What it comes to")
