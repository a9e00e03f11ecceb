"""What a card says and does: its refusals, its banner, its memory, and Fix."""

import html
import re

import pytest

from tests.tracker.gm_screen.tab import Tab, blanks_in, drafts_in, options_in
from tracker.gm_screen.desks import Desks
from tracker.language.drafts.draft import ALL, Draft

CATCHALUK_SHEET = "corps 3 habilete 2 perception 3 intellect 2 controle 2 social 2"


def story(table, first=3):
    table.campaign.catch_up()
    return [entry.text for entry in table.campaign.story.entries(first)]


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def main_button(tab):
    found = re.search('<button [^>]*(?:id="play"|data-reply="yes").*?</button>', tab.card)
    return text_of(found[0])


@pytest.fixture
def fight(table, tab):
    table.play("session", "npc Wolf x2 pool 2 vigueur 6", "give itz spear")
    table.play("attack itz phy+lance vs wolf2 with spear = 5 1 1 1 1 / 1 1")
    table.play("attack wolf1 vs itz = 1 1 / 1 1 1 1 1")
    tab.look()


def test_an_attack_opens_with_its_last_target_and_says_what_is_happening(tab, fight):
    tab.tap(Draft.of("attack", who="Itzili"))
    assert tab.question["line"] == "attack Itzili Physique+Lance with spear vs Wolf2"
    said = text_of(tab.card)
    assert said.startswith("Itzili attacks Wolf2") and "Physique 3" in said
    assert "5 dice" in said and "pool 2 2 dice" in said and "?" not in said and "*" not in said


@pytest.mark.parametrize(
    ("game", "sheet", "foe", "traits"),
    [
        (
            "catchaluk",
            CATCHALUK_SHEET,
            "pool 1",
            "Corps",
        ),
        ("midjatt", "Réactivité 9", "", "Réactivité"),
    ],
)
def test_a_strike_is_remembered_too_in_a_game_with_no_attack(new_table, game, sheet, foe, traits):
    table = new_table(f"pc Ana {sheet}", "session", f"npc Wolf {foe}", game=game)
    table.play(f"attack Ana {traits} vs Wolf")
    with Desks(table.path) as desks:
        tab = Tab(table, desks)
        tab.tap(Draft.of("attack", who="Ana"))
        assert tab.question["line"] == f"attack Ana {traits} vs Wolf"
        assert tab.question["field"] == "faces"


@pytest.mark.parametrize("since", ["hit wolf2 6", "dismiss wolf2"])
def test_a_target_that_is_down_or_gone_is_not_remembered(table, tab, fight, since):
    tab.send(since)
    tab.tap(Draft.of("attack", who="Itzili"))
    assert tab.question["field"] == "target"


def test_a_tap_on_a_characteristic_replaces_the_other_and_keeps_the_talent(tab, fight):
    tab.tap(Draft.of("attack", who="Itzili"))
    tab.choose("traits", "Esprit")
    assert tab.question["draft"]["values"]["traits"] == ["Lance", "Esprit"]


def test_a_card_says_what_it_would_do_and_stores_nothing(table, tab):
    tab.tap(Draft.of("hit", who="Itzili", amount=3), wants_its_card=True)
    assert "Vigueur 11 → 8" in text_of(tab.card) and story(table) == []


def test_a_form_waits_for_its_main_button_and_one_small_field_does_not(table, tab):
    tab.tap(Draft("npc"))
    tab.choose("number-pool", "3", blanks={"name": ["Wolf"]})
    assert tab.choose("number-vigueur", "6")["stored"] == []
    assert tab.play()["stored"] == ["npc Wolf pool 3 vigueur 6"]
    tab.tap(Draft.of("give", who="Itzili", thing="rope"))
    assert tab.choose("count", "2")["stored"] == ["give Itzili rope 2"]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("draft", "typed", "at_fault"),
    [
        (Draft.of("heal", who="Itzili"), {"amount": "lots"}, "amount"),
        (Draft.of("lose", who="Itzili"), {"thing": "anvil", "caption": "a ford"}, "thing"),
        (Draft.of("roll", who="Itzili", traits="Physique", target=2), {"faces": "1 1 9"}, "faces"),
        (Draft.of("roll", who="Itzili", traits="Physique"), {"target": "Nobody"}, "target"),
        (Draft("npc"), {"name": "Itzili", "number-pool": "2"}, "name"),
    ],
)
def test_a_mistake_keeps_the_card_marks_its_field_and_gives_no_syntax(
    table, tab, language, draft, typed, at_fault
):
    tab.send(f"lang {language}")
    tab.tap(draft)
    said = tab.play(**typed)
    assert said["stored"] == [] and list(tab.question["mistakes"]) == [at_fault]
    assert f'id="mistake-{at_fault}"' in tab.card
    assert {name: blanks_in(tab.card)[name][0] for name in typed} == typed
    assert not re.search("`|<code>", tab.card + said["shown"])


