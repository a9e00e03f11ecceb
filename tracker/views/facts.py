"""The state as a flat list of named values, so that two moments can be compared."""

from collections.abc import Iterator

import attrs

from replay.state import Character, State
from tracker import words
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.views import cards
from tracker.views.settings import value_text

Facts = dict[str, str]
NOTHING = "–"

_LABELS = {
    "state": N_("state"), "name": N_("name"), "conditions": N_("conditions"),
    "healing": N_("wounds healing"), "effort_used": N_("Effort used"),
    "advantages": N_("Maître Geste advantage"), "time": N_("time"), "scene": N_("scene"),
    "session": N_("session"), "owed": N_("owed"), "reminders": N_("reminders"),
    "wounds": N_("wounds"),
}  # fmt: skip


def label(key: str) -> str:
    match key.split(":", 1):
        case ["supply", name]:
            return words.supply(name)
        case ["rule", name]:
            return spelled(name)
        case ["maximum", track]:
            return _("maximum {track}", track=words.term(track))
        case [_kind, name]:
            return name
        case ["light" | "serious"]:
            return words.term(f"{key}_wounds")
    return _(_LABELS[key]) if key in _LABELS else words.term(key)


def of_character(state: State, character: Character) -> Facts:
    """A fact that is empty or zero by default is left out."""
    numbers = character.numbers
    facts = {
        "name": cards.name_for_gm(state, character),
        "state": ", ".join(cards.states(character)) or words.term("ok"),
    }
    for meter in cards.meters(state, character):
        facts[meter.key] = meter.reading if meter.is_gauge else str(meter.value)
        if not meter.is_gauge:
            facts[f"maximum:{meter.key}"] = str(meter.highest)
    optional = {
        "light": len(character.wounds_of("light")),
        "serious": len(character.wounds_of("serious")),
        "healing": sum(wound.heals_at is not None for wound in character.wounds),
        "conditions": ", ".join(
            cards.condition_text(c.name, c.modifier) for c in character.conditions
        ),
        "effort_used": _("yes") if character.id in state.scene.efforts else "",
        "advantages": state.scene.advantages.get(character.id),
        **{key: numbers.get(key) for key in ("xp", "effort", "impact", "pool", "bonus", "lore")},
    }
    facts |= {key: str(value) for key, value in optional.items() if value}
    facts |= {f"trait:{name}": words.number(value) for name, value in character.traits.items()}
    return facts | {f"lore:{name}": str(value) for name, value in character.lore.items()}


def of_story(state: State) -> Facts:
    facts = {
        "time": words.when(state.clock),
        "session": cards.session_title(state) if state.session.number else "",
        "scene": cards.scene_title(state),
        "owed": words.listing(cards.debts(state)),
        "reminders": str(len(state.reminders) or ""),
        **{f"supply:{name}": str(count) for name, count in state.supplies.items()},
    }
    return {key: value for key, value in facts.items() if value}


def of_rules(state: State) -> Facts:
    return {f"rule:{name}": value_text(v) for name, v in attrs.asdict(state.settings).items()}


def missing(key: str) -> str:
    """How a fact that is left out reads."""
    counts = ("light", "serious", "healing", "advantages", "xp", "effort", "reminders")
    return _("no") if key == "effort_used" else "0" if key in counts else NOTHING


def differences(before: Facts, after: Facts) -> dict[str, str]:
    """hunger +1 → 0, for each fact that changed."""
    return {
        key: f"{label(key)} " * (key != "session")  # its title begins with that word
        + f"{before.get(key, missing(key))} → {after.get(key, missing(key))}"
        for key in before | after
        if before.get(key) != after.get(key)
    }


def changes(before: State, after: State) -> Iterator[str]:
    """What differs between two presents, a line for each thing or set of characters."""
    yield from map(words.capital, differences(of_story(before), of_story(after)).values())
    if before.settings != after.settings:
        yield from map(words.capital, differences(of_rules(before), of_rules(after)).values())
    was, now = before.characters, after.characters
    same_frame = (before.scene, before.settings) == (after.scene, after.settings)
    alike: dict[str, list[str]] = {}
    for who, character in (was | now).items():
        if was.get(who) == now.get(who) and same_frame:
            continue
        if who in was and who in now:
            text = ", ".join(
                differences(of_character(before, was[who]), of_character(after, character)).values()
            )
        else:
            text = _("now in the story") if who in now else _("no longer in the story")
        if text:
            alike.setdefault(text, []).append(character.name)
    yield from (words.labelled(words.listing(names), text) for text, names in alike.items())
