import pytest
from attrs import frozen

from events.base import EVENTS
from events.codec import Codec, Unreadable
from events.survival import GaugeTicked
from events.travel import RoutineSet, Timers
from tracker.games.rulesets import beginning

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
        ("gauge_ticked", 1, TICK.replace('"secret":false,', "")),
        ("gauge_ticked", 1, "[]"),
        ("wounded", 1, '{"secret":false,"who":1,"wound":1,"severity":"lighu","text":""}'),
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
    first = {("lit", 1): lambda old: {"hours": old["h"]}}
    codec = Codec([first, {("lit", 2): lambda old: {"minutes": old["hours"] * 60}}])

    @codec.stored("lit", version=3)
    @frozen
    class Lit:
        minutes: int

    rows = [("lit", 1, '{"h":2}'), ("lit", 2, '{"hours":2}'), codec.encode(Lit(120))]
    assert codec.decode(rows) == [Lit(120)] * 3


def test_an_upcast_can_rename_and_split_a_type():
    codec = Codec(
        [{("lit_all", 1): lambda old: [("lit", 1, {"torch": n}) for n in old["torches"]]}]
    )

    @codec.stored("lit")
    @frozen
    class Lit:
        torch: int

    assert codec.decode([("lit_all", 1, '{"torches":[1,2]}')]) == [Lit(1), Lit(2)]
    assert codec.knows("lit_all", 1) and not codec.knows("lit_all", 2)


def test_format_1s_timers_and_routines_are_read_as_they_were_played():
    timers = '"timers":[{"who":1,"hunger":5,"sleep":0}],"sleepers":[],"unfinished":null'
    [passed, routine] = EVENTS.decode(
        [
            ("time_passed", 1, f'{{"secret":false,"how":"wait","start":0,"end":5,{timers}}}'),
            ("routine_set", 1, '{"secret":false,"activity":"eat","hours":[420]}'),
        ]
    )
    assert passed.timers == (Timers(1, {"hunger": 5, "sleep": 0}),)
    assert routine == RoutineSet("eat", (420,), limit=1)


def test_validators_run_on_what_is_read():
    name, version, payload = EVENTS.encode(beginning("s33", "en")[0])
    assert EVENTS.decode([(name, version, payload)])
    with pytest.raises(Unreadable):
        EVENTS.decode([(name, version, payload.replace('"every":480', '"every":0'))])