def test_what_the_rules_refuse_can_be_done_all_the_same_from_its_card(table, tab):
    table.play("session", "wait 9h", "stock rations 0")
    tab.look()
    tab.tap(Draft.of("eat", who="Itzili"), wants_its_card=True)
    assert "data-force" in tab.play(caption="berries")["asking"]
    assert tab.reply(forces=True)["stored"] == ["force eat Itzili: berries"]


@pytest.mark.parametrize("sent", [{"draft": Draft.of("eat", who=ALL).data}, {"text": "eat all"}])
def test_do_it_all_the_same_holds_a_draft(table, tab, sent):
    table.play("session", "wait 9h", "stock rations 0")
    tab.look()
    shown = tab.send(**sent)["shown"]
    [forced] = drafts_in(shown)
    assert "data-line" not in shown and ("text" in sent or "force" not in text_of(shown))
    assert tab.tap(forced)["stored"] == ["force eat all"]


def inserted(tab, draft):
    tab.tap(draft, under=tab.banner)
    assert main_button(tab) == "Insert"
    tab.reply("yes")


def test_line_after_line_is_inserted_in_order_even_after_an_undo(table, tab):
    table.play("session", "note One.", "note Last.")
    tab.look()
    tab.tap(Draft.of("insert", entry=4))
    for text in ("Two.", "A slip."):
        inserted(tab, Draft.of("note", text=text))
    tab.tap(Draft("undo"), under=tab.banner)
    inserted(tab, Draft.of("note", text="Three."))
    assert story(table, 4) == ["note One.", "note Two.", "note Three.", "note Last."]


def test_foes_and_then_a_fight_with_them_go_in_a_cue(table, tab):
    table.play("session")
    tab.look()
    tab.tap(Draft.of("prep", name="ambush"))
    tab.tap(Draft("npc"), under=tab.banner)
    assert main_button(tab) == "Add to the cue"
    tab.play(**{"name": "Wolf", "count": "2", "number-pool": "3"})
    tab.tap(Draft("fight"), under=tab.banner)
    assert "Wolves" in options_in(tab.card, "who")
    tab.choose("who", "Wolves")
    tab.choose("who", ALL)
    tab.play()
    table.reopen()
    assert [each.name for each in table.campaign.state.characters.values()] == ["Itzili", "Yaotl"]
    tab.tap(Draft.of("cue", name="ambush"), under=tab.banner)  # which is played, and not kept
    table.reopen()
    assert table.status["fight"]["order"] == ["Wolves", "Itzili", "Yaotl"]


@pytest.mark.parametrize("holder", [{"command": "note"}, {"command": "insert"}, {"command": "x"}])
def test_a_banner_that_no_page_was_given_is_refused(table, tab, holder):
    said = tab.send("note One.", under={"holder": holder})
    assert said["refused"] and story(table) == []


def test_a_preview_is_named_after_its_effect(table, tab):
    tab.send("hit itz 1")
    tab.tap(Draft.of("drop", entry=3))
    assert main_button(tab) == "Drop"
    tab.tap(Draft.of("fix", entry=3))
    tab.play(amount="2")
    assert main_button(tab) == "Fix"


def test_a_fix_shows_the_dice_that_the_tool_threw(table, tab):
    tab.send("dice 3d8")
    table.campaign.catch_up()
    [throw] = table.campaign.story.entry_at(3).events[-1].throws
    faces = " ".join(map(str, throw.faces))
    assert f'data-fell="{faces}"' in tab.tap(Draft.of("fix", entry=3))["asking"]


WITH_WORDS = [
    "note Bran throws 2 dice vs 3",
    'npc Guide: "thin, aged 40"',
    "secret npc Spy x2 pool 3: in grey",
    "follower Mule capacity 60: stubborn",
    "place Ford: 2 leagues wide",
    "about Itzili: owes 3 coins",
    "quest Salt: bring 4 sacks",
    "scene The ford at dawn",
    "wound itz light: a bite",
    "roll itz phy vs 2: the ford",
    "prep ambush: note Arrows fly",
]


@pytest.mark.parametrize("line", WITH_WORDS)
def test_one_letter_of_any_text_is_mended_and_nothing_else_is_asked(table, tab, line):
    table.play("session", line)
    old = table.campaign.story.entry_at(4)
    tab.look()
    tab.tap(Draft.of("fix", entry=4))
    [(name, text)] = re.findall('<textarea [^>]*name="([^"]*)"[^>]*>([^<]+)<', tab.card)
    tab.play(**{name: f"{text}s"})
    assert tab.reply("yes")["is_written"]
    table.campaign.catch_up()
    new = table.campaign.story.entry_at(4)
    assert repr(new.events) == repr(old.events).replace(text, f"{text}s") != repr(old.events)


def test_the_secret_switch_is_not_blamed_on_a_field_and_a_fix_cannot_turn_it_off(table, tab):
    table.play("session", "secret note The guide lies.")
    tab.look()
    tab.tap(Draft("wait"))
    tab.choose("span", "1h", is_secret=True)
    assert list(tab.question["mistakes"]) == [""]
    assert 'id="card-secret" checked disabled' in tab.tap(Draft.of("fix", entry=4))["asking"]
