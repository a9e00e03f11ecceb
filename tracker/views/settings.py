"""The table's settings and routine, in words."""

from replay.state import State
from tracker import words
from tracker.i18n import _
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


def routine_text(activity: str, hours: tuple[int, ...]) -> str:
    label = {"eat": _("Meals"), "drink": _("Drinks"), "sleep": _("Sleep")}[activity]
    text = ("–" if activity == "sleep" else ", ").join(map(words.hour, hours))
    return words.labelled(label, text or _("none"))


def routine(state: State) -> list[str]:
    return [routine_text(name, state.routine.get(name, ())) for name in ("eat", "drink", "sleep")]
