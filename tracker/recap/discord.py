"""The recap as Discord messages: no tables, no pings, and none too long to send.

A chapter is one session, and a beat one paragraph. A chapter's `standing` is how it leaves the
party, with a card for each character. Its `reckoning` lists what was gained and lost.
"""

import re
from collections.abc import Iterator

from tracker import words
from tracker.recap import prose
from tracker.recap.model import Beat, Chapter, Recap

LONGEST = 2_000  # Discord's limit for one message
_BETWEEN_PARAGRAPHS = "\n\n"
_ZERO_WIDTH_SPACE = "\u200b"
# A character that Discord would act on.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|~]"  # anywhere
    r"|:(?=//|\w+:)"  # in https://, or opening an :emoji:
    r"|^[-+#]"  # opening a list or a heading
    r"|(?<=^\d)\.|(?<=^\d\d)\.|(?<=\d{3})\.(?= )"  # the dot of a numbered list: 1., 12., 123.
)
_LINE_PREFIX = re.compile(r"^(?:#+|-#|>) ", re.MULTILINE)  # of a heading, small print or a quote
_ESCAPE_OR_EMPHASIS = re.compile(r"\\(.)|[*\u200b]")  # its group is the character that is escaped
_PIECE = re.compile(r"\\.|@\u200b|.", re.DOTALL)  # a character, with its escape if it has one
_OPENS_A_LIST_OR_HEADING = re.compile(r"^\s*([-+#])")


def escaped(plain: str) -> str:
    """Make text that Discord shows as it is, and that pings nobody.

    A backslash does not stop `@everyone`, but a zero-width space after the `@` does.
    """
    return _MARKUP.sub(r"\\\g<0>", plain).replace("@", "@" + _ZERO_WIDTH_SPACE)


def as_it_reads(message: str) -> str:
    """Put a message's words on one line, without its markup, for the GM to know it by."""
    text = _LINE_PREFIX.sub("", message)
    text = _ESCAPE_OR_EMPHASIS.sub(r"\1", text)
    return " ".join(text.split())


def size(text: str) -> int:
    """Measure text in UTF-16 units, the longer way of counting: an emoji may be two."""
    return len(text.encode("utf-16-le")) // 2


def discord(recap: Recap) -> list[str]:
    """Write a recap as messages, each with as many whole paragraphs as fit."""
    paragraphs: list[str] = []
    for chapter in recap.chapters:
        for paragraph in _paragraphs(recap, chapter):
            paragraphs.extend(_cut_to_fit(paragraph))

    messages: list[str] = []
    for paragraph in paragraphs:
        addition = _BETWEEN_PARAGRAPHS + paragraph
        if messages and size(messages[-1]) + size(addition) <= LONGEST:
            messages[-1] += addition
        else:
            messages.append(paragraph)
    return messages


def as_it_is_played(chapter: Chapter) -> list[str]:
    """Write a session that is under way, as a message for each paragraph.

    It has no headline and no summary, since each new line of play would change them.
    """
    paragraphs = [f"# {escaped(chapter.title)}", *_story(chapter)]
    return [part for paragraph in paragraphs for part in _cut_to_fit(paragraph)]


def _paragraphs(recap: Recap, chapter: Chapter) -> Iterator[str]:
    """Yield a whole session: its title, headline and story, and how it leaves the party."""
    yield f"# {escaped(chapter.title)}\n*{escaped(prose.subtitle(recap, chapter))}*"
    if chapter.headline:
        yield f"**{escaped(chapter.headline)}**"
    yield from _story(chapter)

    standing = chapter.standing
    lines = [
        words.labelled(f"- **{escaped(card.name)}**", escaped(prose.condition(card)))
        for card in standing.party
    ]
    lines += map(escaped, prose.carried(standing))
    lines += map(escaped, prose.shared(standing))
    if lines:
        yield "\n".join([f"## {prose.standing_title()}", *lines])
    if chapter.reckoning:
        yield "\n".join([f"## {prose.reckoning_title()}", *map(escaped, chapter.reckoning)])


def _story(chapter: Chapter) -> Iterator[str]:
    """Yield the scenes' paragraphs. A heading is part of the first, so no message ends on it."""
    for scene in chapter.scenes:
        heading = ""
        if scene.title:
            began = escaped(words.capital(words.when(scene.clock)))
            heading = f"## {escaped(scene.title)}\n*{began}*\n"
        for when, beat in prose.stamped(scene):
            yield heading + _beat(when, beat)
            heading = ""


def _beat(when: str, beat: Beat) -> str:
    """Write one paragraph, with its dice under it in small print."""
    line = prose.markdown_line(when, beat, escaped)
    return "\n".join([line, *(f"-# {escaped(detail)}" for detail in beat.details)])


def _cut_to_fit(paragraph: str) -> Iterator[str]:
    """Yield a paragraph whole or, if it is too long for a message, in parts."""
    rest = paragraph
    while size(rest) > LONGEST:
        end = _where_to_cut(rest)
        yield rest[:end]
        rest = rest[end:]
        if rest.startswith("\n"):
            rest = rest.removeprefix("\n")
        else:  # what was in the middle of a line now opens one, where it could be read as markup
            rest = _OPENS_A_LIST_OR_HEADING.sub(r"\\\1", rest.removeprefix(" "))
    if rest:
        yield rest


def _where_to_cut(text: str) -> int:
    """Find the last line break that fits, or else the last space, in the second half of a message.

    With neither, the cut is wherever it must be, but never inside an escape.
    """
    room = LONGEST
    end = 0
    for piece in _PIECE.finditer(text):
        room -= size(piece.group())
        if room < 0:
            break
        end = piece.end()
    for gap in ("\n", " "):
        position = text.rfind(gap, end // 2, end + 1)
        if position > 0:
            return position
    return end
