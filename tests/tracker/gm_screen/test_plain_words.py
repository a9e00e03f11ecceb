"""What the screen says is true, and is in a GM's words."""

import pytest

from tests.support import ITZILI, YAOTL
from tests.tracker.gm_screen.test_log import drawn, read, shown_for
from tracker.gm_screen.areas.world import _fair_share
from tracker.i18n import speaking
from tracker.language.registry import COMMANDS
from tracker.views.parts import Change

# French titles that are nouns, or need no verb. Any other must begin with an infinitive.
NOUNS = """Secret Blessure Jet Test Chances Récap Précédemment Note Nouvelle Règles Langue Quête
Date Poison, Effort Conséquence Tour Dégâts Inventaire Routine Prévision Stock Rappel Sauvegarde
Connaissance Action Autres Écran Discord Bilan Fiche Journal Pourquoi Avis Où Joueur Séjour"""


@pytest.fixture
def table(new_table):
    return new_table(ITZILI, YAOTL, "session")


def said(table, line):
    return read(shown_for(table, line))


def test_every_french_title_is_an_infinitive_or_a_noun(table):
    with speaking("fr"):
        verbs = {command.title.removeprefix("Se ").split()[0] for command in COMMANDS.values()}
    others = {verb for verb in verbs if not verb.endswith(("er", "ir", "re"))}
    assert others - set(NOUNS.split()) == set()
    assert "Restaure" not in verbs


def test_an_opposed_roll_names_its_winner_and_whose_the_advantage_is(table):
    table.play("npc Acolyte pool 2", "force set yaotl physique 2")
    text = said(table, "roll yaotl phy vs acolyte = 2 2 / 5 2")
    assert "Acolyte wins Réussite Nette" in text
    assert "Acolyte gains a minor advantage." in text


def test_a_lower_threshold_is_a_gain():
    change = Change("Force", 11, 9, is_a_threshold=True)
    assert (change.tone, change.as_drawn) == ("good", "Force 11+ → 9+")
    assert Change("Force", 9, 11, is_a_threshold=True).tone == "bad"


def test_a_correction_names_the_later_entry_that_it_flags(table):
    table.play("wound yaotl light")
    wound = table.campaign.last.entry
    table.play("cure yaotl light")
    text = said(table, f"drop {wound}")
    assert "A later entry is flagged" in text and "“Cure” changed nothing." in text
    assert "stands as played" not in text


def test_a_correction_says_what_changes_without_a_dash(table):
    table.play("wound yaotl light")
    assert "Yaotl: light wound is gone" in said(table, f"drop {table.campaign.last.entry}")


def test_reveal_shows_all_that_the_players_will_learn(table):
    table.play("secret npc Draugr pool 3: a drowned king")
    text = said(table, f"reveal {table.campaign.last.entry}")
    assert "a drowned king" in text and "Draugr: now known to the players" in text


def test_a_bandage_is_no_new_wound(table):
    table.play("wound yaotl light")
    assert "Yaotl: light wound bandaged, healed by" in said(table, "treat yaotl")


def test_a_crowd_that_flees_is_counted(table):
    table.play("npc Bandit x8 pool 2", "fight yaotl bandits")
    assert "Eight Bandits flee." in said(table, "flee bandits")


def test_why_shows_no_typed_line(tab):
    drawn(tab, "hit yaotl 2")
    text = read(tab.send("why yaotl vigueur")["shown"])
    assert "· Hit" in text and "hit yaotl" not in text and "#" not in text


def test_only_the_recap_in_the_pane_asks_for_fonts(tab):
    drawn(tab, "note The well is dry.")
    assert "fonts/" in tab.get("recap").text
    assert "fonts/" not in tab.get("recap", save=1).text


@pytest.mark.parametrize(
    ("counts", "most"), [([1, 5, 3, 0], 12), ([50, 50, 50, 50], 4), ([1, 50, 3, 0], 8)]
)
def test_a_kind_with_few_cards_leaves_its_room_to_the_others(counts, most):
    assert _fair_share(counts) == most


def test_the_finder_lists_no_entry_for_a_passing_notice(tab):
    drawn(tab, "end", "note A well.", "note A long table.")
    text = read(tab.get("pane/finder_entries", q="table").text)
    assert "A long table." in text and "A well." not in text and "`" not in text
