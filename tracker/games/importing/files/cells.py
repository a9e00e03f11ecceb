"""Turning a table's cell into plain text, without the markup of the program that it comes from.

Those programs are Obsidian (a notes app) with its Dice Roller plug-in, and Foundry (a virtual
tabletop). A *pointer* is Dice Roller's way to draw from another table, `dice: [[Note#^id]]`, where
`id` is the *block id* that is written under that table.

What is left is plain, but for dice, and for links in the form that `features/tables/rows.py` reads.
"""

import re
from collections.abc import Callable

from tracker.features.tables.rows import link, rolls_dice
from tracker.games.importing.files.html_text import html_text
from tracker.text import clean

NAMELESS = "…"  # shown in place of a link that has only an id
MOST_DRAWS = 10  # of one pointer: `dice: 3[[Note#^id]]` asks for three

# Takes a note's name and a block id, and returns the key of the table that they point to.
KeyMaker = Callable[[str, str], str]

_HTML_TAG = re.compile(r"</?(?:[biup]|br|div|em|li|[ou]l|span|strong)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(
    r"(?:"
    # Dropped: an embedded file `![[map.png]]`, a `%% comment %%`, a footnote `^[…]` or `[^1]`.
    r"!\[\[[^\[\]]*\]\]|%%.*?(?:%%|$)| ?(?:\^\[[^\[\]]*\]|\[\^\w+\])"
    # A pointer: `dice: 3[[Note#^block]]|column`.
    r"|dice(?:-mod|[-+])?: ?(?P<times>[0-9d]{0,9}) ?"
    r"\[\[(?P<note>[^\[\]#^]*)#?\^(?P<block>[^\[\]]*)\]\](?:\|(?P<column>[^`|]*))?`?"
    # Dropped: the `dice:` of `dice: 2d6`.
    r"|dice(?:-mod|[-+])?: ?(?=[0-9]*d[0-9%]|\[\[)"
    # Obsidian's link `[[Note|label]]`, or Foundry's roll `[[/r 2d6]]`.
    r"|\[\[(?P<inline>(?:[^\[\]]|\[[^\[\]]*\])*)\]\]"
    # Foundry's link: `@Actor[Goblin]`.
    r"|(?P<kind>[@&][A-Za-z]{2,20})\[(?P<inside>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r")"
    # Any of them may be followed by a `{label}`.
    r"(?:\{(?P<label>[^{}]*)\})?"
)
_BEGINS_AS_DICE = re.compile(r"[\s(]*(?:[0-9]*d[0-9%]|[0-9]+\s*[-+*/])")  # `2d6…` or `(3 + …`
# One of Foundry's random ids: 16 characters, of which at least three are digits or capitals.
_FOUNDRY_ID = re.compile(r"(?=\w*[0-9A-Z]\w*[0-9A-Z]\w*[0-9A-Z])\w{16}")
_OPTION = re.compile(r"""(?:(\w+)[=:])?("[^"]*"|[^\s|]+)""")  # `dc=15`, `rule="a b"` or just `con`
_BEFORE_A_LONE_NUMBER = re.compile(r"(?<!\S)(?=[0-9]+(?!\S))")
_CHECKS = ("/save", "/check", "/skill", "/tool", "/concentration")  # rolls against a difficulty
_SHOWN_OPTIONS = ("", "ability", "condition", "formula", "rule", "skill", "spell", "tool", "type")
_ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


class UnreadPointer(ValueError):
    """A pointer asks for a number of draws that is itself rolled, or is too high."""


def _usual_key(note: str, block: str) -> str:
    return f"^{note}#{block}"


def cell_text(cell: str, key_for: KeyMaker = _usual_key, is_plain: bool = False) -> str:
    """Return a cell's text on one line: `<b>[[/r 2d6]]</b> @Actor[Wolf]` gives `2d6 Wolf`.

    With `is_plain`, its HTML is gone already, and what looks like a tag is text.
    """
    if not is_plain and _HTML_TAG.search(cell):
        cell = html_text(cell)
    one_line = " ".join(clean(cell).split())
    plain = _MARKUP.sub(lambda found: _replacement(found, key_for), one_line)
    return " ".join(plain.replace("`", "").split())


