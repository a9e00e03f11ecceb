"""The table's settings and routine, in words."""

from replay.state import State
from tracker import words
from tracker.i18n import _, ngettext
from tracker.keywords import spelled
from tracker.rules.frame import CHOICES, settings_of


def value_text(value: int | str) -> str:
    return words.duration(value) if isinstance(value, int) else spelled(value)


def rules(state: State) -> list[str]:
    """Each setting as it would be typed, with the other values that it takes."""
    lines = []
    for name in settings_of(state):
        line = f"{spelled(name):10} {value_text(getattr(state.settings, name)):7}"
        lines.append(
            f"{line} ({', '.join(map(spelled, CHOICES[name]))})"
            if name in CHOICES
            else line.rstrip()
        )
    return lines


def routine_text(activity: str, hours: tuple[int, ...], limit: int | None) -> str:
    label = {"eat": _("Meals"), "drink": _("Drinks"), "sleep": _("Sleep")}[activity]
    text = ("–" if activity == "sleep" else ", ").join(map(words.hour, hours))
    most = ngettext("at most {n} point each", "at most {n} points each", limit) if limit else ""
    return words.labelled(label, words.annotated(text or _("none"), most))


def routine(state: State) -> list[str]:
    return [
        routine_text(name, state.routine.get(name, ()), state.meal_limits.get(name))
        for name in ("eat", "drink", "sleep")
    ]
