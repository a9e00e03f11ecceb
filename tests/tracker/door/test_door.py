"""The one door takes a line, who typed it, and their language."""

from concurrent.futures import ThreadPoolExecutor

import orjson
import pytest

from tests.support import plain, veillee
from tracker.i18n import language
from tracker.refusal import Refusal
from tracker.web.app import create_app

ITZILI = 1000


def test_the_language_lasts_as_long_as_the_call(table):
    assert "Noté" in plain(table.door.answer("note a", language="fr"))
    assert language() == "en"
    assert "Noted" in table.play("note b")


def test_a_french_campaign_is_served_in_french_from_any_thread(new_table):
    app = create_app(new_table("pj A phy 2 esp 2 pre 2", "note a", lang="fr").path)
    with ThreadPoolExecutor(4) as threads:
        pages = threads.map(lambda path: app.test_client().get(path).text, ["/", "/recap/1"] * 4)
        assert all('lang="fr"' in page and "aim" in page for page in pages)


def test_the_log_says_who_typed_a_line(table):
    table.play("set itz hunger 0")
    table.door.answer("eat itz", author=ITZILI)
    lines = veillee("log", table.path, "--json").stdout.splitlines()
    assert [orjson.loads(line)["by"] for line in lines[-2:]] == [None, "Itzili"]


@pytest.mark.parametrize("line", ["eat yao", "force eat itz", "hit itz 1", "undo", "status", "log"])
def test_a_player_acts_only_for_their_own_character(table, line):
    with pytest.raises(Refusal, match="Only the GM"):
        table.door.answer(line, author=ITZILI)


def test_a_players_refusal_names_no_secret(table):
    table.play("secret npc Jaguar pool 3")
    with pytest.raises(Refusal) as refused:
        table.door.answer("eat jag", author=ITZILI)
    assert "Jaguar" not in refused.value.message + refused.value.hint
