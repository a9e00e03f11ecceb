"""Every button that the screen draws does something, or says why it can't."""

import re

import pytest

from tests.laws.drafts import SETTING
from tests.laws.lines import FILES, GAMES, opening
from tests.search import some_of, usually
from tests.support import ROOT
from tests.tracker.gm_screen.tab import drafts_in, panes_in, views_in
from tracker.gm_screen.board import TABS
from tracker.gm_screen.icons import ICONS
from tracker.language.parse import parse
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Incomplete, Malformed, Refusal
from tracker.voice import voiced

STARTS_A_PROGRAM = ("serve", "discord")
# Each of these panes is the form that adds something, so its button is raised as a card's is.
FORMS = ("cue_name", "new_subject", "table_form")
SETTINGS = [*((game, "en") for game in GAMES), ("s33", "fr")]
IN_EACH_GAME = pytest.mark.parametrize(
    ("game", "language"), usually([("s33", "en")], otherwise=SETTINGS)
)


@pytest.fixture
def table(new_table, game, language):
    table = new_table(*opening(game), game=str(FILES / "own.toml") if game == "own" else game)
    for line in (*SETTING[game], "item torches weight 1", "give Ana 2 torches", f"lang {language}"):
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
    for draft in some_of(drafts, one_in=5):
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
def test_each_gauge_and_each_supply_says_why(table, tab):
    drawn = all_that_is_drawn(tab)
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


def is_flat(tag):
    classes = re.search('class="([^"]*)"', tag)
    return bool(classes and {"look", "name"} & set(classes[1].split()))


@IN_EACH_GAME
def test_what_plays_is_raised_and_what_only_looks_is_flat(table, tab):
    state = table.campaign.state
    commands = vocabulary_of(state.ruleset).offered(state)
    looking = {command.name for command in commands if command.section == "looking"}
    playing, showing = [], []
    for tag in set(re.findall("<button [^>]*>", all_that_is_drawn(tab))):
        if any(draft.command not in looking for draft in drafts_in(tag)):
            playing.append(tag)
        elif re.search("data-(pane|tab|view|find|destination)=", tag):
            showing.append(tag)
    assert len(playing) > 100 and len(showing) > 20
    assert [tag for tag in playing if is_flat(tag)] == []
    raised = [tag for tag in showing if not is_flat(tag)]
    assert [tag for tag in raised if not set(panes_in(tag)) & set(FORMS)] == []


@IN_EACH_GAME
def test_every_icon_is_in_the_sprite(tab):
    """Those that are drawn, and those that the source names for what this campaign lacks."""
    used = set(re.findall('href="#icon-([^"]*)"', all_that_is_drawn(tab)))
    used |= set(ICONS.values())
    for path in (ROOT / "tracker").rglob("*"):
        if path.suffix in (".py", ".html"):
            source = path.read_text(encoding="utf-8")
            used.update(re.findall(r'\b(?:icon\(|icon=|icon = |symbol=)"([a-z0-9-]+)"', source))
    sprite = (ROOT / "tracker/templates/vendor/lucide.svg").read_text(encoding="utf-8")
    assert len(used) > 80
    assert used - set(re.findall('id="icon-([^"]*)"', sprite)) == set()
