"""The Road tab and its panes, the cards of its commands, and what waits above the Line box."""

import html
import re

import pytest

from tests.tracker.gm_screen.gm import Tapping, screen
from tests.tracker.gm_screen.tab import blanks_in, drafts_in, options_in
from tracker.gm_screen.areas.routine import night_after_a_tap
from tracker.language.drafts.draft import Draft

MAP = (
    "session",
    "place Town",
    "route Town to Oasis 2d",
    "route Oasis to Temple 2d",
    "route Town to Temple 3d thirst 4h",
    "source water at Oasis",
    "stock rations 40 water 40",
)


def words_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def pane(tab, name, **view):
    answer = tab.get(f"pane/{name}", **view)
    assert answer.status_code == 200, answer.text
    return answer.text


def id_of(table, place):
    table.campaign.catch_up()
    return table.campaign.state.topic_ids[place.lower()]


def status(table):
    table.campaign.catch_up()
    return table.status


def played(tab, *lines):
    for line in lines:
        assert tab.send(line)["stored"], line


def waiting(tab):
    return tab.look()["parts"]["waiting"]


def only(command, markup):
    [draft] = [each for each in drafts_in(markup) if each.command == command and not each.force]
    return draft


def test_destinations_are_listed_nearest_first_and_none_sets_out(tab):
    played(tab, *MAP)
    ahead = pane(tab, "ahead")
    assert "Oasis water 2d Temple 3d" in words_of(ahead)
    assert [draft.command for draft in drafts_in(ahead)] == ["route"]


def test_only_set_out_travels_and_it_takes_the_chosen_way(table, tab):
    played(tab, *MAP)
    ways = pane(tab, "ahead", to=id_of(table, "Temple"), way=1)
    assert re.search("Direct .* 3d .* Via Oasis .* 4d", words_of(ways))
    assert tab.tap(only("travel", ways))["stored"] == ["travel to Temple via Oasis direct"]


def test_a_way_and_its_chart_give_the_worst_moment_though_all_ends_well(table, tab):
    played(tab, *MAP, "stock water 0")
    oasis = id_of(table, "Oasis")
    card = words_of(pane(tab, "ahead", to=oasis))
    assert "Direct day 3, 08:00 2d At worst: thirst −4 everyone, day 3, 08:00 Water" in card
    assert "At worst: thirst −4 everyone, day 2, 08:00, for 4d" in card
    assert "Water: not enough" in card
    assert "Thirst +2 now at worst −4 , +2 at the end" in words_of(pane(tab, "charts", to=oasis))


def test_how_low_they_are_now_does_not_hide_what_a_way_costs(table, tab):
    played(tab, *MAP, "stock water 12", "wait 2d")
    card = words_of(pane(tab, "ahead", to=id_of(table, "Temple")))
    assert re.search("Direct .*?Already: thirst −4 .*?At worst: thirst −[1-4] .*Via Oasis", card)


def test_gauges_that_never_move_are_not_forecast(table, tab):
    played(tab, *MAP, "rule survival off")
    for name in ("ahead", "charts"):
        assert "hirst" not in words_of(pane(tab, name, to=id_of(table, "Oasis")))


def test_travel_asks_where_first_and_a_tapped_place_does_not_set_out(table, tab):
    played(tab, *MAP)
    tab.tap(Draft("travel"))
    assert tab.question["field"] == "to" and options_in(tab.card, "to") == ["Oasis", "Temple"]
    assert "they leave the map" in tab.card
    assert not tab.choose("to", "Oasis")["stored"]
    assert tab.play()["stored"] == ["travel to Oasis"]


def test_a_source_at_a_secret_place_does_not_tell_of_it(table, tab):
    played(tab, *MAP, "secret route Oasis to Lair 1d")
    tab.tap(only("source", pane(tab, "ahead", to=id_of(table, "Lair"))))
    assert tab.choose("supply", "water")["stored"] == ["secret source water at Lair"]
    assert status(table)["place"] == "Town"


