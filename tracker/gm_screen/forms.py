"""Forms, for the lines that take many values at once. Each is made into one line."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from attrs import frozen

from tracker import words
from tracker.features.game import game_of
from tracker.features.sheets.fields import fields_of
from tracker.i18n import _
from tracker.language.registry import COMMANDS, profile_of
from tracker.language.terms import typeable
from tracker.text import clean
from tracker.voice import Voice

Values = Mapping[str, Sequence[str]]
EXTRA_ROWS = 4  # of a name and a value


@frozen
class Blank:
    name: str
    label: str
    kind: Literal["name", "text", "number", "pairs"] = "number"
    is_required: bool = False
    choices: tuple[str, ...] = ()
    note: str = ""


@frozen
class Form:
    title: str
    blanks: list[Blank]
    line: Callable[[Values], list[str]]  # its words, after the command's


def form_of(voice: Voice, name: str) -> Form:
    """`name` is its command's."""
    makers = {"pc": _sheet, "npc": _sheet, "stock": _stock}
    return makers.get(name, _named_text)(voice, name)


FORMS = ("pc", "npc", "stock", "place", "quest", "about", "prep")


def line_of(voice: Voice, name: str, values: Values) -> str:
    values = defaultdict(
        lambda: [""], {k: [clean(v) for v in vs] for k, vs in values.items() if vs}
    )
    parts = [COMMANDS[name].spelled, *form_of(voice, name).line(values)]
    return " ".join(filter(None, parts)).replace(" \0", ":")


def _pairs(values: Values, name: str) -> Iterator[tuple[str, str]]:
    """A name with no value is left for the grammar to ask about."""
    pairs = zip(values[name], values[f"{name}-value"], strict=False)
    return ((typed, value) for typed, value in pairs if typed or value)


def _sheet(voice: Voice, command: str) -> Form:
    state, is_player = voice.state, command == "pc"
    needed = is_player and bool(game_of(state).characteristics(state.ruleset))
    traits = [Blank(f"trait-{t}", t, is_required=needed) for t in state.ruleset.traits]
    own = (f for f in fields_of(state).values() if f.on_a_new_sheet)
    keys = [field.key for field in own if (field.players if is_player else field.npcs)]
    numbers = [Blank(f"number-{key}", words.capital(voice.term(key))) for key in keys]
    others = Blank("other", _("Other traits"), "pairs", note=_(profile_of(state).traits_help))
    name = Blank("name", _("Name"), "name", is_required=True)

    def line(values: Values) -> list[str]:
        count, caption = values["count"][0], values["text"][0]
        parts = [_quoted(values["name"][0]), f"x{count}" if count not in ("", "1") else ""]
        given = [(t, values[f"trait-{t}"][0]) for t in state.ruleset.traits]
        parts += [f"{typeable(trait)} {value}" for trait, value in given if value]
        parts += [f"{_quoted(trait)} {value}" for trait, value in _pairs(values, "other")]
        given = [(voice.spelled(key), values[f"number-{key}"][0]) for key in keys]
        return [*parts, *(f"{key} {n}" for key, n in given if n), *_caption(caption)]

    if is_player:
        return Form(_("A new character"), [name, *traits, others, *numbers], line)
    count, text = Blank("count", _("How many")), Blank("text", _("Description"), "text")
    return Form(_("New NPCs"), [name, count, *numbers, *traits, others, text], line)


def _stock(voice: Voice, command: str) -> Form:
    state = voice.state
    things = list(dict.fromkeys([*state.ruleset.staples, *state.band.stock]))
    blanks = [
        Blank(f"thing-{t}", f"{words.capital(voice.supply(t))} ({state.band.stock.get(t, 0)})")
        for t in things
    ]

    def line(values: Values) -> list[str]:
        given = [(voice.supply(thing), values[f"thing-{thing}"][0]) for thing in things]
        changes = [*((thing, n) for thing, n in given if n), *_pairs(values, "other")]
        return [f"{_quoted(t)} {n if n[:1] in '+-' else '+' + n}" for t, n in changes]

    title = _("How many to add to the stock? −2 takes two away.")
    return Form(title, [*blanks, Blank("other", _("Something else"), "pairs")], line)


def _named_text(voice: Voice, command: str) -> Form:
    state = voice.state
    places = [topic.name for topic in state.topics.values() if topic.is_place]
    people = [character.name for character in state.characters.values()]
    title, text, choices = {
        "place": (_("The party reaches a place"), _("Description"), places),
        "quest": (
            _("A quest, or a step in one"),
            _("Text"),
            [q.name for q in state.quests.values()],
        ),
        "about": (_("A fact about anyone or anything"), _("Text"), people),
        "prep": (_("A line to play later"), _("The line"), list(state.preps)),
    }[command]
    blanks = [
        Blank("name", _("Name"), "name", is_required=True, choices=tuple(choices[-200:])),
        Blank("text", text, "text", is_required=command != "place"),
    ]
    return Form(title, blanks, lambda v: [_quoted(v["name"][0]), *_caption(v["text"][0])])


def _quoted(name: str) -> str:
    """Whatever is written in a name's blank is a name, and no syntax."""
    return typeable(name) if name.isalpha() or typeable(name) != name or not name else f'"{name}"'


def _caption(text: str) -> list[str]:
    return [f"\0 {text}"] if text else []
