"""What a page sends counts exactly once, and never for something that the GM had not seen."""

import html
import re

import pytest

from tests.laws.lines import FILES
from tests.phones import Phone
from tests.tracker.gm_screen.tab import Tab, drafts_in, options_in
from tracker.gm_screen.desks import Desks
from tracker.language.drafts.draft import ALL, Draft


def lines(table):
    table.campaign.catch_up()
    return [operation.line for operation in table.campaign.lines_after(3)]


def test_a_line_sent_again_is_played_once(table, tab):
    tab.send("hit itz 1")
    tab.send(**tab.sent)
    assert lines(table) == ["hit itz 1"]


def test_nor_twice_if_the_screen_has_restarted_and_once_if_it_never_came(table, tab):
    tab.tap(Draft.of("hit", who="Itzili"))
    tab.choose("amount", "2")
    with Desks(table.path) as restarted:
        again = Tab(table, restarted)
        assert "hit Itzili 2" in again.send(**tab.sent)["shown"]
        again.send("hit yao 1")
    assert lines(table) == ["hit Itzili 2", "hit yao 1"]


@pytest.mark.parametrize(
    ("meanwhile", "tapped", "line"),
    [
        ("next", Draft("next"), "next"),
        ("note x", Draft("undo"), "undo"),
        ("fix 3 hit yao 5", Draft.of("drop", entry=3), "drop 3"),
        ("eat itz", Draft.of("eat", who=ALL), "eat all"),
    ],
)
def test_a_tap_that_may_double_or_miss_what_came_meanwhile_is_asked_about(
    table, tab, meanwhile, tapped, line
):
    table.play("hit itz 1", "wait 9h", "fight all")
    tab.look()
    table.play(meanwhile)
    assert meanwhile in tab.tap(tapped)["shown"] and lines(table)[-1] == meanwhile
    if tab.reply("").get("question"):  # a correction's own preview
        tab.reply("yes")
    assert lines(table)[-1] == line


def test_one_that_has_nothing_to_do_with_it_is_played(table, tab):
    Phone(table, "Yaotl").tap("note", text="I watch.")
    tab.tap(Draft.of("hit", who="Itzili", amount=1))
    assert lines(table)[-1] == "hit Itzili 1"


@pytest.mark.parametrize("is_asked_first", [False, True])
def test_a_name_never_reaches_another_character_than_the_one_shown(table, tab, is_asked_first):
    table.play("npc Ana vigueur 4")
    hit = Draft.of("hit", who="Ana")
    tab.look()
    if is_asked_first:
        tab.tap(hit)
    table.play("rename ana Bo", "npc Anatole vigueur 4")
    said = tab.choose("amount", "1") if is_asked_first else tab.tap(hit.filled("amount", ("1",)))
    assert said["refused"] and not lines(table)[-1].startswith("hit")


def test_a_correction_is_shown_before_it_is_made_with_the_dice_that_will_fall(table, tab):
    table.play("hit itz 1", "note x")
    tab.look()
    before, would = table.status, tab.send("fix 3 hit itz 1d8+1")["shown"]
    table.reopen()
    assert table.status == before and "As things stand now" in would
    assert tab.reply("yes")["shown"] in would


def test_the_switch_makes_the_line_secret_even_half_way_and_leaves_a_look_alone(table, tab):
    why = Draft.of("why", who="Itzili", value="*hunger")
    assert not tab.tap(why, is_secret=True).get("refused")
    tab.tap(Draft("note"))
    tab.reply("The guide lies.", is_secret=True)
    assert tab.tap(Draft.of("wait", span="1h"), is_secret=True)["refused"]
    tab.tap(Draft("npc"))
    tab.reply(blanks={"name": ["Ombre"]}, plays=True, is_secret=True)
    assert lines(table) == ["secret note The guide lies.", "secret npc Ombre"]
    for who in (0, 1000):
        assert not re.search("lies|Ombre", tab.get(f"seen/{who}").text)


def test_a_look_at_what_a_player_sees_is_their_own_page(table, tab):
    table.play("give itz 2 arrows", "note A storm.")
    own = re.search("(?s)<main.*</main>", Phone(table, "Itzili").page)[0]
    assert own in tab.get("seen/1000").text


def test_a_tapped_request_can_offer_a_dilemme_and_say_what_it_is_for(table, tab):
    tab.tap(Draft.of("ask", who="Itzili", traits="Physique", target=2))
    tab.reply(blanks={"dilemme": ["dilemme"]}, goes_on=True)
    tab.play(price_text="a boot", caption="swim")
    assert lines(table) == ['ask Itzili Physique vs 2 dilemme "a boot": swim']


