"""The recap as plain text and as Markdown."""

import re
from collections.abc import Iterator

from tracker import words
from tracker.i18n import _
from tracker.recap import prose
from tracker.recap.model import Chapter, Recap

# What CommonMark, GitHub or Obsidian would act on: anywhere, then at the start of a line.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|~$&^]|#(?=\S|$)|=(?==)|(?<==)=|%(?=%)|(?<=%)%|:(?=//)|(?<=www)\.|@(?=\w)"
    r"|^[-+#=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=\d{3})[.)](?= |$)"
)


def text(recap: Recap) -> str:
    return "\n\n".join("\n".join(_text(recap, chapter)) for chapter in recap.chapters) + "\n"


def _text(recap: Recap, chapter: Chapter) -> Iterator[str]:
    yield from (chapter.title, "=" * len(chapter.title), prose.subtitle(recap, chapter))
    for scene in chapter.scenes:
        yield ""
        if scene.title:
            yield f"{scene.title} ({words.when(scene.clock)})"
        for when, beat in prose.stamped(scene.beats, scene.clock):
            yield f"  ({when}) {prose.beat_text(beat)}" if when else f"  {prose.beat_text(beat)}"
            yield from (f"      {detail}" for detail in beat.details)
    if chapter.party or chapter.supplies:
        yield from ("", prose.standing_title())
    yield from ("  " + words.labelled(card.name, prose.standing(card)) for card in chapter.party)
    yield from (f"  {line}" for line in prose.closing(chapter))


def escaped(plain: str) -> str:
    """Text that Markdown will show as it is."""
    return _MARKUP.sub(r"\\\g<0>", plain)


def markdown(recap: Recap) -> str:
    return (
        "\n\n".join(block for chapter in recap.chapters for block in _markdown(recap, chapter))
        + "\n"
    )


def _markdown(recap: Recap, chapter: Chapter) -> Iterator[str]:
    yield f"# {escaped(chapter.title)}"
    yield f"*{escaped(prose.subtitle(recap, chapter))}*"
    for scene in chapter.scenes:
        if scene.title:
            yield f"## {escaped(scene.title)}"
            yield f"*{words.capital(words.when(scene.clock))}*"
        for when, beat in prose.stamped(scene.beats, scene.clock):
            yield prose.markdown_line(when, beat, escaped)
            if beat.details:
                yield "\n".join(f"- {escaped(detail)}" for detail in beat.details)
    if chapter.party or chapter.supplies:
        yield f"## {prose.standing_title()}"
    if chapter.party:
        yield "\n".join(_table(chapter))
    yield from map(escaped, prose.closing(chapter))


def _table(chapter: Chapter) -> Iterator[str]:
    labels = {
        meter.key: words.capital(meter.label) for card in chapter.party for meter in card.meters
    }
    rows = [
        [_("Character"), *labels.values(), _("Wounds and conditions")],
        ["---", *[":-:"] * len(labels), "---"],
    ]
    for card in chapter.party:
        cells = {m.key: f"**{m.reading}**" if m.low else m.reading for m in card.meters}
        notes = escaped(", ".join(card.states + card.ills))
        rows.append([escaped(card.name), *(cells.get(key, "") for key in labels), notes])
    return (f"| {' | '.join(row)} |" for row in rows)
