"""The recap as plain text and as Markdown."""

import re
from collections.abc import Iterator, Sequence

from tracker import words
from tracker.i18n import _
from tracker.recap import prose
from tracker.recap.model import Chapter, Recap
from tracker.recap.prose import Escape
from tracker.views.cards import Card

# What CommonMark, GitHub or Obsidian would act on: anywhere, then at the start of a line.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|~$&^]|#(?=\S|$)|=(?==)|(?<==)=|%(?=%)|(?<=%)%|:(?=//)|(?<=www)\.|@(?=\w)"
    r"|^[-+#=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=\d{3})[.)](?= |$)"
)


# GitHub finds emoji and e-mail addresses after it has read the escapes. Only an invisible word
# joiner keeps them as they were typed.
_FOUND_LATER = re.compile(r"(?<![0-9]):(?=[\w+-]+:)|:(?=[a-z][\w+-]*:)|(?<=[\w.+-])@(?=[\w-]+\.\w)")


def text(recap: Recap) -> Iterator[str]:
    for index, chapter in enumerate(recap.chapters):
        yield "\n" * bool(index) + "\n".join(_text(recap, chapter)) + "\n"


def _text(recap: Recap, chapter: Chapter) -> Iterator[str]:
    yield from (chapter.title, "=" * len(chapter.title), prose.subtitle(recap, chapter))
    yield from ("", chapter.headline) if chapter.headline else ()
    for scene in chapter.scenes:
        yield ""
        if scene.title:
            yield f"{scene.title} ({words.when(scene.clock)})"
        for when, beat in prose.stamped(scene):
            yield f"  ({when}) {beat.text}" if when else f"  {beat.text}"
            yield from (f"      {detail}" for detail in beat.details)
    standing = chapter.standing
    party = [words.labelled(card.name, prose.condition(card)) for card in standing.party]
    party += [*prose.carried(standing), *prose.shared(standing)]
    closing = {prose.standing_title(): party, prose.reckoning_title(): chapter.reckoning}
    for title, lines in closing.items():
        yield from ("", title, *(f"  {line}" for line in lines)) if lines else ()


def escaped(plain: str) -> str:
    """Text that Markdown will show as it is."""
    return _MARKUP.sub(r"\\\g<0>", _FOUND_LATER.sub("\\g<0>\u2060", plain))


def markdown(recap: Recap) -> Iterator[str]:
    for index, chapter in enumerate(recap.chapters):
        yield "\n" * bool(index) + "\n\n".join(blocks(recap, chapter, escaped)) + "\n"


def blocks(recap: Recap, chapter: Chapter, told: Escape) -> Iterator[str]:
    """One session in Markdown. `told` escapes the story's text, and may add links to it."""
    yield f"# {escaped(chapter.title)}"
    yield f"*{escaped(prose.subtitle(recap, chapter))}*"
    if chapter.headline:
        yield f"**{told(chapter.headline)}**"
    for scene in chapter.scenes:
        if scene.title:
            yield f"## {escaped(scene.title)}"
            yield f"*{escaped(words.capital(words.when(scene.clock)))}*"
        for when, beat in prose.stamped(scene):
            yield prose.markdown_line(when, beat, told)
            if beat.details:
                yield "\n".join(f"- {escaped(detail)}" for detail in beat.details)
    standing = chapter.standing
    if standing.party or standing.supplies:
        yield f"## {prose.standing_title()}"
    if standing.party:
        yield "\n".join(_table(standing.party))
    yield from map(told, (*prose.carried(standing), *prose.shared(standing)))
    if chapter.reckoning:
        yield f"## {prose.reckoning_title()}"
        yield from map(told, chapter.reckoning)


def _table(party: Sequence[Card]) -> Iterator[str]:
    labels = {m.key: escaped(words.capital(m.label)) for card in party for m in card.meters}
    rows = [
        [_("Character"), *labels.values(), _("Wounds and conditions")],
        ["---", *[":-:"] * len(labels), "---"],
    ]
    for card in party:
        cells = {m.key: f"**{m.reading}**" if m.low else m.reading for m in card.meters}
        notes = escaped(", ".join(card.states + card.ills))
        rows.append([escaped(card.name), *(cells.get(key, "") for key in labels), notes])
    return (f"| {' | '.join(row)} |" for row in rows)
