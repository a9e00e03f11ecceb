"""A registry refuses a duplicate, reads its key off the handler, and has a named order."""

import pytest

from events.base import Event, stored
from events.frame import Noted, SceneStarted
from events.registry import ByType, Hook, Registry


def test_a_stored_name_is_given_once():
    with pytest.raises(ValueError, match="twice: stocked"):
        stored("stocked", version=9)(type("Impostor", (Event,), {}))


def test_a_key_is_given_once():
    registry = Registry(a=1)
    with pytest.raises(ValueError, match="twice"):
        registry["a"] = 2
    assert registry == {"a": 1}


def test_a_handler_is_filed_under_the_kinds_that_it_takes():
    handlers = ByType(Event)

    @handlers
    def either(state: dict, event: Noted | SceneStarted, others: list[Event]) -> Event: ...

    assert handlers == {Noted: either, SceneStarted: either}
    with pytest.raises(ValueError, match="twice"):
        handlers(either)


def test_a_handler_of_no_particular_kind_is_refused():
    def vague(event: Event) -> Noted: ...

    with pytest.raises(TypeError, match="vague"):
        ByType(Event)(vague)


def test_a_hook_runs_in_its_order_and_then_by_the_alphabet():
    hook = Hook("z y")
    for name in "byaz":
        hook.add(name, name)
    assert "".join(hook) == "zyab"
    with pytest.raises(ValueError, match="twice"):
        hook.add("a", "again")
