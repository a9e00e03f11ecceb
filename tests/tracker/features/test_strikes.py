"""`attack` in the games that leave the harm to the GM, and moving a turn in a fight's order."""

import pytest

ANA = "pc Ana cor 3 hab 2 per 2 int 2 con 2 soc 1 Lance 2"


@pytest.fixture
def catchaluk(new_table):
    return new_table(ANA, "npc Wolf x2 pool 2", game="catchaluk")


@pytest.fixture
def midjatt(new_table):
    return new_table("pc Ana Lance 9", "npc Troll", game="midjatt")


def test_a_winning_attack_offers_the_victims_wound_and_harms_nobody(catchaluk):
    before = catchaluk.sheet("Wolf2")["wounds"]
    assert "`wound Wolf2`" in catchaluk.play("attack ana corps+lance vs wolf2 = 8 8 1 / 1 1")
    assert catchaluk.sheet("Wolf2")["wounds"] == before


@pytest.mark.parametrize("faces", ["1 1 1 / 8 8", "3 3 1 / 4 4"])
def test_a_loss_or_a_tie_offers_no_wound(catchaluk, faces):
    assert "wound" not in catchaluk.play(f"attack ana corps+lance vs wolf2 = {faces}")


def test_an_aptitude_is_remembered_and_a_difficulty_replaces_the_victims_roll(catchaluk):
    catchaluk.play("attack ana corps+lance vs wolf2 = 1 1 1 / 8 8")
    assert "10 + 2 = 12 against 12" in catchaluk.play("attack ana vs wolf1 difficulty 12 = 5 5 1")


def test_a_midjatt_attack_is_a_skill_against_its_tier(midjatt):
    assert "wound" not in midjatt.play("attack ana lance vs troll = 3 3 2")
    assert "`wound Troll`" in midjatt.play("attack ana vs troll = 3 3 3")
    assert "Ana attacks Troll (success)." in midjatt.recap()


def test_a_fix_changes_the_victim_and_keeps_the_dice(catchaluk):
    catchaluk.play("attack ana corps vs wolf1 difficulty 8 = 6 5 1")
    catchaluk.play("fix 3 attack ana corps vs wolf2 difficulty 8")
    assert catchaluk.status["last_roll"]["score"] == 11
    assert "Ana attacks Wolf2 (success)." in catchaluk.recap()


def test_an_own_game_with_hit_points_offers_a_hit(new_table):
    table = new_table("pc Ana Might 2 Wits 1 Charm 0", "npc Orc hp 5", game="d20-plus")
    assert "`hit Orc`" in table.play("attack ana might vs orc = 10")
    assert "`hit" not in table.play("attack ana vs orc difficulty 15 = 10")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("attack ana lance vs troll difficulty 9", "the skill itself sets the target"),
        ("attack ana lance vs troll with axe", "a weapon changes no roll"),
        ("attack ana lance vs ana", "on both sides"),
        ("ask attack ana lance vs troll", "an attack is an ordinary roll"),
    ],
)
def test_what_the_book_has_no_rule_for_is_refused(midjatt, line, why):
    assert why in midjatt.refuses(line)


@pytest.fixture
def fight(table):
    table.play("npc Wolf x2 pool 2 vigueur 2", "fight yao wolves itz", "next")
    return table


@pytest.mark.parametrize(
    ("line", "turn", "order"),
    [
        ("fight move itz first", "Wolves", ["Itzili", "Yaotl", "Wolves"]),
        ("fight move yao after itz", "Wolves", ["Wolves", "Itzili", "Yaotl"]),
        ("fight move wolves after itz", "Wolves", ["Yaotl", "Itzili", "Wolves"]),
        ("fight turn yao", "Yaotl", ["Yaotl", "Wolves", "Itzili"]),
        ("fight remove yao", "Wolves", ["Wolves", "Itzili"]),
        ("fight remove wolves", "Itzili", ["Yaotl", "Itzili"]),
    ],
)
def test_changing_one_turn_keeps_the_round_and_the_hidden(fight, line, turn, order):
    fight.play("secret npc Wolf x2 pool 2", line)
    assert fight.status["fight"] == {"round": 1, "turn": turn, "order": order}
    assert fight.sheet("Wolf3")["secret"]


def test_a_turn_cannot_follow_itself_or_one_that_is_not_there(fight):
    assert "after itself" in fight.refuses("fight move itz after itz")
    assert "No turn is called" in fight.refuses("fight move itz after bear")
