"""A phone says what things mean, to a player who knows none of the games."""

import html
import re

import pytest

from tests.phones import BLANK, Phone


def read(table, part="table", name="Itzili"):
    """The words of one part of a player's page."""
    page = Phone(table, name).page
    found = re.search(rf'(?s)<(\w+) id="{part}".*?</\1>', page)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", found[0])).split()) if found else ""


def did(table, act, **fields):
    phone = Phone(table, "Itzili")
    body = BLANK | {"key": f"{act}-{len(table.log):08}", "act": act} | fields
    answer = phone.client.post(f"/{phone.token}/act", json=body).json
    table.campaign.catch_up()
    return answer.get("did") or answer["message"]


def test_a_gauge_a_wound_and_a_condition_say_what_they_cost(table):
    assert "Hunger +2 fine" in read(table, "sheet") and not read(table, "costs")
    table.play("set itz hunger -2", "set itz thirst -1", "set itz morale -1", "wound itz light cut")
    table.play(
        "condition itz venom -1 physical for 2h", "secret condition itz curse -3", "treat itz"
    )
    assert read(table, "costs") == (
        "Hunger: 2 dice fewer on Physique and Esprit. Light wounds: one die fewer on every roll. "
        "Venom: one die fewer on Physique. Morale: one die fewer on Présence."
    )
    sheet = read(table, "sheet")
    assert "the worst counts" in sheet and "until day 1, 10:00" in sheet and "12:00" in sheet


@pytest.mark.parametrize(
    ("game", "sheet", "ask", "said", "cost"),
    [
        ("catchaluk", "cor 3 hab 2 per 2 int 2 con 2 soc 1", "corps vs 8",
         "The two highest are added up. You need 8 or more.", "a d4 in place of a d8"),
        ("midjatt", "Lance 9", "lance",
         "Add them up. Then take away 2. You need 9 or more.", "−2 to the total"),
    ],
)  # fmt: skip
def test_in_the_other_games(new_table, game, sheet, ask, said, cost):
    table = new_table(f"pc Itzili {sheet}", "rule penalties sum", "wound itz serious", game=game)
    table.play(f"ask itz {ask}")
    assert said in read(table, "request") and cost in read(table, "costs")


def test_a_request_says_what_counts_and_what_a_dilemme_gives_and_costs(table):
    table.play("ask itz phy vs 2 dilemme hit 1")
    request = read(table, "request")
    assert "One more die; you lose 1 Vigueur." in request
    assert "Each 5 or 6 is a success. You need 2 successes." in request


@pytest.mark.parametrize("theirs", ["5 5 5 1", "5 5 5 5"])
def test_a_lost_roll_says_why_and_not_the_foes_score(table, theirs):
    table.play("npc Jaguar pool 4 vigueur 5", "ask attack jaguar vs itz phy")
    assert "A tie goes to Jaguar. Whoever loses is hit." in read(table, "request")
    table.play(f"attack jaguar vs itz phy = {theirs} / 5 5 5")
    assert "Jaguar wins: you had to do better" in read(table, "result")


def test_each_action_says_what_it_did_and_a_gift_is_announced(table):
    table.play("item meat food", "give itz meat 3, arrows 9", "wait 8h")
    assert did(table, "consume", gauge="hunger") == "You eat 1 meat."
    assert did(table, "give", thing="arrows", count=2, to="Yaotl") == "You give 2 arrows to Yaotl."
    assert read(table, "news", "Yaotl").startswith("Yaotl gets 2 arrows from Itzili.")
    assert did(table, "give", thing="arrows") == "You put 1 arrow in the stock."
    assert did(table, "lose", thing="arrows") == "You no longer have 1 arrow."


def test_only_food_is_eaten_and_losing_asks_first(table):
    table.play("item meat food", "give itz meat, arrows 9, water", "wait 8h")
    things = re.findall(r'(?s)data-thing="(\w+)"(.*?)</details>', Phone(table, "Itzili").page)
    offered = {thing: re.findall(r'data-gauge="(\w+)"', part) for thing, part in things}
    assert offered == {"meat": ["hunger"], "arrows": [], "water": ["thirst"]}
    assert all(re.search('(?s)class="sure".*data-act="lose"', part) for _thing, part in things)
    assert "not done" in did(table, "consume", gauge="thirst", thing="arrows")


def test_a_withdrawn_request_says_so_until_there_is_another(table):
    table.play("session", "ask itz phy vs 1", "ask itz none")
    assert read(table, "news") == "The GM has withdrawn the request for a roll."
    table.play("ask itz esp vs 1")
    assert not read(table, "news")


def test_lately_tells_what_the_recap_would(table):
    table.play("npc Jaguar pool 3 vigueur 2", "hit jaguar 2", "wound itz serious bite", "travel 2d")
    lately = read(table, "rolls")
    assert all(told in lately for told in ("Jaguar", "serious wound (bite)", "travels for 2 days"))


def test_a_player_has_their_own_sheet_alone_and_the_table_has_none(table):
    table.play("condition itz venom -1 for 2h", "secret wound itz serious curse")
    phone, shared = Phone(table, "Itzili"), Phone(table)
    sheet = phone.client.get(f"/{phone.token}/sheet").text
    assert "until day 1, 10:00" in sheet and "Print" in sheet
    assert not re.search(f"Yaotl|curse|{phone.token}", sheet)
    assert shared.client.get(f"/{shared.token}/sheet").status_code == 404


def test_the_turn_is_on_a_phones_first_screen_and_the_fight_on_a_tvs(table, browser, serving):
    table.play(
        *(f"pc Hero{n} phy 2 esp 2 pre 2" for n in range(6)), "npc Jaguar x3 pool 3 vigueur 5"
    )
    table.play("fight itz jaguars all", "ask attack itz phy vs jaguar1 dilemme hit 1")
    with serving(table.path) as link:
        for url, size, parts in (
            (serving.links["Itzili"], (390, 664), ["#fight.yours", "#request h2"]),
            (link, (1280, 720), ["#fight", "#party .card >> nth=7"]),
        ):
            page = browser.new_page(viewport={"width": size[0], "height": size[1]})
            page.goto(url)
            for box in (page.locator(part).bounding_box() for part in parts):
                assert box["y"] + box["height"] <= size[1]
