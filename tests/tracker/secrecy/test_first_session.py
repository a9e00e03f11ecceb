"""What is written before the first session is preparation."""

import pytest

from tests.phones import Phone
from tests.support import FORMATS, ITZILI, Table, plain, veillee
from tracker.door.door import Door, tool_dice

PREPARED = (
    ITZILI,
    "npc Gaspard pool 3: he burned the fort",
    "note The guide is the traitor.",
    "about Cult: they meet at the mill",
    "quest Vengeance: find the arsonist",
    "place Town: the mayor is a ghoul",
    "follower Mule",
)
SECRETS = ("Gaspard", "burned", "traitor", "Cult", "mill", "Vengeance", "arsonist", "ghoul")


def all_that_the_players_get(table):
    return Phone(table).page + "".join(table.recap(form, full=True) for form in FORMATS)


@pytest.fixture
def at_the_prompt(new_table):
    table = new_table()
    table.door = Door(table.campaign, tool_dice(1), asks=True)
    return table


@pytest.mark.parametrize("opening", ["session 1", "scene The gate", "roll itz phy vs 1 = 5 1 1"])
def test_a_gm_who_is_there_begins_between_sessions(at_the_prompt, opening):
    table = at_the_prompt
    table.play(*PREPARED, "route Town to Lair 1d", "wait 1h")
    assert not any(word in Phone(table).page for word in SECRETS)
    table.play(opening, "note They set out.")
    told = all_that_the_players_get(table)
    assert [word for word in (*SECRETS, "Lair") if word in told] == []
    assert "Town" in told and "Mule" in told and "They set out." in told
    assert table.status["session_number"] == 1 and table.status["place"] == "Town"
    assert all(word in table.recap(gm=True) for word in SECRETS)


def test_even_the_very_first_line_is_preparation_and_stays_so(at_the_prompt):
    table = at_the_prompt
    assert "Preparation" in table.play("npc Gaspard: he burned the fort (secret)")
    table.play(ITZILI, "note The guide is the traitor.", "session")
    table.play("insert 0 about Cult: they meet at the mill", "fix 1 npc Gaspard pool 2")
    table.play("drop 1", "drop 5")
    assert not any(word in all_that_the_players_get(table) for word in SECRETS)


def test_only_the_first_place_is_where_they_start_until_another_is_named_again(at_the_prompt):
    table = at_the_prompt
    assert "starts there" in table.play(ITZILI, "place Town")
    assert "`place Lair`" in table.play("place Lair: the cult hides here")
    assert table.status["place"] == "Town" and "Lair" not in Phone(table).page
    table.play("place Lair")
    assert table.campaign.known.place_name == "Lair"


def test_a_scripts_first_session_line_hides_what_came_before_and_says_so(new_table):
    table = new_table(*PREPARED[:2], "place Lair: a cave", *PREPARED[2:])
    table.play("route Town to Ford 1d: bandits wait", "set gaspard pool 4", "stock rations 9")
    before = table.status
    said = table.play("session 1")
    assert "It is now secret" in said and "#2 npc Gaspard" in said and "only its desc" in said
    told = all_that_the_players_get(table)
    assert [word for word in (*SECRETS, "Lair", "cave", "bandits") if word in told] == []
    assert "Town" in told and "Mule" in told and "Ford" in told
    assert table.campaign.state.session.rank == 1 and table.status["flagged"] == []
    assert [entry["status"] for entry in table.log] == ["active"] * 12
    table.play("undo")
    assert table.status == before


@pytest.mark.parametrize(
    "lines",
    [
        ("note They cross.", "roll itz phy vs 1 = 5 1 1"),
        ("note They cross.", "end"),
        ("session 1", "note They cross."),
    ],
)
def test_nothing_is_hidden_once_play_has_plainly_begun(new_table, lines):
    table = new_table(ITZILI, *lines)
    assert "now secret" not in table.play("session 2")
    assert "They cross." in table.recap()


def test_with_no_session_line_a_script_plays_in_the_open(new_table):
    assert "he burned the fort" in new_table(*PREPARED).recap()


def test_a_description_that_is_held_back_survives_a_fix_and_can_be_revealed(new_table):
    table = new_table(ITZILI, "place Town: a ghoul", "route Town to Ford 1d: bandits", "session")
    table.play("fix 2 place Town", "fix 3 route Town to Ford 2d", "insert 1 note A traitor.")
    assert not any(word in table.recap(full=True) for word in ("ghoul", "bandits", "traitor"))
    table.play("reveal 2", "reveal 3")
    assert "ghoul" in table.recap() and "bandits" in table.recap(full=True)


def test_a_prepared_npc_can_be_hired_and_keeps_their_description_secret(at_the_prompt):
    table = at_the_prompt
    table.play(ITZILI, "npc Guide: works for the cult", "session", "follower guide")
    told = all_that_the_players_get(table)
    assert table.sheet("Guide")["follower"] and "Guide" in told and "cult" not in told


def test_one_who_goes_by_another_name_stays_known_and_the_gm_is_told(new_table):
    table = new_table(ITZILI, "npc Stranger", "secret rename stranger Duke", "note A plot.")
    assert "The players know of Stranger." in table.play("session")
    assert "Duke" not in all_that_the_players_get(table)


def test_the_gm_is_told_of_one_who_goes_by_another_name_and_has_left(new_table):
    table = new_table(ITZILI, "npc Stranger", "secret rename stranger Duke", "dismiss Duke")
    assert "The players know of Stranger." in table.play("note A plot.", "session")
    told = all_that_the_players_get(table)
    assert "Stranger" in told and "Duke" not in told


def test_a_pipe_does_the_same_and_the_file_verifies_and_salvages(tmp_path):
    path, copy = tmp_path / "a.db", tmp_path / "b.db"
    veillee("new", path)
    assert "now secret" in veillee("play", path, typed="\n".join([*PREPARED, "session"])).stdout
    veillee("verify", path)
    veillee("salvage", path, copy)
    with Table(copy) as table:
        assert "Gaspard" not in table.recap() and "Gaspard" in table.recap(gm=True)


def test_the_gm_is_told_when_a_roll_begins_play(at_the_prompt):
    at_the_prompt.play(ITZILI)
    answer = at_the_prompt.door.answer("roll itz phy vs 1 = 5 1 1")
    assert "Play begins" in plain(answer.shown)


def test_what_befell_a_concealed_npc_is_concealed_too(new_table):
    table = new_table(ITZILI, "npc Mor pool 3 vigueur 5", "condition Mor vampire", "hit mor 1")
    table.play("session One")
    assert "Mor" not in table.recap(full=True).replace("Morale", "")
    assert table.status["session_number"] == 1


def test_the_places_that_stay_public_are_named(new_table):
    table = new_table(ITZILI, "place Mill: a mill", "place Port", "route Port to Mill 2d")
    said = table.play("session")
    assert "The party is at Port" in said and "The players know of Mill." in said
