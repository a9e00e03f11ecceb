"""The one door takes a line, with its language or the player who made it."""

from concurrent.futures import ThreadPoolExecutor

import orjson
import pytest

from tests.support import plain, veillee
from tracker.door.answers import Done
from tracker.door.dialogue import Dialogue
from tracker.door.door import Door, tool_dice
from tracker.engine.request import Selection, Who
from tracker.features.survival.rules import Consume
from tracker.i18n import language
from tracker.language.parse import parse
from tracker.refusal import Declined
from tracker.views.lines import EntryAnswer, Line
from tracker.views.parts import Prose
from tracker.web.app import create_app
from tracker.web.links import TABLE, Links

ITZILI = 1000


def test_the_language_lasts_as_long_as_the_call(table):
    assert "Noté" in plain(table.door.answer("note a", language="fr").shown)
    assert language() == "en"
    assert "Noted" in table.play("note b")


def test_a_french_campaign_is_served_in_french_from_any_thread(new_table):
    table = new_table("pj A phy 2 esp 2 pre 2", "note a", lang="fr")
    app, token = create_app(table.path), Links(table.campaign).token(TABLE)
    with ThreadPoolExecutor(4) as threads:
        paths = [f"/{token}/", f"/{token}/recap/1"] * 4
        pages = threads.map(lambda path: app.test_client().get(path).text, paths)
        assert all('lang="fr"' in page and "aim" in page for page in pages)


def meal_for(who, **options):
    return lambda campaign: ("eat", Consume(Who((who,), Selection((who,))), "hunger", 1, **options))


def test_the_log_says_who_made_an_entry(table):
    table.play("set itz hunger 0")
    table.door.play_for(ITZILI, "key", meal_for(ITZILI))
    lines = veillee("log", table.path, "--json").stdout.splitlines()
    assert [orjson.loads(line)["by"] for line in lines[-2:]] == [None, "Itzili"]
    assert "[by Itzili] eat" in table.play("log")


@pytest.mark.parametrize(
    "line",
    ["eat yao", "force eat itz", "hit itz 1", "note As the GM.", "roll itz phy vs 1 = ?",
     "give itz rope", "give itz rations from stock", "lose yao rope", "ask itz phy vs 1"],
)  # fmt: skip
def test_a_player_does_only_what_is_permitted_whatever_a_page_sends(table, line):
    table.play("stock rations 9", "give yao rope", "wait 8h")
    before = table.campaign.last
    with pytest.raises(Declined):
        table.door.play_for(ITZILI, "key", lambda campaign: (line, parse(line, campaign.state)))
    assert table.campaign.last == before


def test_an_answer_is_data(table):
    noted = Line("Noted: a").drawn_as(Prose("a"))
    assert table.door.answer("note a") == Done([EntryAnswer(3, False, (noted,))])
    assert table.door.answer("hit nobody 1").why.message == "Nobody is called “nobody”."


def test_a_long_undo_is_a_question_where_someone_can_reply(table):
    table.play(*(f"note {n}" for n in range(5)))
    door = Dialogue(Door(table.campaign, tool_dice(), asks=True))
    question = door.answer("undo 4")
    assert (question.kind, table.campaign.story.length) == ("yes_or_no", 7)
    assert door.reply(question, "no") == Done([Line("Nothing changed.")])
    door.answer("note 5")
    question = door.reply(question, "yes")  # it would now take back other lines
    assert "note 5" in plain(question.shown)
    assert isinstance(door.reply(question, "oui"), Done) and table.campaign.story.length == 4