def test_arriving_at_a_cache_offers_all_of_it_once(table, tab):
    played(tab, *MAP, "stock rations 70 rope 2", "leave rations 30, rope 2")
    assert "cache" not in waiting(tab)
    played(tab, "travel to Oasis", "force travel to Town")
    offer = waiting(tab)
    assert "Their cache is here: rations ×30 and rope ×2." in offer and "data-card" in offer
    tab.tap(only("take", offer), wants_its_card=True)
    assert tab.play()["stored"] == ["take rations 30, rope 2"]
    assert "cache" not in waiting(tab)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (["rations", "5", "rope", "0"], ["take rations 5"]),
        (["rations", "", "", ""], ["take rations 30"]),
        (["rations", "0", "rope", "0"], []),
        (["", "", "", ""], []),
    ],
)
def test_what_is_taken_from_a_cache_can_be_changed(tab, typed, stored):
    played(tab, *MAP, "stock rope 2", "leave rations 30, rope 2")
    tab.tap(Draft("take"), wants_its_card=True)
    assert tab.play(things=typed)["stored"] == stored


def test_a_split_shares_food_and_drink_by_appetite_until_changed(tab):
    played(tab, *MAP, "follower Mule eats 0 drinks 2", "stock rope 3")
    tab.tap(only("split", tab.look(tab="road")["parts"]["tab"]))
    tab.choose("who", "Itzili")
    assert blanks_in(tab.card)["things"][:4] == ["rations", "20", "water", "10"]
    tab.choose("who", "Mule")
    assert blanks_in(tab.card)["things"][:4] == ["rations", "20", "water", "30"]
    tab.choose("who", "Mule", blanks={"things": ["rations", "3", "water", "30"]})
    assert tab.play()["stored"] == ["split Scouts Itzili with rations 3, water 30"]


def test_a_band_can_be_sent_to_where_the_other_is_and_is_joined_only_there(table, tab):
    played(tab, *MAP, "split Scouts itz with rations 20, water 20", "travel to Oasis")
    offered = [each.command for each in drafts_in(tab.look(tab="road")["parts"]["tab"])]
    assert "switch" in offered and "join" not in offered
    tab.tap(Draft("send"))
    assert tab.choose("to", "Oasis")["stored"] == ["send Yaotl to Oasis"]
    played(tab, "camp 2d")
    tab.tap(only("join", tab.look(tab="road")["parts"]["tab"]))
    assert len(status(table)["bands"]) == 1


@pytest.mark.parametrize(
    ("line", "going_on"), [("camp 2d", "camp 1d 17h"), ("travel to Oasis", "travel on")]
)
def test_what_was_stopped_goes_on_in_one_tap(tab, line, going_on):
    played(tab, *MAP, "remind 6h storm", line, "wait 1h")
    offer = waiting(tab)
    assert "has stopped" in offer and "`" not in offer
    assert tab.tap(only(line.split()[0], offer))["stored"] == [going_on]
    assert "has stopped" not in waiting(tab)


def test_what_waits_has_no_line_to_type(tab):
    played(tab, "session", "item water weight 1", "stock water 90", "follower Mule capacity 10")
    assert re.fullmatch(r"Nobody carries 80 of the stock.s weight\.", words_of(waiting(tab)))


def hour_of(tab, strip, hour):
    """The draft of that hour, in the routine's strip of that title."""
    section = re.search(f'(?s)aria-label="{strip}">.*?</section>', pane(tab, "routine"))[0]
    [draft] = drafts_in(re.search(f'<button[^>]*title="{hour}"[^>]*>', section)[0])
    return draft


@pytest.mark.parametrize(
    ("strip", "hour", "line"),
    [
        ("Meals", "10:00", "routine eat 07:30 10:00 13:00 20:00 limit 1"),
        ("Meals", "07:00", "routine eat 13:00 20:00 limit 1"),
        ("Sleep", "21:00", "routine sleep 21:00-06:00"),
        ("Torches", "04:00", "routine use torches 2 04:00 20:00"),
        ("Torches", "20:00", "routine use torches none"),
    ],
)
def test_one_hour_of_the_routine_is_added_or_removed_and_the_others_stay(tab, strip, hour, line):
    played(tab, "routine eat 7h30 13h 20h limit 1", "routine use torches 2 20h")
    assert tab.tap(hour_of(tab, strip, hour))["stored"] == [line]


def test_no_hour_on_the_routines_card_replaces_three_meals(tab):
    tab.tap(Draft.of("routine", part="eat"))
    offered = options_in(tab.card, "hours")
    assert offered and all({"07:00", "13:00", "20:00"} <= set(each.split()) for each in offered)


@pytest.mark.parametrize(
    ("night", "hour", "after"),
    [
        ((22, 6), 22, (23, 6)),
        ((22, 6), 5, (22, 5)),
        ((22, 6), 7, (22, 8)),
        ((22, 6), 2, None),
        ((23, 0), 23, ()),
        ((), 23, (23, 0)),
        ((1, 0), 0, None),
    ],
)
def test_a_night_stays_of_one_piece(night, hour, after):
    found = night_after_a_tap([each * 60 for each in night], hour)
    assert found == (after and tuple(each * 60 for each in after))


