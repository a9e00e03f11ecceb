"""An answer is data, and is the same however its entry came in."""

import pytest

from events.ids import EntryId
from tests.support import ITZILI, YAOTL, plain
from tracker.language.drafts.writing import write
from tracker.views.answer import answer
from tracker.views.lines import NOTICE, EntryAnswer, Line
from tracker.views.parts import Change, Changes, Die, Offer, Thrown
from tracker.views.surroundings import Walks
from tracker.voice import voiced

LADEN = (ITZILI, "rule burden on", "set itz capacity 5", "item rations weight 1", "stock rations 2")


def answer_to(table, line):
    [said] = table.door.answer(line).shown
    return said


def parts(said, kind):
    return [part for line in said.lines for part in line.parts if isinstance(part, kind)]


def test_the_number_and_the_mark_are_drawn_and_are_in_no_line(new_table):
    said = answer_to(new_table(ITZILI), "secret roll itz phy vs 1 = 5 1 1")
    assert (said.number, said.secret) == (2, True)
    assert said.lines[0].plain == "Itzili: Physique 3 = 3 dice"
    assert not any(line.plain.startswith((" ", "#", "[secret]")) for line in said.lines)
    first, second = plain([said]).splitlines()[:2]
    assert first == "#2 [secret] Itzili: Physique 3 = 3 dice"
    assert second.startswith("   [5] 1 1 → 1 success")


def test_a_secret_line_of_a_public_entry_says_so(new_table):
    table = new_table(ITZILI, "secret condition itz cursed -1")
    said = answer_to(table, "roll itz phy vs 1 = 5 1")
    [notice] = [line for line in said.lines if line.secret]
    assert not said.secret and notice.plain.startswith("The players may notice")
    assert f"\n   [secret] {notice.plain}\n" in plain([said])
    assert plain([notice]) == f"[secret] {notice.plain}\n"


def test_a_pool_gives_its_faces_its_successes_and_the_de_du_sort(new_table):
    [thrown] = parts(answer_to(new_table(ITZILI), "roll itz phy vs 2 = 6>2 5 4"), Thrown)
    assert thrown.dice == (
        Die(6, 6, True, is_de_du_sort=True),
        Die(6, 2, False, is_de_du_sort=True, is_thrown_again=True),
        Die(6, 5, True),
        Die(6, 4, False),
    )
    assert (thrown.who, thrown.label) == ("Itzili", "Physique 3")
    assert (thrown.score, thrown.outcome) == ("2 successes against 2", "Compte Juste")


@pytest.mark.parametrize(
    ("game", "lines", "counted"),
    [
        (
            "catchaluk",
            ("pc Ana cor 3 hab 2 per 2 int 2 con 2 soc 1", "roll ana corps vs 8 = 7 2 7"),
            [True, False, True],
        ),
        ("s33", ("dice 3d6kl1 = 4 2 5",), [False, True, False]),
        ("s33", (ITZILI, "roll itz phy vs 1 = 2 successes"), []),
    ],
)
def test_the_dice_that_count_are_known(new_table, game, lines, counted):
    [thrown] = parts(answer_to(new_table(*lines[:-1], game=game), lines[-1]), Thrown)
    assert [die.counts for die in thrown.dice] == counted


def test_a_changed_value_is_data(new_table):
    table = new_table(ITZILI)
    before = table.sheet("Itzili")["vigueur"]
    changes = parts(answer_to(table, "hit itz 2"), Changes)
    assert changes == [Changes("Itzili", (Change("Vigueur", before, before - 2),), "Impact 2")]


def test_a_line_on_offer_can_be_played(new_table):
    table = new_table(ITZILI, "npc Wolf pool 2", "fight itz, wolf")
    [offer] = parts(answer_to(table, "npc Bear pool 3"), Offer)
    assert "Bear" in table.play(write(table.campaign.voice, offer.draft))


@pytest.mark.parametrize(
    "lines",
    [
        ("stock rations 9",),
        ("prep loot: stock rations 9", "cue loot"),
        ("stock rations 3", "note later", "fix 6 stock rations 9"),
        ("note later", "insert 5 stock rations 9"),
    ],
)
def test_a_new_load_is_said_for_every_way_in(new_table, lines):
    assert "Itzili: load 2 → 9/5" in new_table(*LADEN).play(*lines)


def test_an_old_entry_is_answered_as_it_was_when_played(new_table):
    table = new_table(*LADEN, YAOTL, "ask yao phy vs 1")
    lines = ("stock rations 9", "hit yao 20", "stock rations 1", "rule burden off")
    live = [answer_to(table, line) for line in lines]
    assert "load 2 → 9/5" in plain(live) and "\nYaotl can no longer answer #7." in plain(live)
    campaign, walks = table.campaign, Walks(table.campaign)
    entries = [campaign.entry(said.number) for said in live]
    with voiced(campaign.state):
        assert [answer(campaign, entry) for entry in entries] == live
        assert [answer(campaign, entry, walks=walks) for entry in entries] == live


def test_a_notice_can_be_left_out_but_never_the_first_line():
    notice = Line("Mind the gap.", NOTICE)
    said = EntryAnswer(EntryId(1), False, (notice, Line("Done."), notice))
    assert said.without(said.notices).lines == (notice, Line("Done."))
