"""Sessions, scenes, notes and settings."""

from events import frame
from events.base import HOUR, Event
from events.survival import RoutineSet
from replay.state import State
from tracker.rules import requests as r
from tracker.rules.games import GAMES
from tracker.rules.turn import Turn

FIRST_MORNING = 8 * HOUR
CHOICES = {
    "survival": ("on", "off"),
    "penalties": ("sum", "worst", "off"),
    "effort": ("scene", "points", "both", "off"),
    "mental": ("on", "off"),
    "lang": ("en", "fr"),
}
PERIODS = {
    "hunger": 8 * HOUR, "thirst": 8 * HOUR, "fatigue": 8 * HOUR,
    "sleep": 3 * HOUR, "healing": 4 * HOUR,
}  # fmt: skip
_MEALS = (7 * HOUR, 13 * HOUR, 20 * HOUR)
ROUTINE = {"eat": _MEALS, "drink": _MEALS, "sleep": (22 * HOUR, 6 * HOUR)}
TICKS_BY_THE_BOOK = range(6 * HOUR, 8 * HOUR + 1)


def start_campaign(request: r.StartCampaign) -> list[Event]:
    """The defaults are written into the first event, so that a later release can change them."""
    chosen = GAMES[request.game].profile.settings
    settings = frame.Settings(
        chosen["survival"], chosen["penalties"], chosen["effort"], "off", lang=request.lang,
        **PERIODS,
    )  # fmt: skip
    routine = [RoutineSet(*part) for part in ROUTINE.items() if request.with_routine]
    return [frame.CampaignStarted(request.game, FIRST_MORNING, settings), *routine]


def features(state: State) -> frozenset[str]:
    """What this campaign has: its game's features, and Efforts if the table has borrowed them."""
    own = GAMES[state.game].profile.features
    if "effort" not in own and (
        state.settings.effort != "off" or any(debt.what == "consequence" for debt in state.debts)
    ):
        return own | {"effort", "consequence"}
    return own


def settings_of(state: State) -> list[str]:
    """The names of the settings that this campaign's game has."""
    return [n for n in (*CHOICES, *PERIODS) if n != "mental" or "mental" in features(state)]


def change_rule(turn: Turn, request: r.ChangeRule) -> None:
    before = getattr(turn.state.settings, request.rule)
    if request.value != before:
        turn.emit(frame.RuleChanged(request.rule, before, request.value))


def start_session(turn: Turn, request: r.StartSession) -> None:
    turn.emit(frame.SessionStarted(turn.entry, request.title, typed=True))


def end_session(turn: Turn, request: r.EndSession) -> None:
    if not turn.state.session.ended:
        turn.emit(frame.SessionEnded())


def start_scene(turn: Turn, request: r.StartScene) -> None:
    turn.emit(frame.SceneStarted(turn.entry, request.title))


def note(turn: Turn, request: r.Note) -> None:
    turn.emit(frame.Noted(request.text))
