"""Every button that the screen draws does something, or says why it can't."""

import re

import pytest

from tests.laws.drafts import SETTING
from tests.laws.lines import FILES, GAMES, opening
from tests.search import usually
from tests.tracker.gm_screen.tab import drafts_in, panes_in, views_in
from tracker.gm_screen.board import TABS
from tracker.language.parse import parse
from tracker.refusal import Incomplete, Malformed, Refusal
from tracker.voice import voiced

STARTS_A_PROGRAM = ("serve", "discord")
SETTINGS = [*((game, "en") for game in GAMES), ("s33", "fr")]
IN_EACH_GAME = pytest.mark.parametrize(
    ("game", "language"), usually([("s33", "en")], otherwise=SETTINGS)
)


@pytest.fixture
def table(new_table, game, language):
    table = new_table(*opening(game), game=str(FILES / "own.toml") if game == "own" else game)
    for line in (*SETTING[game], "give Ana 2 torches", f"lang {language}"):
        table.attempt(line)  # a game may lack one of those commands
    return table


def all_that_is_drawn(tab):
    """Each tab, and every pane, piece and view that can be reached from one by looking."""
    drawn = [tab.get("").text, tab.update["entries"], *tab.update["parts"].values()]
    to_open = [*TABS, *panes_in("".join(drawn))]
    opened = set()
    while to_open:
        pane = to_open.pop()
        if pane in opened:
            continue
        opened.add(pane)
        name, _mark, query = pane.partition("?")
        markup = tab.client.get(f"{tab.base}pane/{name}?{query}").text
        drawn.append(markup)
        to_open += panes_in(markup) + [f"{name}?{view}" for view in views_in(markup)]
    return "".join(drawn)


def without_repeats(drafts):
    return list({repr(draft): draft for draft in drafts}.values())


@IN_EACH_GAME
def test_a_button_gives_a_card_or_plays_or_is_refused_by_the_rules(table, tab):
    drafts = without_repeats(drafts_in(all_that_is_drawn(tab)))
    assert len(drafts) > 200
    misread = []
    for draft in drafts:
        if draft.command in STARTS_A_PROGRAM:
            continue
        said = tab.tap(draft)
        assert said["shown"] or said["stored"] or tab.card, draft
        assert "Load the page again" not in said["shown"] and "Rechargez" not in said["shown"], (
            draft
        )
        if said.get("refused") and is_unreadable(table, said["line"]):
            misread.append((draft, said["shown"]))
        if said["stored"]:
            tab.send("redo" if draft.command == "undo" else "undo")
    assert misread == []


def is_unreadable(table, line):
    """Was it refused for its words, and not by the rules?"""
    table.campaign.catch_up()
    try:
        parse(line, table.campaign.state)
    except (Malformed, Incomplete):
        return True
    except Refusal:
        return False
    return False


@IN_EACH_GAME
def test_each_meter_and_each_supply_says_why(table, tab):
    drawn = all_that_is_drawn(tab)
    meters = re.findall('<button type="button" class="meter.*?</button>', drawn)
    assert meters and [meter for meter in meters if not drafts_in(meter)] == []
    whys = [draft for draft in without_repeats(drafts_in(drawn)) if draft.command == "why"]
    voice = table.campaign.voice
    own = {why.one("value") for why in whys if why.one("who") == "Ana"}
    assert own >= {"*load", *(f"*{gauge.key}" for gauge in voice.state.ruleset.gauges)}
    with voiced(voice.state):
        stocked = {voice.supply(thing) for thing in voice.state.band.stock}
    assert stocked and stocked <= {why.one("value") for why in whys if not why.one("who")}
    for why in whys:
        said = tab.tap(why)
        if why.one("value"):
            assert said["shown"] and not (said.get("refused") or tab.card or said["stored"]), why
