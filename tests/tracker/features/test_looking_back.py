"""`log`, `about` and `why`, once names have changed hands."""

import re

from tests.support import veillee


def found(table, wanted):
    return [line.split()[0] for line in table.play(f"log {wanted}").splitlines()]


def test_log_finds_facts_and_arrivals_by_todays_name(table):
    table.play("npc Bob", "about Bob: He owes money.", "place Ruins", "rename Bob Carl")
    table.play("rename Ruins Castle")
    assert found(table, "carl money") == ["#4"]
    assert found(table, "castle") == ["#5", "#6", "#7"]


def test_log_secret_does_not_find_a_public_entry_for_its_secret_name(table):
    table.play("npc Al", "secret rename Al Traitor")
    assert found(table, "secret") == ["#4"]


def test_log_of_a_number_is_that_entry(table):
    table.play("note 3 of them", "note 3 more")
    assert found(table, "#3") == ["#3"]
    assert table.play("log #99") == "No entry matches.\n"


def test_a_note_goes_with_whoever_had_the_name_then(table):
    table.play("npc Bob", "note Bob sells a sword.", "rename Bob Carl", "note Bob was a lie.")
    table.play("npc Bob", "note Bob is new here.")
    carl, bob = table.play("about carl"), table.play("about bob")
    assert "sword" in carl and "a lie" in carl and "new here" not in carl
    assert "new here" in bob and "sword" not in bob
    assert "Someone else" in bob and "Someone else" not in carl


def test_why_answers_for_someone_dismissed(table):
    table.play("npc Wolf pool 2 vigueur 4", "hit wolf 3", "dismiss wolf")
    assert "4 → 1  hit wolf 3" in table.play("why wolf vigueur")


def test_log_says_who_got_what_in_a_group_roll(table):
    table.play("roll all phy vs 1 = 5 1 1 / 1 1")
    assert "Itzili: Compte Juste; Yaotl: Échec" in table.play("log roll")


def test_a_name_is_found_without_its_apostrophe(table):
    table.play("npc N’Golo pool 2 vigueur 4", "hit ngolo 1")
    assert "4 → 3" in table.play("why ngolo vigueur")


def test_a_search_from_the_shell_says_that_it_found_nothing_beside_its_output(table):
    done = veillee("log", table.path, "nowhere")
    assert (done.stdout, done.stderr) == ("", "No entry matches.\n")


def test_a_few_lines_with_a_long_journey_are_indexed_at_the_first_question(table):
    table.play("stock rations 9999 water 9999", "travel 200d")
    assert not table.campaign.cache.index.reach()
    assert "#1" in table.play("about itz")
    assert table.campaign.cache.index.reach() == table.campaign.last.id


def test_log_finds_a_plural_by_its_singular_but_not_a_longer_word(table):
    table.play("npc Wolf x2 pool 1 vigueur 2", "hit wolf2 1", "give itz torch", "note A bosquet.")
    assert found(table, "wolves") == ["#3", "#4"]
    assert found(table, "torches") == ["#5"]
    assert table.play("log boss") == "No entry matches.\n"


def test_log_finds_a_death_and_a_supply_in_either_language(table):
    table.play("stock rations 3", "kill yao")
    assert found(table, "vivres") == ["#3"]
    assert found(table, "death yao") == found(table, "mort") == ["#4"]


def test_about_a_thing_says_where_to_look(table):
    table.play("give itz amulet")
    assert "`inventory`" in table.refuses("about amulet")


def numbered(table, wanted):
    return [int(n) for n in re.findall(r"(?m)^#(\d+)", table.play(f"log {wanted}"))]


def test_log_finds_what_happened_at_a_place(table):
    table.play(
        "place Old Ford", "hit itz 1", "place Hill", "hit itz 1", "route Hill to Old Ford 1h"
    )
    table.play("travel to Old Ford", "note Rain.", "insert 3 note Mud.", "place Hill", "note Sun.")
    assert numbered(table, "ford") == [3, 10, 4, 7, 8, 9]
    assert numbered(table, "old ford hit") == [4] and numbered(table, "hill note") == [12]
    table.play("drop 5")
    assert numbered(table, "ford hit") == [4, 6]


def test_log_finds_a_result(table):
    table.play("roll itz phy vs 1 = 5 5 1", "roll itz phy vs 2 = 1 1 1", "roll yao phy vs 2 = 5 1")
    assert numbered(table, "réussite nette") == numbered(table, "success") == [3]
    assert numbered(table, "echec") == [4] and numbered(table, "failed") == [4, 5]
    assert numbered(table, "yao fail") == [5]


def test_log_finds_a_note_by_someones_later_name(table):
    table.play("npc Old Stranger", "note The Old Stranger bows.", "note An old rope.")
    table.play("rename stranger Guide", "note The guide lies.", "rename guide Cuauhtli")
    assert numbered(table, "cuau") == [3, 4, 6, 7, 8]


def test_log_finds_who_went_out_and_a_success_by_the_words_on_the_screen(table):
    table.play("hit itz 1", "roll yao phy vs 1 = 5 1", "hit yao 20")
    assert found(table, "out") == found(table, "hors de combat") == ["#5"]
    assert found(table, "réussite") == ["#4"]
