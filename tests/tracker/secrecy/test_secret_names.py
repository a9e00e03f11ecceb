"""The names that an NPC has had, and which of them a correction may tell."""

import pytest

from events.cast import Appeared, Renamed
from events.wounds import Died
from tracker.engine.campaign import cache
from tracker.engine.secrecy.aliases import Aliases

NPC = 1000


@pytest.fixture(autouse=True)
def indexed_at_once(monkeypatch):
    """As in a long campaign. A short one is read whole, whatever is asked of the index."""
    monkeypatch.setattr(cache, "REVISIONS_PER_WRITE", 1)


def test_the_name_under_which_each_was_met_is_read_from_the_story(new_table):
    table = new_table("secret npc Spy x3 vigueur 3", "hit spy3 1", "hit spy2 1", "rename spy3 Bob")
    events = [Appeared(NPC, ""), Died(NPC + 1), Appeared(NPC + 2, ""), Renamed(NPC, "", "")]
    assert Aliases(table.campaign).first_met(events) == {NPC + 2: "Spy1"}


def test_a_correction_may_give_any_name_but_one_that_was_only_secret(new_table):
    table = new_table("npc Guide", "rename guide Scout", "secret rename scout King", "note On.")
    assert table.refuses("fix 2 rename guide King2") == (
        "The players would learn that Scout is King2. "
        "Type Scout in that line. A public `rename` tells them."
    )
    assert table.attempt("fix 3 secret rename scout King")
    assert table.attempt("fix 2 rename guide Porter")
    assert "King" not in table.recap()


def test_a_name_that_was_secret_before_the_corrected_entry_is_kept_too(new_table):
    table = new_table("npc Guide", "secret rename guide King", "secret rename king Spy", "note On.")
    assert "learn that Guide is King" in table.refuses("fix 4 rename spy King")


def test_a_return_does_not_count_as_hearing_a_secret_name(new_table):
    table = new_table("npc Guide", "secret rename guide King", "dismiss king", "back king")
    assert "learn that Guide is King" in table.refuses("fix 1 npc King")


def test_a_renaming_that_is_revealed_is_meant_to_be_heard(new_table):
    assert "King" in new_table("npc Guide", "secret rename guide King", "reveal 2").recap()


def test_a_secret_name_that_a_later_public_one_replaces_is_never_told(new_table):
    table = new_table("npc Guide", "secret rename guide King", "rename king Bob", "fix 1 npc King")
    assert "Bob" in table.recap() and "King" not in table.recap(full=True)


def test_an_npc_whom_nobody_met_may_be_made_public(new_table):
    assert "King" in new_table("secret npc King", "reveal 1").recap()


def test_an_npc_is_not_hidden_again_under_a_secret_name(new_table):
    table = new_table("secret npc Guide vigueur 3", "hit guide 1", "secret rename guide King")
    assert table.refuses("drop 2") == (
        "Guide would be hidden again, to come on as King. "
        "Drop the secret `rename` first, and type it again once they have met."
    )


def test_one_of_a_wave_may_be_hidden_again_under_another_number(new_table):
    table = new_table("secret npc Spy x2 vigueur 3", "hit spy2 1", "drop 2")
    assert "Spy" not in table.recap()