@pytest.mark.parametrize("lines", [(), MAP, (*MAP, "travel 1d"), (*MAP, "place Isle")])
def test_every_pane_is_drawn_wherever_they_are(table, tab, lines):
    played(tab, *lines)
    views = [{}, {"to": 999, "days": 0}]
    if lines:
        views.append({"to": id_of(table, "Temple"), "way": 9})
    for view in views:
        for name in ("road", "ahead", "large_map", "destinations", "charts", "routine"):
            assert "`" not in words_of(pane(tab, name, **view))


def test_the_map_pans_zooms_and_chooses_without_playing(table, browser):
    names = [f"The long valley of the {n}th spring" for n in range(14)]
    with table.campaign.writing():
        table.play(*(f'force route "{names[n // 3]}" to "{names[n + 1]}" 1d' for n in range(13)))
        table.play(f'place "{names[-1]}"')
    entries = len(table.log)
    with screen(str(table.path)) as link:
        gm = Tapping(browser, link)
        page = gm.page
        gm.tap("Road")
        is_in_view = """() => {
            const [pin, map] = [".followed", ""].map((part) =>
                document.querySelector(`#small-map ${part}`)?.getBoundingClientRect());
            const zoom = mapViews.get("small-map")?.panzoom.getScale();
            return zoom > 1 && pin.left > map.left && pin.right < map.right
                && pin.top > map.top && pin.bottom < map.bottom;
        }"""
        page.wait_for_function(is_in_view)

        gm.tap("Enlarge")
        gm.tap("Whole map", "Zoom in", within="#pane")
        place = page.locator("#large-map").get_by_role("button", name=names[0]).locator(".dot")
        before = place.bounding_box()
        place.hover(force=True)
        page.mouse.down()
        page.mouse.move(before["x"] + 40, before["y"] + 30, steps=3)
        page.mouse.up()
        place.hover(force=True)
        assert place.bounding_box() != before and not page.locator("#road-goal").count()

        gm.press(place)
        gm.find("Set out").wait_for()
        assert not gm.errors
    table.campaign.catch_up()
    assert len(table.log) == entries


def test_a_secret_place_is_named_in_what_reveal_would_tell(table, tab):
    played(tab, "session", "secret route Town to Oasis 2d", "secret place Black Tower")
    card = words_of(pane(tab, "subject", id=id_of(table, "Black Tower")))
    assert "Reveal would tell them of Black Tower." in card
    card = words_of(pane(tab, "subject", id=id_of(table, "Oasis")))
    assert "Reveal would tell them of Oasis and Town." in card


def test_a_cache_on_the_road_cuts_the_route_and_does_not_remove_it(table, tab):
    played(tab, *MAP, "remind 4h storm", "travel to Oasis", "leave rations 2 at Cairn")
    log = words_of(tab.look()["entries"])
    assert "The route between Town and Oasis now goes through Cairn" in log
    assert "No route is left" not in log
    recap = words_of(tab.send("recap")["shown"])
    assert "Cairn" in recap
    assert "No route is left" not in recap


def test_a_way_says_how_much_of_its_time_is_a_night_halt(table, tab):
    played(tab, "session", "place Town", "stock rations 40 water 40", "wait until 20:00")
    played(tab, "route Town to Ford 4h", "secret route Ford to Temple 8h")
    markup = pane(tab, "ahead", to=id_of(table, "Temple"))
    assert "12h on the road, and 6h halted for the night" in words_of(markup)
    assert "[secret]" not in markup


def test_a_stopped_camp_comes_before_an_older_journey(tab):
    played(tab, *MAP, "remind 4h storm", "travel to Oasis", "remind 2h wind", "camp 3d")
    markup = waiting(tab)
    assert "<details" not in markup
    drafts = [(draft.command, draft.force) for draft in drafts_in(markup)]
    assert drafts == [("camp", False), ("camp", True), ("travel", False), ("travel", True)]


def test_a_new_band_can_be_sent_ahead_at_once(table, tab):
    played(tab, *MAP, f"split Scouts {table.campaign.state.party[0].name}")
    assert "Send them ahead" in waiting(tab)
    [switch] = drafts_in(waiting(tab))
    assert tab.tap(switch)["stored"]
    assert "Send them ahead" not in waiting(tab)
