"""Folding sessions, scenes, settings and flags."""

from typing import Any

import attrs

from events import frame
from replay.fold.table import folds, leaves_no_trace
from replay.state import Scene, Session, State

leaves_no_trace(
    frame.CampaignStarted, frame.Noted, frame.Captioned, frame.NothingChanged, frame.Forced
)


@folds(frame.RuleChanged)
def rule_changed(state: State, event: frame.RuleChanged) -> None:
    change: dict[str, Any] = {event.rule: event.after}
    state.settings = attrs.evolve(state.settings, **change)


@folds(frame.SessionStarted)
def session_started(state: State, event: frame.SessionStarted) -> None:
    number, head = state.session.number + 1, state.session.next_head or event.entry
    state.session = Session(number, event.title, event.entry, event.typed, head=head)


@folds(frame.BetweenSessions)
def between_sessions(state: State, event: frame.BetweenSessions) -> None:
    state.session.next_head = state.session.next_head or event.entry


@folds(frame.SessionEnded)
def session_ended(state: State, event: frame.SessionEnded) -> None:
    state.session.ended = True


@folds(frame.SceneStarted)
def scene_started(state: State, event: frame.SceneStarted) -> None:
    state.scene = Scene(state.scene.number + 1, event.title, event.entry)


@folds(frame.Doubted)
def doubted(state: State, event: frame.Doubted) -> None:
    if not event.kept:
        state.flagged[event.entry] = event.reasons