def _replacement(found: re.Match[str], key_for: KeyMaker) -> str:
    """Return what takes the place of one piece of markup."""
    if found["block"] is not None:
        return _pointer(found, key_for)
    if found["kind"]:
        kind = found["kind"][1:]  # less its `@` or `&`
        return _foundry_link(kind, found["inside"], found["label"])
    inline = found["inline"]
    if inline is None:  # it is markup that is dropped, such as a comment
        return ""
    if inline.startswith("/") or (_BEGINS_AS_DICE.match(inline) and rolls_dice(inline)):
        return _foundry_roll(inline, found["label"])
    return _obsidian_link(inline, found["label"])


def _pointer(found: re.Match[str], key_for: KeyMaker) -> str:
    """Turn `dice: 2[[Note#^id]]` into one link for each draw that it asks for."""
    times = found["times"] or "1"
    if not times.isdigit() or int(times) > MOST_DRAWS:
        raise UnreadPointer(found[0])
    note = found["note"].split("/")[-1]
    key = key_for(note, found["block"])
    one_draw = link(key, label=found["block"], column=found["column"] or "")
    return ", ".join(one_draw for _draw in range(int(times)))


def _obsidian_link(inline: str, label: str | None) -> str:
    """Turn the inside of `[[Folder/Note#Heading|label]]` into a link by the note's name."""
    target, _bar, own_label = inline.partition("|")
    note, _hash, heading = target.partition("#")
    name = note.split("/")[-1] or heading.lstrip("^")
    return link(name, own_label or label or name)


def _foundry_link(kind: str, inside: str, label: str | None) -> str:
    """Turn `@Kind[inside]{label}` into a link if it is to a table, and into text otherwise.

    Examples: `@UUID[Compendium.pack.RollTable.id]{Gems}`, `@Actor[Goblin]`, `&Reference[prone]`.
    """
    address = inside.split("#")[0].split(" ")[0]
    *path, last = address.split(".")
    if kind == "RollTable" or "RollTable" in path:
        # A dotted address always ends with an id. `@RollTable[Gems]` gives a name instead.
        is_an_id = path or _FOUNDRY_ID.fullmatch(last)
        name = NAMELESS if is_an_id else inside
        return link(f"^{last}", label or name)
    if label:
        return label
    if kind.lower() in ("uuid", "embed") or _FOUNDRY_ID.fullmatch(last):
        return NAMELESS
    if kind == "Compendium":  # `module.pack.Name`
        return inside.split(".", 2)[-1]
    return _options_text(inside)


def _foundry_roll(inline: str, label: str | None) -> str:
    """Turn the inside of `[[1d6]]`, `[[/r 2d6 # wolves]]` or `[[/save con 15]]` into text."""
    command, rest = "", inline
    if inline.startswith("/"):
        command, _space, rest = inline.partition(" ")
    formula, _hash, flavour = rest.partition("#")
    if command in _CHECKS:  # there, a number alone is the difficulty
        formula = _BEFORE_A_LONE_NUMBER.sub("dc=", formula)
    text = _options_text(formula)
    if not label:
        return f"{text} {flavour}".strip() or command.lstrip("/")
    if rolls_dice(text) and not rolls_dice(label):
        return f"{label} [{text}]"  # `[[/r 2d6]]{Wolves}` keeps its dice: “Wolves [2d6]”
    return label


def _options_text(options: str) -> str:
    """Put Foundry's options in words: `ability=con dc=15 format=long` is “DC 15 Constitution”."""
    difficulties = []
    others = []
    for key, value in _OPTION.findall(re.sub(r"[\[\]]", " ", options)):
        if key.lower() == "dc":
            difficulties.append(f"DC {value}")
        elif key.lower() in _SHOWN_OPTIONS:
            unquoted = value.strip('"')
            others.append(_ABILITIES.get(unquoted, unquoted))
    return " ".join(difficulties + others)
