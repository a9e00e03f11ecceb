"""No correction tells the players a name that was the GM's secret."""

import pytest

HIT = "attack itz phy vs {} = 1 successes / 0 successes"


@pytest.mark.parametrize("then", ["note On.", "dismiss king"])
@pytest.mark.parametrize("name", ["Spy", "King"])
def test_a_fix_may_not_give_any_of_the_secret_names(table, name, then):
    table.play("npc Guide pool 3 vigueur 6", "secret rename guide Spy", "secret rename spy King")
    table.play(then)
    assert f"learn that Guide is {name}" in table.refuses(f"fix 3 npc {name} pool 3 vigueur 5")
    table.play("fix 3 npc Scout pool 3 vigueur 5")
    assert "Scout" in table.recap()


def test_a_reveal_of_a_sheet_does_not_give_the_name_behind_an_alias(table):
    table.play("secret npc King pool 3 vigueur 6", "rename king Beggar", HIT.format("beggar"))
    table.play("insert 3 hit beggar 1")
    assert "learn that Beggar is King" in table.refuses("reveal 3")
    assert "King" not in table.recap(full=True)


def test_the_reveal_of_a_rename_does_tell_them(table):
    table.play("npc Guide pool 3 vigueur 6", "secret rename guide King", "reveal 4")
    assert "King" in table.recap()


@pytest.mark.parametrize("correction", ["drop 4", "fix 4 note Nothing."])
def test_an_npc_is_not_hidden_again_with_a_secret_name_to_come_on_under(table, correction):
    table.play("secret npc Stranger pool 3 vigueur 6", HIT.format("stranger"))
    table.play("secret rename stranger Emperor")
    assert "to come on as Emperor" in table.refuses(correction)
    table.play("drop 5", correction, HIT.format("stranger"))


def test_renaming_a_hidden_npc_says_what_the_players_will_hear(table):
    assert "meet them as King" in table.play("secret npc Stranger", "secret rename stranger King")


def test_an_inserted_fact_takes_todays_name_and_keeps_it_secret(table):
    table.play("npc Guide", "secret rename guide Traitor", "insert 3 about traitor: He limps.")
    assert "Guide: He limps." in table.recap() and "raitor" not in table.recap()
