"""Drafts of the frame, the world and the road: what random taps would seldom reach."""

import pytest

from tests.laws.test_drafts_law import check_both_ways
from tracker.features.frame.rules import Note, PlayerNote, StartScene, StartSession
from tracker.i18n import LANGUAGES
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import fields, opened, to_ask, with_defaults
from tracker.language.drafts.reading import read_draft, read_reply
from tracker.language.drafts.writing import write
from tracker.language.parse import parse
from tracker.refusal import Incomplete, Refusal
from tracker.voice import Voice, voiced

CALENDAR = """
[calendar]
today = "2 Thaw 3"
months = [{ name = "Thaw", days = 20 }, { name = "Deep Frost", days = 30 }]
weekdays = ["Oak", "Ash", "Elm"]
seasons = [{ name = "Summer", from = "1 Thaw" }, { name = "Winter", from = "1 Deep Frost" }]
moons = [
    { name = "Luna", cycle = 11, new = "1 Thaw 3" },
    { name = "Red One", cycle = 7, new = "1 Thaw 3" },
]
"""
TABLES = "".join(
    f"# {name}\n\n| 2d6 | Sky | Wind |\n|---|---|---|\n| 2-12 | Rain | Gale |\n\n"
    for name in ("Weather", "Weather sky", "Beasts Beach", "Beasts Jungle")
)
TEXTS = (
    "3 Kings", "Fin", "16 The ford", "12", "12: The ford", '"12"', '""12""', "Act 2: the ford",
    '"Run"', ": so", ", then", ":)", "done", '"done"', "“Run” — Itzili", "Hello, she said",
)  # fmt: skip


@pytest.fixture
def road(table, tmp_path):
    (tmp_path / "year.toml").write_text(CALENDAR, encoding="utf-8")
    (tmp_path / "tables.md").write_text(TABLES, encoding="utf-8")
    table.play(f"import {tmp_path / 'year.toml'}", f"import {tmp_path / 'tables.md'}")
    table.play("session", "stock rations 9 water 9", "place Old Mill", "quest Salt: find it")
    table.play("route Old Mill to Fordham 1d", "route Fordham to Oasis 2d")
    return table


def by_replies(table, line, *replies):
    """The line that is written once each question has had its reply."""
    state = table.campaign.state
    with voiced(state):
        voice = Voice.of(state)
        with pytest.raises(Incomplete):
            parse(line, state)
        draft = read_draft(voice, line)
        for reply in replies:
            draft = with_defaults(voice, draft)
            draft = read_reply(voice, draft, to_ask(voice, draft), reply)
        return write(voice, draft)


def suggested(table, line):
    with voiced(table.campaign.state), pytest.raises(Refusal) as caught:
        parse(line, table.campaign.state)
    assert caught.value.question
    return {each.label: each.line for each in caught.value.suggestions}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_title_a_note_and_a_description_come_back_as_they_were_given(road, language):
    state = road.campaign.state
    with voiced(state, language):
        voice = Voice.of(state)

        def read(command, **values):
            return parse(write(voice, Draft.of(command, **values)), state, present=state)

        for text in TEXTS:
            assert read("session", title=text) == StartSession(text)
            assert read("session", number=4, title=text) == StartSession(text, 4)
            assert read("scene", title=text) == StartScene(text)
            assert read("note", text=text) == Note(text)
            for command in ("place", "about", "quest"):
                assert read(command, name="Salt", text=text).text == text
            assert read("route", origin="Here", to="There", time="1d", text=text).text == text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_players_note_keeps_its_author_in_a_correction(table, language):
    state = table.campaign.state
    author = next(iter(state.characters))
    with voiced(state, language):
        voice = Voice.of(state)
        for text in TEXTS:
            line = write(voice, opened(voice, PlayerNote(author, text)))
            assert parse(line, state, present=state) == PlayerNote(author, text)