def test_a_new_order_does_not_offer_a_foe_who_has_surrendered(table, tab):
    table.play("npc Ogre pool 3", "npc Guide pool 2", "fight all ogre guide", "surrender guide")
    tab.look()
    asking = tab.tap(Draft("fight"))["asking"]
    assert "Ogre" in asking and "Guide" not in asking


@pytest.mark.parametrize(
    ("blanks", "faces", "line"),
    [
        ({}, "5 5 1", "roll Itzili Physique vs 2 = 5 5 1: swim the ford"),
        ({}, "", "roll Itzili Physique vs 2: swim the ford"),
        (
            {"dilemme": ["dilemme"], "price_text": ["a boot"]},
            "5 5 1 1",
            'roll Itzili Physique vs 2 dilemme "a boot" = 5 5 1 1: swim the ford',
        ),
    ],
)
def test_a_tapped_roll_can_say_what_it_is_for(table, tab, blanks, faces, line):
    tab.tap(Draft.of("roll", who="Itzili", traits="Physique", target=2))
    blanks = blanks | {"caption": ["swim the ford"]}
    assert "swim the ford" in tab.reply(blanks=blanks, goes_on=True)["asking"]
    tab.reply(blanks=blanks, goes_on=True)
    tab.choose("faces", faces)
    assert lines(table) == [line]


def test_an_opposed_roll_keeps_what_it_is_for_while_each_side_throws(table, tab):
    tab.tap(Draft.of("roll", who="Itzili", traits="Physique", caption="swim the ford"))
    tab.choose("target", "Yaotl")
    tab.choose("their_traits", "Physique")
    tab.choose("faces", "5 5 1")
    tab.choose("faces2", "1 1")
    assert lines(table) == ["roll Itzili Physique vs Yaotl Physique = 5 5 1 / 1 1: swim the ford"]


def test_a_chosen_file_is_imported_by_a_line_and_its_gauge_gets_buttons(table, tab):
    data = (FILES / "dread.toml").read_bytes()
    sent = tab.client.post(
        f"{tab.base}upload?name=../dread.toml", data=data, headers={"X-Screen": "1"}
    )
    tab.tap(sent.json["draft"])
    assert "dread" in tab.update["parts"]["party"]
    assert "dread" in repr(drafts_in(tab.get("pane/sheet", who=1000).text))


def test_users_text_stays_text(table, tab):
    mark = "<img src=x onerror=1>"
    table.play(
        f'npc "{mark}" pool 1', f"note {mark}", f'place "{mark}2"', f"scene {mark}", "fight all"
    )
    table.play(f'prep "{mark}": note {mark}', f"remind 1h {mark}", f'quest "{mark}3": {mark}')
    drawn = [
        tab.get("").text,
        tab.get("pane/sheet", who=3000).text,
        tab.get("log", words="img").text,
    ]
    for name in ("fight", "road", "world", "prep"):
        drawn += tab.look(tab=name)["parts"].values()
    drawn += [tab.send(f"{mark} x")["shown"], tab.tap(Draft("hit"))["asking"]]
    drawn.append(tab.reply(blanks={"amount": [mark], "cause": [mark]}, plays=True)["asking"])
    assert mark not in "".join(drawn) and "".join(drawn).count(html.escape(mark)) > 12


def test_the_log_comes_a_screenful_at_a_time_and_then_only_what_is_new(table, tab):
    table.play(*(f"note {n}" for n in range(68)))
    depths = re.compile('data-depth="([0-9]+)"').findall
    shown = tab.look()
    assert depths(shown["entries"]) == [str(n) for n in range(41, 71)]
    assert depths(tab.get("log", before=11).text) == [str(n) for n in range(1, 11)]
    table.play("note one more")
    since = {"at": shown["at"], "edition": shown["edition"]}
    assert depths(tab.look(**since)["entries"]) == ["71"] and not tab.update["anew"]
    table.play("undo")
    assert tab.look(**since)["anew"]


def test_the_past_is_drawn_as_it_stood(table, tab):
    table.play("hit itz 4", "heal itz 1")
    assert "7/11" in tab.get("past", depth=3).json["parts"]["party"]


def test_who_is_connected_is_known_from_their_own_requests(table, tab, desks):
    assert Phone(table, "Yaotl").page
    with desks.at(tab.base.split("/")[-2]) as desk:
        assert [desk.links.is_connected(who) for who in (1000, 2000)] == [False, True]


