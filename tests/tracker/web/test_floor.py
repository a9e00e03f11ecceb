"""The pages use nothing that the manual's oldest browsers lack, by MDN's compatibility data.

VEILLEE_BROWSER_DATA names the `data.json` of the npm package @mdn/browser-compat-data.
"""

import json
import os
import re
from collections import defaultdict
from pathlib import Path

import pytest
import tinycss2

from tests.support import ROOT, skip_for_want_of
from tracker.recap.pages import TEMPLATES

_STATED = re.search(
    r"need Safari ([\d.]+), Chrome (\d+) or Firefox (\d+)",
    (ROOT / "docs/reference/phones.md").read_text(encoding="utf-8"),
)
FLOOR = dict(zip(("safari_ios", "chrome_android", "firefox"), _STATED.groups(), strict=True))
NOWHERE = {"support": {browser: {"version_added": False} for browser in FLOOR}}
EXCUSED = {
    *("vibrate", "userActivation", "hasBeenActive", "moveBefore"),  # looked for before their use
    *("config", "element", "node"),  # idiomorph's own fields
    *("destroy", "margin", "silent"),  # Panzoom's own
    "user-select",  # without it, dragging a map may select its names
    "-webkit-user-select",  # Safari's name for it
    *("-webkit-box-orient", "-webkit-line-clamp"),  # without them, a long text is shown whole
    *("pointer", "default", "grab", "grabbing"),  # cursors, which a phone has none of
    *("command", "days", "entry", "path", "subject", "to"),  # the screen's own names
    "scrollbar-color",  # without it, a scrollbar has its usual colours
    *("resize", "vertical"),  # without it, a box of text keeps its size
    "overflow-anchor",  # it turns off what Safari does not do
    *("print-color-adjust", "exact"),  # without it, a printed bar is only an outline
}


@pytest.fixture(scope="module")
def data():
    if not (path := os.environ.get("VEILLEE_BROWSER_DATA")):
        skip_for_want_of("MDN's data (VEILLEE_BROWSER_DATA)")
    return json.loads(Path(path).read_text(encoding="utf-8"))


def is_supported(feature):
    def version(text):
        return tuple(map(int, re.findall(r"\d+", str(text)))) or (10**6,)

    def holds(way, floor):
        is_plain = not way.keys() & {"prefix", "alternative_name", "flags"}
        removed = version(way.get("version_removed"))
        return is_plain and version(way["version_added"]) <= version(floor) < removed

    support = feature["__compat"]["support"]
    return all(
        any(holds(way, floor) for way in (ways if isinstance(ways, list) else [ways]))
        for ways, floor in ((support[browser], floor) for browser, floor in FLOOR.items())
    )


def by_name(*trees):
    """Every feature under those trees, by its own name."""
    found = defaultdict(list)
    for tree in trees:
        for name, feature in tree.items():
            if name != "__compat":
                found[name.removesuffix("_static")] += [feature] if "__compat" in feature else []
                for inner, features in by_name(feature).items():
                    found[inner] += features
    return found


def lacking_in_scripts(data, source):
    """A member or a global is lacking if nothing of that name is supported."""
    known = by_name(data["api"], data["javascript"]["builtins"])
    code = re.sub(r"//.*", "", source)
    names = {*re.findall(r"(?<!dataset)(?<!\.\.)\.([A-Za-z]\w+)", code)}
    names |= {*re.findall(r"(?<![.\w])([A-Za-z]\w+)[(.]", code)}
    names -= {*re.findall(r"(?:function|const|let) (\w+)", code)}
    return {name for name in names if known[name] and not any(map(is_supported, known[name]))}


def lacking_in_styles(data, source):
    css, used = data["css"], {}
    functions, selectors = by_name(css["types"]), css["selectors"]

    def of_values(tokens, feature):
        for token in tokens:
            if token.type == "ident" and token.value in feature:
                used[token.value] = [feature[token.value]]
            elif token.type == "dimension":
                units = css["types"]["length"].items()
                used[token.unit] = [f for name, f in units if name == token.unit]
                if re.fullmatch("[dsl]v[hw]", token.unit):
                    used[token.unit] = [dict(units)["viewport_percentage_units_dynamic"]]
            elif token.type == "literal" and token.value == "/" and "alt_text" in feature:
                used["alt_text"] = [feature["alt_text"]]
            elif token.type == "function":
                used[f"{token.name}()"] = (
                    [feature[token.name]] if token.name in feature else functions[token.name]
                )
                of_values(token.arguments, {})

    def of_rules(nodes):
        for node in nodes:
            if node.type == "declaration" and node.name.startswith("-webkit-"):
                used[node.name] = [{"__compat": NOWHERE}]  # each must be excused by name
            elif node.type == "declaration" and not node.name.startswith("--"):
                used[node.name] = [feature := css["properties"][node.name]]
                of_values(node.value, feature)
            elif node.type == "at-rule":
                at_rule = css["at-rules"][node.at_keyword]
                used[f"@{node.at_keyword}"] = [at_rule]
                inside = tinycss2.parse_blocks_contents(node.content, skip_whitespace=True)
                if node.at_keyword == "font-face":  # it holds descriptors, and not properties
                    used.update({each.name: [at_rule[each.name]] for each in inside})
                else:
                    of_rules(inside)
            elif node.type == "qualified-rule":
                for name in re.findall(r":([\w-]+)", tinycss2.serialize(node.prelude)):
                    used[f":{name}"] = [selectors[name]]
                of_rules(tinycss2.parse_blocks_contents(node.content))

    of_rules(tinycss2.parse_stylesheet(source))
    return {name for name, ways in used.items() if ways and not any(map(is_supported, ways))}


def sources(pattern):
    return "\n".join(path.read_text(encoding="utf-8") for path in TEMPLATES.rglob(pattern))


def test_the_scripts_and_styles_suit_the_oldest_browsers(data):
    lacking = lacking_in_scripts(data, sources("*.js")) | lacking_in_styles(data, sources("*.css"))
    assert lacking - EXCUSED == set()


def test_what_they_lack_would_be_found(data):
    script = "AbortSignal.timeout(1); list.toSorted(); list.at(1)"
    style = 'a:popover-open { content: "x" / ""; color: color-mix(in srgb, red, tan) }'
    style += " b { text-wrap: balance; -webkit-box-reflect: below }"
    assert "toSorted" in (found := lacking_in_scripts(data, script)) and "at" not in found
    assert lacking_in_styles(data, style) >= {
        ":popover-open",
        "alt_text",
        "color-mix()",
        "text-wrap",
        "-webkit-box-reflect",
    }
