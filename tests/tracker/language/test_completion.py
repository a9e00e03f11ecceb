import pytest

from tests.search import in_both_languages
from tracker.games import FOLDERS
from tracker.i18n import speaking
from tracker.language.parse import completions
from tracker.language.vocabulary import vocabulary_of


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("ro", ["roll", "route", "routine"]),
        ("roll ", ["Itzili", "Yaotl", '"Vieux Loup"', "all"]),
        ("roll lou", ['"Vieux Loup"']),
        ('roll "vi', ['"Vieux Loup"']),
        ("roll itz p", ["Physique", "Présence"]),
        ("roll itz phy+", ["Lance", "Survie"]),
        ("roll yao phy + ", ["Charme", "Arc"]),
        ("roll itz phy vs d", ["difficile"]),
        ("roll itz phy vs y", ["Yaotl"]),
        ("secret wound itz s", ["serious"]),
        ("fix 3 hit y", ["Yaotl"]),
        ("eat all e", ["except"]),
        ("set itz th", ["thirst"]),
        ("rule penalties ", ["sum", "worst", "off"]),
        ("note i", []),
    ],
)
def test_completion_follows_the_grammar(table, typed, options):
    table.play('npc "Vieux Loup" pool 3')
    assert sorted(completions(typed, table.campaign.state)[1]) == sorted(options)


def test_completion_is_in_the_language_spoken(table):
    with speaking("fr"):
        assert completions("bl", table.campaign.state) == (2, ["blessure"])
        assert completions("blessure itz le", table.campaign.state) == (2, ["légère"])


def test_help_and_completion_offer_only_what_the_game_has(new_table):
    table = new_table(game="midjatt")
    for offer in (table.play("help all").split(), completions("", table.campaign.state)[1]):
        assert {"narrate", "delicate", "wound"} <= set(offer)
        assert not {"save", "effort", "lore", "xp", "hit"} & set(offer)


@pytest.mark.parametrize(("game", "lang"), in_both_languages(FOLDERS))
def test_every_command_has_help_whose_example_is_understood(new_table, game, lang):
    table = new_table(game=game, lang=lang)

    def example(name):
        return table.play(f"help {name}").splitlines()[-1].split(": ", 1)[1]

    sheet = example("pc")
    table.play(sheet, sheet.replace("Itzili", "Yaotl"), example("npc"), "wait 1h", "secret note x")
    table.play(example("roll"), *(["xp all 9"] if game == "s33" else []))
    # These need a moment of their own; any other refusal means that the example is misspelt.
    untimely = {"pc", "redo", "keep", "endure", "consequence", "next", "lose", "cue", "import"}
    untimely |= {"unimport", "take", "leave", "buy", "sell", "switch", "send", "join", "tick"}
    untimely |= {"reword"}
    for command in vocabulary_of(table.campaign.state.ruleset).offered(table.campaign.state):
        line, head = example(command.name), table.campaign.last.head
        assert table.attempt(line) != (command.name in untimely), line
        if table.campaign.last.head != head:
            table.play("redo" if command.name == "undo" else "undo", "note x")
    table.play("serve stop", "screen stop")


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("game", ["s33", "catchaluk", "midjatt"])
def test_help_fits_a_screen_and_shows_a_roll_with_real_dice(new_table, game, lang):
    lines = new_table(game=game, lang=lang).play("help").splitlines()
    assert len(lines) <= 22 and max(map(len, lines)) <= 80
    assert any(" = " in line for line in lines[:3])
