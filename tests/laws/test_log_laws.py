"""Laws 1 to 5 of docs/architecture.md, over random play in each game."""

import shutil
import sqlite3
from contextlib import closing
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.base import EVENTS
from store.schema import LOG_TABLES
from tests.laws.lines import GAMES, play, played, with_history
from tests.support import Table
from tracker.engine import restore
from tracker.engine.campaign import cursor, upkeep
from tracker.engine.campaign.moment import Moment
from tracker.engine.registry import decides
from tracker.features import game as game_rules

pytestmark = pytest.mark.parametrize("game", GAMES)


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        return {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in LOG_TABLES}


@given(st.data())
def test_1_the_state_is_a_fold_of_the_log(game, data):
    often = mock.patch.multiple(cursor, EVENTS_PER_SNAPSHOT=7, BYTES_PER_EVENT=10**9)
    with often, played(game, data.draw(with_history(game))) as table:
        live = table.campaign.cursor.moment
        upkeep.verify(table.campaign)
        table.reopen()
        assert table.campaign.cursor.moment == live
        upkeep.rebuild(table.campaign)
        assert table.campaign.cursor.moment == live


@given(st.data())
def test_2_nothing_in_the_log_is_ever_changed(game, data):
    with played(game) as table:
        before = rows(table.path)
        for typed in data.draw(with_history(game)):
            last = table.campaign.last
            table.attempt(typed)
            accepted, after = table.campaign.last != last, rows(table.path)
            assert all(after[name][: len(old)] == old for name, old in before.items())
            added = len(after["operations"]) - len(before["operations"])
            assert added == accepted or (accepted and typed.startswith("cue"))
            before = after


@given(st.data())
def test_2_any_story_that_was_ever_in_force_can_be_brought_back(game, data):
    with played(game) as table, table.campaign.writing():
        campaign, stories = table.campaign, {}
        for typed in data.draw(with_history(game)):
            if table.attempt(typed):
                head = campaign.log.operation(campaign.last.head)
                in_force = [entry for entry in table.log if entry["status"] == "active"]
                stories[restore.name_of(campaign, head)] = campaign.last.tip, table.status, in_force
        for name, (tip, status, in_force) in stories.items():
            assert table.attempt(f"restore {name}") or campaign.last.tip == tip
            assert table.status == status
            assert [entry for entry in table.log if entry["status"] == "active"] == in_force


@given(st.data())
def test_3_replay_needs_no_dice_no_clock_and_no_rule(game, data):
    with played(game, data.draw(play(game))) as table:
        stored = [
            row
            for link in table.campaign.story.links(0)
            for row in table.campaign.log.events_of(link)
        ]
        with (
            mock.patch.dict(game_rules.GAMES, clear=True),
            mock.patch.dict(decides, clear=True),
            mock.patch("random.Random.getrandbits", side_effect=AssertionError),
            mock.patch("time.time", side_effect=AssertionError),
            mock.patch("time.gmtime", side_effect=AssertionError),
        ):
            events = EVENTS.decode(stored)
            moment = Moment.initial(events[0])
            moment.fold(events)
        assert moment == table.campaign.cursor.moment


@given(st.data())
def test_4_a_line_applies_whole_or_not_at_all_and_is_on_disk_when_answered(game, data):
    with played(game, data.draw(play(game))) as table:
        for typed in data.draw(with_history(game))[:8]:
            before, content = table.campaign.cursor.moment.freeze(), table.path.read_bytes()
            if not table.attempt(typed):
                assert table.campaign.cursor.moment.freeze() == before
                assert table.path.read_bytes() == content
            with Table(shutil.copy(table.path, table.path.with_name("copy.db"))) as copy:
                assert copy.campaign.cursor.moment == table.campaign.cursor.moment


@given(st.data())
def test_5_undo_gives_the_state_before_and_redo_the_state_after(game, data):
    with played(game) as table, table.campaign.writing():
        for typed in data.draw(with_history(game)):
            before, last = table.campaign.cursor.moment.freeze(), table.campaign.last
            table.attempt(typed)
            if table.campaign.last != last and not typed.startswith(("undo", "redo")):
                after = table.campaign.cursor.moment.freeze()
                table.play("undo")
                assert table.campaign.cursor.moment.freeze() == before
                table.play("redo")
                assert table.campaign.cursor.moment.freeze() == after
