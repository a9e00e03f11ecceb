"""A character's sheet, the party's column and the stock's pane."""

import html
import re
from pathlib import Path

import pytest

from tests.tracker.gm_screen.tab import Tab, drafts_in, options_in, panes_in
from tracker import games
from tracker.gm_screen.desks import Desks
from tracker.gm_screen.wire import WIRE
from tracker.language.drafts.draft import Draft

SOLVEIG = "pc Solveig Réactivité élevé"
CATCHALUK = "pc Ana Corps 2 Habileté 2 Perception 2 Intellect 2 Contrôle 2 Social 2 Course 1"


@pytest.fixture
def screen_of(new_table):
    """Plays some lines in a new campaign, and returns it with a tab of its screen."""
    opened = []

    def open_one(*lines, **options):
        table = new_table(*lines, **options)
        opened.append(Desks(table.path, seed=1).__enter__())
        return table, Tab(table, opened[-1])

    yield open_one
    for desks in opened:
        desks.__exit__(None, None, None)


def pane(tab, name, **query):
    response = tab.get(f"pane/{name}", **query)
    assert response.status_code == 200, response.text
    return response.text


def sheet(tab, entry=1):
    return pane(tab, "sheet", who=entry * 1000)


def words_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def held(markup, command):
    return [draft for draft in drafts_in(markup) if draft.command == command]


def write_value(tab, markup, label, value):
    """Do as values.js does with the editor of that label."""
    found = re.search(f'data-writes=\'([^\']*)\' data-into="([^"]*)" data-label="{label}"', markup)
    draft = WIRE.loads(found[1], Draft)
    return tab.tap(draft.filled(found[2], (*draft.every(found[2]), value)))


def now(table):
    table.campaign.catch_up()
    return table.campaign.state


def called(table, name):
    return next(each for each in now(table).characters.values() if each.name == name)


@pytest.mark.parametrize(
    ("game", "lang", "creation"),
    [
        ("s33", "fr", "pc Ana Physique 3 Esprit 2 Présence 2 Lance 2"),
        ("catchaluk", "en", CATCHALUK),
        ("midjatt", "fr", "pc Ana Nage faible"),
    ],
)
def test_every_button_of_a_sheet_is_taken(screen_of, game, creation, lang):
    lines = ["give Ana rope 2", "wound Ana light: cut", "secret condition Ana fever -1"]
    _table, tab = screen_of(creation, "follower Mule", *lines, game=game, lang=lang)
    for markup in (sheet(tab, 1), sheet(tab, 2)):
        assert "[secret]" not in markup
        assert "`" not in markup
        for draft in drafts_in(markup):
            said = tab.tap(draft, wants_its_card=True)
            assert not said.get("refused"), (draft, said["shown"])


def test_a_sheet_has_its_numbers_before_its_lists_and_a_trait_rolls(table, tab):
    markup = sheet(tab)
    assert markup.index("Change: Physique") < markup.index("Vigueur −1") < markup.index("Wounds")
    assert Draft.of("roll", who="Itzili", traits="Physique") in drafts_in(markup)


def test_a_trait_and_a_foes_missing_numbers_are_changed_in_place(table, tab):
    table.play("npc Wolf")
    tab.look()
    write_value(tab, sheet(tab), "Physique", "2")
    write_value(tab, sheet(tab, 3), "Pool", "4")
    write_value(tab, sheet(tab, 3), "Vigueur", "6")
    assert called(table, "Itzili").traits["Physique"] == 2
    assert called(table, "Wolf").numbers == {"pool": 4, "vigueur": 6, "vigueur_max": 6}


def test_cure_removes_the_wound_that_it_stands_beside(table, tab):
    table.play("wound itz light: cut", "wound itz light: bite", "wound itz serious: cut")
    tab.look()
    _first, bite, serious_cut = held(sheet(tab), "cure")
    tab.tap(serious_cut)
    tab.tap(bite)
    left = called(table, "Itzili").wounds
    assert [(wound.severity, wound.text) for wound in left] == [("light", "cut")]


def test_a_wound_that_cure_cannot_single_out_has_no_such_button(table, tab):
    table.play("wound itz light: cut", "wound itz light")
    assert held(sheet(tab), "cure") == [Draft.of("cure", who="Itzili", ill="cut")]


def test_a_hidden_npc_has_reveal_and_a_link_to_their_notes(table, tab):
    table.play("secret npc Spy pool 3")
    markup = sheet(tab, 3)
    assert held(markup, "reveal") == [Draft.of("reveal", entry=3)]
    assert "subject?id=3000" in panes_in(markup)
    assert not held(sheet(tab), "reveal")


def test_a_followers_secret_thing_stays_secret_when_one_is_added(table, tab):
    table.play("follower Mule", "secret give Mule gem")
    tab.look()
    [one_more] = [each for each in held(sheet(tab, 3), "give") if each.one("who") == "Mule"][1:]
    tab.tap(one_more)
    mule = called(table, "Mule")
    assert (mule.stash, mule.items) == ({"gem": 2}, {})


def test_the_printed_sheet_has_no_secret(table, tab):
    table.play("secret condition itz fever -1", "condition itz limp -1", "secret npc Spy")
    page = tab.get("sheet/1000").text
    assert "Limp" in page
    assert "fever" not in page.lower()
    assert tab.get("sheet/5000").status_code == 404


