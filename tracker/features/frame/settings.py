"""The settings that `rule` can change, and the values that each may take."""

from replay.state import State

# The settings that take one of a few values. Any other is a length of time.
CHOICES: dict[str, tuple[int | str, ...]] = {
    "survival": ("on", "off"),
    "penalties": ("sum", "worst", "off"),
    "effort": ("scene", "points", "both", "off"),
    "dilemme": ("on", "off"),
    "mental": ("on", "off"),
    "burden": ("on", "off"),
    "untrained": (-2, -4, "off"),
    "lang": ("en", "fr"),
}


def settings_of(state: State) -> list[str]:
    """The names of the settings that mean something in this campaign."""
    choices = [name for name in CHOICES if name in state.settings]
    if all(track.key != "mental" for track in state.ruleset.tracks):
        choices = [name for name in choices if name != "mental"]
    periods = [name for name in state.settings if name not in CHOICES]
    periods.sort(key=lambda name: name == "healing")  # it goes last, after the gauges
    return choices + periods
