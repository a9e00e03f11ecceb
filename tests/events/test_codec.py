import pytest
from attrs import frozen

from events.base import EVENTS
from events.codec import Codec, Unreadable
from events.survival import GaugeTicked
from replay.fold import STEPS
from tracker.rules.decide import RULES
from tracker.rules.requests import REQUESTS, StartCampaign

TICK = '{"secret":false,"who":1,"gauge":"hunger","before":2,"after":1,"at":960}'


def test_an_event_is_stored_under_a_stable_name_with_every_field():
    row = EVENTS.encode(GaugeTicked(1, "hunger", 2, 1, 960))
    assert row == ("gauge_ticked", 1, TICK)
    assert EVENTS.decode([row]) == [GaugeTicked(1, "hunger", 2, 1, 960)]


@pytest.mark.parametrize(
    "row",
    [
        ("gauge_ticked", 1, TICK.replace("960", "960.7")),
        ("gauge_ticked", 1, TICK.replace("960", "true")),
        ("gauge_ticked", 1, TICK.replace("false", '"false"')),
        ("gauge_ticked", 1, TICK.replace('"hunger"', "null")),
        ("gauge_ticked", 1, TICK.replace("}", ',"more":1}')),
        ("gauge_ticked", 1, TICK.replace('"at"', '"when"')),
        ("gauge_ticked", 1, "[]"),
        ("gauge_ticked", 1, "{"),
        ("gauge_ticked", 2, TICK),
        ("gauge_tickled", 1, TICK),
        ("routine_set", 1, '{"secret":false,"activity":"eat","hours":""}'),
        ("routine_set", 1, '{"secret":false,"activity":"eat","hours":[1.5]}'),
        ("stocked", 1, '{"secret":false,"supply":"water","before":"3","after":1}'),
    ],
)
def test_nothing_is_coerced_or_dropped(row):
    with pytest.raises(Unreadable):
        EVENTS.decode([row])


def test_a_decoded_event_is_frozen():
    [event] = EVENTS.decode([("gauge_ticked", 1, TICK)])
    with pytest.raises(AttributeError):
        event.after = 0


def test_old_versions_are_upcast_one_step_at_a_time():
    codec = Codec()

    @codec.stored("lit", version=3)
    @frozen(slots=False)
    class Lit:
        minutes: int

    codec.upcast("lit", 1)(lambda old: {"hours": old["h"]})
    codec.upcast("lit", 2)(lambda old: {"minutes": old["hours"] * 60})
    rows = [("lit", 1, '{"h":2}'), ("lit", 2, '{"hours":2}'), codec.encode(Lit(120))]
    assert codec.decode(rows) == [Lit(120)] * 3


def test_every_event_is_folded_and_every_request_decided():
    assert set(STEPS) == set(EVENTS.classes.values())
    assert {*RULES, StartCampaign} == set(REQUESTS.classes.values())