@pytest.mark.parametrize("form", ["html", "markdown", "text", "discord", "partylog"])
def test_the_recap_is_saved_in_each_format_and_the_gms_copy_says_so(table, tab, form):
    table.play("session", "note A storm.", "secret note The guide lies.")
    theirs, ours = (tab.get("recap", format=form, save=1, gm=gm) for gm in ("", "1"))
    assert "storm" in theirs.text and "lies" not in theirs.text and "lies" in ours.text
    assert "-GM" in ours.headers["Content-Disposition"]
    assert "Copy" in tab.get("pane/recap", format=form).text


def test_a_file_that_is_gone_is_said_and_picked_up_when_it_is_back(table, tab):
    table.close()
    aside = table.path.rename(table.path.with_name("aside"))
    assert tab.get("update").status_code == 409
    aside.rename(table.path)
    assert "Itzili" in tab.look()["parts"]["party"]


@pytest.mark.parametrize("body", ["", "[]", '{"sent": {"key": 1}}', "{" * 5000])
def test_what_is_no_line_is_refused_in_words(tab, body):
    sent = tab.client.post(f"{tab.base}say", data=body, headers={"X-Screen": "1"})
    assert sent.status_code == 400 and "not understood" in sent.json["message"]


def test_a_card_that_lacks_something_is_refused_and_stays_open_as_it_was_filled(table, tab):
    tab.tap(Draft("npc"))
    said = tab.play(**{"name": "Bandit", "trait-Physique": "2"})
    assert "This is needed" in said["asking"] and 'value="Bandit"' in said["asking"]
    assert lines(table) == []


def test_a_roll_is_mended_from_its_dice_with_the_same_pad(table, tab):
    table.play("roll itz phy vs 2 = 5 1 1")
    tab.look()
    assert 'data-dice="6 6 6"' in tab.tap(Draft.of("fix", entry=3))["asking"]
    assert "throw it again" in tab.choose("faces", "6 1 1")["asking"]


def test_an_effort_is_offered_to_all_who_have_just_rolled_and_not_later(table, tab):
    table.play("roll all phy vs 2 = 1 1 1 / 1 1")
    assert tab.look()["parts"]["waiting"].count("Effort: ") == 2
    table.play("wait 1h")
    assert "Effort" not in tab.look()["parts"]["waiting"]


def test_a_hidden_foe_is_offered_with_a_mark_and_never_by_default(table, tab):
    table.play("secret npc Ombre pool 3", "npc Wolf pool 2")
    tab.look()
    offered = tab.tap(Draft("fight"))["asking"]
    assert re.findall('data-value="([^"]*)"[^>]*class="card-hidden"', offered) == ["Ombre"]
    assert "Ombre" not in str(tab.question)
    assert "know of Ombre yet" in tab.tap(Draft.of("attack", who="Ombre"))["asking"]


def test_a_watch_is_set_by_taps_and_an_empty_skin_is_an_alert(table, tab):
    table.play("stock water 0")
    assert "Drink: none left" in tab.look()["parts"]["party"]
    assert "Yaotl" in options_in(tab.tap(Draft.of("sleep", who=ALL))["asking"], "but")
    assert "until 06:00" in options_in(tab.choose("but", "Yaotl")["asking"], "span")
    tab.choose("span", "until 06:00")
    assert lines(table)[-1] == "sleep all except Yaotl until 06:00"


@pytest.mark.parametrize("line", ["hit itz 1", "fix 2 pc Yaotl phy 3 esp 2 pre 2", "cue raid"])
def test_a_line_sent_again_says_if_it_has_since_been_undone(table, tab, line):
    tab.send("session")
    for prepared in ("prep raid: note One.", "prep raid: note Two."):
        tab.send(prepared)
    if tab.send(line).get("question"):
        tab.reply("yes")
    sent = tab.sent
    tab.send("undo")
    with Desks(table.path) as restarted:
        assert "has since been undone" in Tab(table, restarted).send(**sent)["shown"]
    assert lines(table)[-1] == "undo"


def test_a_line_that_never_came_is_played_though_another_tab_has_written(table, tab, desks):
    Tab(table, desks).send("note From the other tab.")
    with Desks(table.path) as restarted:
        Tab(table, restarted).send("hit itz 1", at=tab.update["at"])
    assert lines(table) == ["note From the other tab.", "hit itz 1"]


def test_a_fix_that_is_confirmed_after_a_restart_keeps_the_dice_of_its_preview(table, tab):
    tab.send("hit itz 1")
    would = tab.send("fix 3 dice 8d20")["shown"]
    with Desks(table.path) as restarted:
        done = Tab(table, restarted).send("yes", question=tab.question)["shown"]
    assert "8d20" in done and done in would