def test_lines_of_every_form_are_written_back(road):
    times = (
        "2h", "at 22h", "tomorrow", "on 3 Deep Frost at 9h", "daily at 6h", "every 1d", "every 90m",
        "every 3 days at 7h", "every week", "every Oak", "every other Ash at 20h", "monthly",
        "every Elm in Winter", "every Oak in Deep Frost", "every 3 months",
        "every month on the 15th",
        "every 2 months on the last day", "every month on the 1st in Summer", "yearly 3 Deep Frost",
        "every full moon Luna", "every other new moon Red One at 23h", "every 2 full moons Luna",
    )  # fmt: skip
    lines = (
        *(f"remind {time}: Rent" for time in times),
        "date 3 Deep Frost -2",
        "draw 2 weather wind -1 = 4 12",
        'draw "Weather" Sky',
        "routine draw weather 6h 18h",
        "routine use rations none",
        "routine eat 7h 19h limit 1",
        "travel to oasis via fordham direct",
        "travel on: at dawn",
        "route Old Mill to Oasis 1d on foot thirst 4h: sand",
        "source water at Oasis none",
        "leave everything at Cairn",
        "split Scouts yao with all rations, water 2",
        "rule hunger default for all except yao",
    )
    state = road.campaign.state
    for line in lines:
        with voiced(state):
            check_both_ways(parse(line, state), state)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (("travel", "2d"), "travel 2d"),
        (("travel", "oas"), "travel to Oasis"),
        (("travel", "to Oasis via Fordham"), "travel to Oasis via Fordham"),
        (("travel to", "Oasis"), "travel to Oasis"),
        (("sleep all", "except yao 8h"), "sleep all except Yaotl 8h"),
        (("route from old mill", "Ford", "4h"), 'route "Old Mill" to "Ford" 4h'),
        (("route New Town to ford", "4h"), 'route "New Town" to Fordham 4h'),
        (("about old mill:", "It burnt"), 'about "Old Mill": It burnt'),
        (("rule hunger", "6h"), "rule hunger 6h"),
        (("rule penalties", "worst"), "rule penalties worst"),
        (("routine eat", "7h 20h"), "routine eat 7h 20h"),
        (("routine use rations", "2", "9h"), "routine use rations 2 9h"),
        (("remind", "2h", "undo"), "remind 2h: undo"),
        (("remind", "2h The torch"), "remind 2h: The torch"),
        (("remind every full moon Howl", "Luna"), "remind every full moon Luna: Howl"),
        (("remind every new moon at 22h: Dark", "red"), "remind every new moon red at 22h: Dark"),
        (("remind yearly: Tax", "3 Thaw"), "remind yearly 3 Thaw: Tax"),
        (("remind daily at", "6h", "Pray"), "remind daily at 6h: Pray"),
        (("split Scouts", "yaotl with rations 2"), "split Scouts Yaotl with rations 2"),
        (("leave rations", "2"), "leave rations 2"),
        (("fill", "water", "60"), "fill water 60"),
        (("why itz", "hunger"), "why Itzili hunger"),
    ],
)
def test_a_line_that_stops_short_is_finished_by_replies(road, typed, line):
    assert by_replies(road, *typed) == line
    road.play(line)


def test_on_the_road_a_cache_asks_for_its_spot(road):
    road.play("give itz rope 2", "travel 2h")
    assert by_replies(road, "itz leaves 2 rope", "Cairn") == "leave rope 2 from Itzili at Cairn"


def test_travel_offers_destinations_beside_a_length_and_a_draw_names_its_dice(road):
    with voiced(road.campaign.state):
        voice = Voice.of(road.campaign.state)
        travel = {field.name: field for field in fields(voice, Draft("travel"))}
        assert [each.value for each in travel["to"].kind.options(voice)] == ["Fordham", "Oasis"]
        assert to_ask(voice, Draft("travel")).name == "to"
        assert to_ask(voice, Draft.of("travel", to="Oasis")).name == "via"
        labels = [field.label for field in fields(voice, Draft.of("draw", table="Weather"))]
        assert "Throw 2d6, and give the total" in labels


def test_a_suggestion_keeps_the_prefixes_and_the_caption(road):
    assert suggested(road, "force rest 2h: a nap") == {
        "sleep": "force sleep all 2h: a nap",
        "camp": "force camp 2h: a nap",
    }
    assert suggested(road, "draw beasts +1")["Jungle"] == 'draw "Beasts Jungle" +1'
    road.play("secret route Oasis to Lair 1d", "secret route Lair to Peak 1d", "about Peak: high")
    assert suggested(road, "travel to Peak: north") == {
        "via Lair": "travel to Peak via Lair: north"
    }


def test_a_night_that_has_not_begun_is_a_wait_and_a_sleep(road):
    with voiced(road.campaign.state):
        night = parse("sleep all 22h-6h except yao: cold", road.campaign.state)
    assert night.lines == ("wait until 22:00", "sleep all except Yaotl until 06:00: cold")
