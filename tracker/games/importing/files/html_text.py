"""Turning the HTML of a table's cell into plain text."""

import re
from html.parser import HTMLParser

# Tags that part words, so that a space takes their place.
_BLOCKS = frozenset(["blockquote", "br", "dd", "div", "dt", "hr", "p", "section", "td", "th", "tr"])
_HEADING = re.compile("h[1-6]")
_UNREAD = ("script", "style", "s", "del", "strike")  # tags whose content is dropped


def html_text(markup: str) -> str:
    """Return the text that this HTML shows, on one line, with a list's items parted by `;`.

    What is struck out is dropped. So is anything of the class `secret`, which is how Foundry (a
    virtual tabletop) marks what only the GM may read.
    """
    # The parser would take `<![` for a declaration, and Foundry's `&Reference` for an entity.
    escaped = markup.replace("<![", "&lt;![").replace("&Reference", "&amp;Reference")
    parser = _TextCollector()
    parser.feed(escaped)
    parser.close()
    text = "".join(parser.parts)
    return " ".join(text.split()).replace(" ;", ";")


class _TextCollector(HTMLParser):
    """Gathers in `parts` the pieces of text that are not hidden."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        # The tag that hides what we are in, once for each time that it is open: a secret `div`
        # may hold other `div`s, and ends only with its own closing tag.
        self._hidden_by: list[str] = []
        self._is_after_an_item = False

    def _is_hidden_by(self, tag: str) -> bool:
        return bool(self._hidden_by) and self._hidden_by[-1] == tag

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        begins_hiding = not self._hidden_by and ("secret" in classes or tag in _UNREAD)
        if begins_hiding or self._is_hidden_by(tag):
            self._hidden_by.append(tag)
        elif tag == "li" and not self._hidden_by:
            self.parts.append("; " if self._is_after_an_item else " ")
            self._is_after_an_item = True
        elif tag in _BLOCKS or _HEADING.fullmatch(tag):
            self.parts.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._is_hidden_by(tag):
            self._hidden_by.pop()
        if tag in ("ul", "ol"):
            self._is_after_an_item = False
        if tag in _BLOCKS or tag == "li" or _HEADING.fullmatch(tag):
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self.parts.append(data)
