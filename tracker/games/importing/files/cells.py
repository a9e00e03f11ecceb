"""A cell's text, without the markup of the program that it comes from.

What is left is plain, but for dice, and for links in the form that `features/tables/rows.py` reads.
"""

import re
from collections.abc import Callable
from html.parser import HTMLParser

from tracker.features.tables.rows import link, rolls_dice
from tracker.text import clean

NAMELESS = "…"  # in place of a link that has only an id
REPEATS = 10  # of one pointer, as in `dice: 3[[Note#^id]]`
Pointing = Callable[[str, str], str]  # from a note's name and a block's id, a table's key

_FORMATTED = re.compile(r"</?(?:[biup]|br|div|em|li|[ou]l|span|strong)\b[^<>]*>", re.IGNORECASE)
_BLOCKS = frozenset(["blockquote", "br", "dd", "div", "dt", "hr", "p", "section", "td", "th", "tr"])
_UNREAD = ("script", "style", "s", "del", "strike")
_LABEL = r"(?:\{(?P<label>[^{}]*)\})?"
_MARKUP = re.compile(
    r"(?:!\[\[[^\[\]]*\]\]|%%.*?(?:%%|$)| ?(?:\^\[[^\[\]]*\]|\[\^\w+\])"
    r"|dice(?:-mod|[-+])?: ?(?P<times>[0-9d]{0,9}) ?"
    r"\[\[(?P<note>[^\[\]#^]*)#?\^(?P<block>[^\[\]]*)\]\](?:\|(?P<column>[^`|]*))?`?"
    r"|dice(?:-mod|[-+])?: ?(?=[0-9]*d[0-9%]|\[\[)"
    r"|\[\[(?P<inline>(?:[^\[\]]|\[[^\[\]]*\])*)\]\]"
    r"|(?P<kind>[@&][A-Za-z]{2,20})\[(?P<inside>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    rf"){_LABEL}"
)
_FORMULA = re.compile(r"[\s(]*(?:[0-9]*d[0-9%]|[0-9]+\s*[-+*/])")
_ID = re.compile(r"(?=\w*[0-9A-Z]\w*[0-9A-Z]\w*[0-9A-Z])\w{16}")
_OPTION = re.compile(r"""(?:(\w+)[=:])?("[^"]*"|[^\s|]+)""")
_SHOWN_OPTIONS = ("", "ability", "condition", "formula", "rule", "skill", "spell", "tool", "type")
_ABILITIES = {
    name[:3].lower(): name
    for name in ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
}


class UnreadPointer(ValueError):
    """It asks for a number of draws that is rolled, or too high."""


def cell_text(
    cell: str, pointing: Pointing = lambda note, block: f"^{note}#{block}", is_plain: bool = False
) -> str:
    """With `is_plain`, its HTML is gone already, and what looks like a tag is text."""
    cell = html_text(cell) if not is_plain and _FORMATTED.search(cell) else cell
    plain = _MARKUP.sub(lambda found: _as_text(found, pointing), " ".join(clean(cell).split()))
    return " ".join(plain.replace("`", "").split())


def _as_text(found: re.Match[str], pointing: Pointing) -> str:
    if found["block"] is not None:
        if not re.fullmatch("[0-9]*", times := found["times"]) or int(times or 1) > REPEATS:
            raise UnreadPointer(found[0])
        key = pointing(found["note"].rpartition("/")[2], found["block"])
        return ", ".join([link(key, found["block"], found["column"] or "")] * int(times or 1))
    if found["kind"]:
        return _foundry_link(found["kind"][1:], found["inside"], found["label"])
    if (inline := found["inline"]) is None:
        return ""
    if inline.startswith("/") or (_FORMULA.match(inline) and rolls_dice(inline)):
        return _inline_roll(inline, found["label"])
    target, _bar, label = inline.partition("|")
    note, _hash, heading = target.partition("#")
    name = note.rpartition("/")[2] or heading.lstrip("^")
    return link(name, label or found["label"] or name)


def _foundry_link(kind: str, inside: str, label: str | None) -> str:
    """`@UUID[Compendium.pack.RollTable.id]{Gems}`, `@Actor[Goblin]` or `&Reference[prone]`."""
    *path, last = inside.partition("#")[0].split(" ")[0].split(".")
    if "RollTable" in (kind, *path):
        return link(f"^{last}", label or (NAMELESS if path or _ID.fullmatch(last) else inside))
    if label:
        return label
    if kind.lower() in ("uuid", "embed") or _ID.fullmatch(last):
        return NAMELESS
    return inside.split(".", 2)[-1] if kind == "Compendium" else _options_text(inside)


def _inline_roll(inline: str, label: str | None) -> str:
    """`[[1d6]]`, `[[/r 2d6 # wolves]]{a pack}` or `[[/save con dc=15]]`."""
    command, _space, rest = inline.partition(" ") if inline[0] == "/" else ("", "", inline)
    formula, _hash, flavour = rest.partition("#")
    if command in ("/save", "/check", "/skill", "/tool", "/concentration"):
        formula = re.sub(r"(?<!\S)(?=[0-9]+(?!\S))", "dc=", formula)
    text = _options_text(formula)
    if label:
        return f"{label} [{text}]" if rolls_dice(text) and not rolls_dice(label) else label
    return f"{text} {flavour}".strip() or command.lstrip("/")


def _options_text(options: str) -> str:
    """`ability=con dc=15 format=long` reads “DC 15 Constitution”."""
    given = _OPTION.findall(re.sub(r"[\[\]]", " ", options))
    difficulty = [f"DC {value}" for key, value in given if key.lower() == "dc"]
    shown = (value.strip('"') for key, value in given if key.lower() in _SHOWN_OPTIONS)
    return " ".join([*difficulty, *(_ABILITIES.get(value, value) for value in shown)])


def html_text(markup: str) -> str:
    """Less what is struck out, and any section that Foundry keeps for the GM."""
    parser = _Text()
    parser.feed(markup.replace("<![", "&lt;![").replace("&Reference", "&amp;Reference"))
    parser.close()
    return " ".join("".join(parser.parts).split()).replace(" ;", ";")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden: list[str] = []  # the tag that hides, once for each that is open
        self._is_after_an_item = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_secret = "secret" in (dict(attrs).get("class") or "").split()
        if self._hidden[-1:] == [tag] or (not self._hidden and (is_secret or tag in _UNREAD)):
            self._hidden.append(tag)
        elif tag == "li" and not self._hidden:
            self.parts.append("; " if self._is_after_an_item else " ")
            self._is_after_an_item = True
        elif tag in _BLOCKS or re.fullmatch("h[1-6]", tag):
            self.parts.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._hidden[-1:] == [tag]:
            self._hidden.pop()
        if tag in ("ul", "ol"):
            self._is_after_an_item = False
        if tag in (*_BLOCKS, "li") or re.fullmatch("h[1-6]", tag):
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        self.parts += [] if self._hidden else [data]
