"""The demo has something for each of the screen's tabs, in both languages."""

import pytest

from tracker.door.answers import Done
from tracker.door.door import Door, tool_dice
from tracker.door.starting import create_demo
from tracker.engine.campaign.campaign import Campaign


@pytest.mark.parametrize("tongue", ["en", "fr"])
def test_the_demo_has_things_prepared_and_its_cues_play(tmp_path, tongue):
    create_demo(tmp_path / "demo.db", tongue)
    with Campaign.open(tmp_path / "demo.db") as campaign:
        state = campaign.state
        assert (len(state.tables), len(state.countdowns), len(state.preps)) == (2, 1, 2)
        assert not campaign.known.countdowns and not campaign.known.preps
        door = Door(campaign, tool_dice(1))
        for cue in list(state.preps):
            assert isinstance(door.answer(f"cue {cue}"), Done)
        assert campaign.state.fight
