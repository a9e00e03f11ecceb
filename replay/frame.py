"""Sessions, scenes and settings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import define

from events import frame
from replay.projection import (
    folds,
    leaves_no_trace,
    shown_whole,
)

if TYPE_CHECKING:
    from replay.state import State


@define
class Scene:
    number: int = 0
    title: str = ""
    entry: int = 0


@define
class Session:
    number: int = 0
    title: str = ""
    entry: int = 0
    typed: bool = False
    ended: bool = False
    head: int = 0  # its first entry, which may have been typed before it was opened
    next_head: int = 0  # the first entry since it ended


leaves_no_trace(frame.CampaignStarted, frame.Noted)
shown_whole(
    frame.CampaignStarted, frame.RuleChanged, frame.SessionStarted, frame.SessionEnded,
    frame.BetweenSessions, frame.SceneStarted, frame.Noted,
)  # fmt: skip


@folds(frame.RuleChanged)
def rule_changed(state: State, event: frame.RuleChanged) -> None:
    state.settings[event.rule] = event.after


@folds(frame.SessionStarted)
def session_started(state: State, event: frame.SessionStarted) -> None:
    number, head = state.session.number + 1, state.session.next_head or event.entry
    state.session = Session(number, event.title, event.entry, event.typed, head=head)


@folds(frame.SessionEnded)
def session_ended(state: State, event: frame.SessionEnded) -> None:
    state.session.ended = True


@folds(frame.BetweenSessions)
def between_sessions(state: State, event: frame.BetweenSessions) -> None:
    state.session.next_head = state.session.next_head or event.entry


@folds(frame.SceneStarted)
def scene_started(state: State, event: frame.SceneStarted) -> None:
    state.scene = Scene(state.scene.number + 1, event.title, event.entry)
