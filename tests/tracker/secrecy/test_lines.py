"""Whether a line can be secret, and whether it is."""

import pytest

from events.entry import Doubted, Forced, NothingChanged
from events.frame import BetweenSessions, Noted, SessionEnded, SessionStarted
from tests.tracker.features.marks import secret
from tests.tracker.features.spec import ANA, BO, WOLF, Given, pc, these, wolf
from tracker.engine.secrecy.lines import (
    concealable,
    is_preparation,
    is_prepared,
    is_secret,
    played_on_after_end,
)
from tracker.features.frame.rules import Note, StartScene
from tracker.features.gear.rules import Lose
from tracker.features.wounds.rules import Cure, GiveWound, Kill
from tracker.games.midjatt.rules import Narrate

SAID, UNSAID, PREPARED = Noted("Rain."), secret(Noted("A trap.")), secret(BetweenSessions(4))


@pytest.mark.parametrize(
    ("line", "can_be_secret", "prepares"),
    [
        (StartScene("Ford"), False, False),
        (Note("Rain."), True, True),
        (Note("Rain.", revealed=True), True, False),
        (Narrate(ANA, True, "climbs"), True, True),
        (Kill(these(WOLF)), True, True),
        (Kill(these(WOLF, ANA)), False, False),
        (Kill(these(WOLF, BO)), True, True),
        (Lose(None, ()), False, False),
        (GiveWound(these(ANA), "light", ""), True, False),
        (GiveWound(these(WOLF), "light", ""), True, True),
        (Cure(these(WOLF), "light", ""), True, False),
    ],
)
def test_which_lines_can_be_secret_and_which_are_preparation(line, can_be_secret, prepares):
    state = Given(pc(), wolf()).state
    assert (concealable(state, line), is_preparation(state, line)) == (can_be_secret, prepares)


def test_ending_something_of_a_hidden_npcs_is_preparation():
    assert is_preparation(Given(secret(wolf())).state, Cure(these(WOLF), "light", ""))


def test_a_line_typed_as_a_secret_is_one_if_any_of_it_is():
    assert is_secret(Note("", secret=True), [SAID, UNSAID])
    assert not is_secret(Note("", secret=True), [SAID])


def test_any_other_line_is_a_secret_only_if_all_of_it_is():
    assert is_secret(Note(""), [UNSAID, UNSAID])
    assert not is_secret(Note(""), [UNSAID, SAID])


def test_a_flag_or_a_forced_rule_does_not_make_a_line_public():
    assert is_secret(Note(""), [UNSAID, Forced(()), Doubted(4, (), False)])


def test_preparation_is_a_secret_even_if_part_of_it_is_seen():
    assert is_secret(Note(""), [PREPARED, SAID])


@pytest.mark.parametrize("events", [[], [UNSAID], [BetweenSessions(4), UNSAID], [SAID, PREPARED]])
def test_only_a_line_that_opens_secretly_between_sessions_was_prepared(events):
    assert not is_prepared(events)


def test_an_old_line_after_the_end_was_played_in_the_same_session():
    ended = Given(SessionEnded()).state
    assert played_on_after_end(ended, [SAID])
    assert not played_on_after_end(ended, [])
    assert not played_on_after_end(Given().state, [SAID])


@pytest.mark.parametrize("opening", [PREPARED, SessionStarted(4, "", True), NothingChanged()])
def test_a_line_that_says_when_it_was_played_did_not_play_on(opening):
    assert not played_on_after_end(Given(SessionEnded()).state, [opening, SAID])
