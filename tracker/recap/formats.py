"""The recap as plain text and as Markdown.

A chapter is one session, and a beat one paragraph. A chapter's `standing` is how it leaves the
party, and its `reckoning` lists what was gained and lost. A card is one character's summary: their
meters (hit points, hunger…), states (out, dying…) and ills (wounds and conditions).
"""

import re
from collections.abc import Iterator, Sequence

from tracker import words
from tracker.i18n import _
from tracker.recap import prose
from tracker.recap.model import Chapter, Recap
from tracker.recap.prose import Escape
from tracker.views.cards import Card

# A character that CommonMark, GitHub or Obsidian would act on.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|~$&^]"  # anywhere
    r"|#(?=\S|$)"  # a #tag, or the end of a heading
    r"|=(?==)|(?<==)="  # ==a highlight==
    r"|%(?=%)|(?<=%)%"  # %%a comment%%
    r"|:(?=//)|(?<=www)\."  # a web address
    r"|@(?=\w)"  # a @mention
    r"|^[-+#=]"  # opening a list or a heading
    r"|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=\d{3})[.)](?= |$)"  # a numbered list: 1., 12), 123.
)
# GitHub finds these after it has read the escapes. Only an invisible character, put after the sign,
# keeps them as they were typed.
_FOUND_LATER = re.compile(
    r"(?<![0-9]):(?=[\w+-]+:)|:(?=[a-z][\w+-]*:)"  # an :emoji:, but not the time 10:30:00
    r"|(?<=[\w.+-])@(?=[\w-]+\.\w)"  # ana@example.org
)
_WORD_JOINER = "\u2060"


def text(recap: Recap) -> Iterator[str]:
    """Yield a recap as plain text, a session at a time."""
    gap = ""
    for chapter in recap.chapters:
        yield gap + "\n".join(_text_lines(recap, chapter)) + "\n"
        gap = "\n"


def _text_lines(recap: Recap, chapter: Chapter) -> Iterator[str]:
    yield chapter.title
    yield "=" * len(chapter.title)
    yield prose.subtitle(recap, chapter)
    if chapter.headline:
        yield ""
        yield chapter.headline

    for scene in chapter.scenes:
        yield ""
        if scene.title:
            yield f"{scene.title} ({words.when(scene.clock)})"
        for when, beat in prose.stamped(scene):
            yield f"  ({when}) {beat.text}" if when else f"  {beat.text}"
            for detail in beat.details:
                yield f"      {detail}"

    standing = chapter.standing
    party = [words.labelled(card.name, prose.condition(card)) for card in standing.party]
    party += prose.carried(standing)
    party += prose.shared(standing)
    yield from _text_section(prose.standing_title(), party)
    yield from _text_section(prose.reckoning_title(), chapter.reckoning)


def _text_section(title: str, lines: list[str]) -> Iterator[str]:
    """Yield lines indented under a title, or nothing if there are none."""
    if lines:
        yield ""
        yield title
        for line in lines:
            yield f"  {line}"


def escaped(plain: str) -> str:
    """Make text that Markdown will show as it is."""
    broken_up = _FOUND_LATER.sub(r"\g<0>" + _WORD_JOINER, plain)
    return _MARKUP.sub(r"\\\g<0>", broken_up)  # a backslash before each


def markdown(recap: Recap) -> Iterator[str]:
    """Yield a recap as Markdown, a session at a time."""
    gap = ""
    for chapter in recap.chapters:
        yield gap + "\n\n".join(blocks(recap, chapter, escaped)) + "\n"
        gap = "\n"


def blocks(recap: Recap, chapter: Chapter, escape_story: Escape) -> Iterator[str]:
    """Yield one session's Markdown blocks. `escape_story` escapes its text, and may add links."""
    yield f"# {escaped(chapter.title)}"
    yield f"*{escaped(prose.subtitle(recap, chapter))}*"
    if chapter.headline:
        yield f"**{escape_story(chapter.headline)}**"

    for scene in chapter.scenes:
        if scene.title:
            yield f"## {escaped(scene.title)}"
            yield f"*{escaped(words.capital(words.when(scene.clock)))}*"
        for when, beat in prose.stamped(scene):
            yield prose.markdown_line(when, beat, escape_story)
            if beat.details:
                yield "\n".join(f"- {escaped(detail)}" for detail in beat.details)

    standing = chapter.standing
    if standing.party or standing.supplies:
        yield f"## {prose.standing_title()}"
    if standing.party:
        yield _table(standing.party)
    yield from map(escape_story, prose.carried(standing))
    yield from map(escape_story, prose.shared(standing))

    if chapter.reckoning:
        yield f"## {prose.reckoning_title()}"
        yield from map(escape_story, chapter.reckoning)


def _table(party: Sequence[Card]) -> str:
    """Make a Markdown table, with a row for each character and a column for each meter."""
    labels = {}  # by the meter's key
    for card in party:
        for meter in card.meters:
            labels[meter.key] = escaped(words.capital(meter.label))

    titles = [_("Character"), *labels.values(), _("Wounds and conditions")]
    alignments = ["---", *(":-:" for _key in labels), "---"]  # the meters are centred
    rows = [titles, alignments]
    for card in party:
        readings = {
            meter.key: f"**{meter.reading}**" if meter.low else meter.reading
            for meter in card.meters
        }
        cells = [readings.get(key, "") for key in labels]
        troubles = ", ".join(card.states + card.ills)
        rows.append([escaped(card.name), *cells, escaped(troubles)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