@pytest.mark.parametrize(
    "line",
    [
        "pc Ana Réactivité 9+ Agilité 13+",
        "pc Ana Réactivité 9+ (élevé), Agilité 13+ (faible)",
        "pc Ana: Réactivité 9+, Agilité 13+",
        "pc Ana Réactivité=9+; Agilité=13+",
    ],
)
def test_a_tier_is_taken_as_it_is_printed(new_table, line):
    table = new_table(line, "set Ana Volonté 7+ (très élevé)", "learn Ana Nage 15+", game="midjatt")
    traits = called(table, "Ana").traits
    assert [traits[each] for each in ("Réactivité", "Agilité", "Volonté", "Nage")] == [9, 13, 7, 15]


def test_a_tier_whose_name_is_anothers_is_refused(new_table):
    table = new_table(SOLVEIG, game="midjatt")
    table.refuses("set Solveig Volonté 9+ (faible)")
    assert called(table, "Solveig").traits["Volonté"] == 11


def test_the_card_takes_a_tier_as_the_sheet_prints_it(screen_of):
    table, tab = screen_of(SOLVEIG, game="midjatt")
    assert "Change: Réactivité, 9+" in sheet(tab)
    tab.tap(Draft("pc"))
    tab.play(**{"name": "Ana", "trait-Agilité": "9+"})
    assert called(table, "Ana").traits["Agilité"] == 9


def test_gauges_that_cannot_move_are_shown_nowhere_but_in_the_json(screen_of):
    table, tab = screen_of(SOLVEIG, "follower Mule", game="midjatt")
    party = pane(tab, "party")
    phone = words_of(tab.get("seen/1000").text.split("<body")[1])
    for shown in (words_of(party), words_of(sheet(tab)), phone, table.play("status")):
        assert "connaissances" in shown.lower()
        assert not re.search(r"hunger|thirst|fatigue|morale|\bEat\b", shown, re.IGNORECASE)
    assert {"hunger", "morale"} <= table.status["characters"]["Solveig"]["gauges"].keys()


@pytest.mark.parametrize("line", ["rule survival on", "hunger Solveig -1"])
def test_a_gauge_is_shown_once_it_moves(screen_of, line):
    _table, tab = screen_of(SOLVEIG, line, game="midjatt")
    party = pane(tab, "party")
    assert "hunger" in words_of(party)
    assert held(party, "eat")


def test_nobody_who_is_full_is_offered_a_meal_and_none_is_logged(table, tab):
    table.play("set all hunger 2", "set Yaotl hunger 1")
    tab.look()
    assert not held(sheet(tab, 1), "eat")
    assert held(sheet(tab, 2), "eat")
    tab.tap(Draft("eat"))
    assert "Itzili" not in options_in(tab.card, "who")

    said = tab.tap(Draft.of("eat", who="Itzili"))
    assert "already at its best" in said["shown"] + said.get("asking", "")
    assert not said["stored"]
    assert tab.tap(Draft.of("eat", who="*all"))["stored"]


def test_a_secret_trouble_is_marked_by_its_colour_and_icon(table, tab):
    table.play("secret condition itz fever -1", "follower Mule", "secret wound Mule light")
    table.play("stock rations 2")
    party = pane(tab, "party")
    assert party.count("mark trouble secret") == 2
    assert "[secret]" not in party
    assert " !" not in words_of(party)


def test_a_long_name_keeps_its_number_out_of_what_is_cut(table, tab):
    table.play('pc "Guerrier jaguar d\'élite 12" Physique 3 Esprit 2 Présence 2')
    assert "<span>Guerrier jaguar d'élite </span>12" in html.unescape(pane(tab, "party"))


def test_the_stock_is_counted_up_down_and_in_place(table, tab):
    table.play("stock rations 12 torches 3")
    tab.look()
    assert "stock" in panes_in(pane(tab, "party"))
    markup = pane(tab, "stock")
    assert "Rations 2 days" in words_of(markup)
    steps = {each.every("counts"): each for each in held(markup, "stock")}
    tab.tap(steps["rations", "-1"])
    tab.tap(steps["torches", "+1"])
    assert now(table).band.stock == {"rations": 11, "torches": 4}
    write_value(tab, markup, "Torches", "20")
    assert now(table).band.stock["torches"] == 20
    for draft in drafts_in(markup):
        assert not tab.tap(draft, wants_its_card=True).get("refused"), draft


def test_a_midjatt_character_is_made_by_tapping_tiers(screen_of):
    table, tab = screen_of(game="midjatt")
    tab.tap(Draft("pc"))
    assert options_in(tab.card, "trait-Volonté") == ["15+", "13+", "11+", "9+", "7+"]
    tab.choose("trait-Volonté", "7+")
    tab.play(name="Ana")
    traits = called(table, "Ana").traits
    assert (traits["Volonté"], traits["Agilité"]) == (7, 11)


def test_a_sheet_follows_an_own_ruleset(screen_of):
    ruleset = Path(games.__file__).parent / "examples" / "d20-plus.toml"
    table, tab = screen_of("pc Ana Might 2 Wits 1 Charm -1", game=str(ruleset))
    [hit_one] = [each for each in held(sheet(tab), "hit") if each.one("amount")]
    tab.tap(hit_one)
    write_value(tab, sheet(tab), "Charm", "3")
    assert "Change: Hit points, 11/12" in sheet(tab)
    assert called(table, "Ana").traits["Charm"] == 3


def test_one_card_adds_a_known_supply_and_a_new_one(table, tab):
    table.play("stock rations 12")
    tab.look()
    tab.tap(held(pane(tab, "stock"), "stock")[0])
    tab.play(counts=["rations", "3", "lamp oil", "2"])
    assert now(table).band.stock == {"rations": 15, "lamp oil": 2}
