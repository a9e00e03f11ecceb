"""A roll as a draft: every value has a field, and one can be changed without the others."""

import random

import pytest

from tests.laws.drafts import TEXTS, tapped_at_random
from tests.laws.lines import played
from tests.laws.test_drafts_law import check_both_ways, read
from tests.search import usually
from tracker.engine.request import Request
from tracker.features.dice.face_fields import keeping_the_tools_dice
from tracker.features.odds.drafts import line_with_dice
from tracker.language.drafts.draft import NONE, Draft
from tracker.language.drafts.fields import fields, opened, to_ask, with_defaults
from tracker.language.drafts.reading import read_draft, read_reply
from tracker.language.drafts.writing import write
from tracker.language.parse import parse
from tracker.refusal import Incomplete, Refusal, SeveralLines
from tracker.voice import Voice, voiced

ARMED = (
    "session",
    "give Ana spear",
    "give Bo axe",
    "give all rope 3",
    "npc Ardus pool 2 vigueur 30",
    "npc Rat x2 pool 1 vigueur 30",
    "group Scouts Bo Cy",
    "attack Bo phy with axe vs Ardus = 3 successes / 0 successes",
    "attack Ana phy+lance with spear vs Ardus = 3 successes / 0 successes",
)


@pytest.fixture
def table():
    with played("s33") as table:
        table.play(*ARMED)
        with voiced(table.campaign.state):
            yield table


def voice_of(table):
    return Voice.of(table.campaign.state)


def changed(table, line, **values):
    voice = voice_of(table)
    draft = opened(voice, read(line, voice.state))
    for name, value in Draft.of("", **values).values.items():
        draft = draft.filled(name, value)
    return write(voice, draft)


def replied(table, line, *replies):
    voice = voice_of(table)
    draft = read_draft(voice, line)
    for reply in replies:
        draft = with_defaults(voice, draft)
        asked = to_ask(voice, draft)
        draft = read_reply(voice, draft, asked, reply) if reply else draft.filled(asked.name, ())
    assert to_ask(voice, with_defaults(voice, draft)) is None
    return write(voice, draft)


def refusal_of(table, line):
    with pytest.raises(Refusal) as caught:
        parse(line, table.campaign.state)
    return caught.value


def test_changing_a_difficulty_keeps_the_traits_the_dilemme_and_the_faces(table):
    line = 'roll ana phy+lance -1 vs 2 dilemme "she falls" = 6>6>3 5 2 1 1: the cliff'
    assert changed(table, line, target=3) == (
        'roll Ana Physique+Lance -1 vs 3 dilemme "she falls" = 6>6>3 5 2 1 1: the cliff'
    )


def test_a_further_throw_goes_with_its_six(table):
    line = "roll ana phy vs 2 = 6>5 2 1"
    assert changed(table, line, faces="4 2 1") == "roll Ana Physique vs 2 = 4 2 1"


def test_an_attack_shows_what_it_remembers_and_offers_all_that_is_carried(table):
    voice = voice_of(table)
    draft = with_defaults(voice, Draft.of("attack", who="Ana", target="Wolf"))
    shown = {field.name: field for field in fields(voice, draft)}
    assert draft.every("traits") == ("Physique", "Lance")
    assert draft.every("weapon") == ("spear",)
    assert {each.value for each in shown["weapon"].kind.options(voice)} == {"spear", "rope", NONE}
    assert (shown["faces"].kind.dice, shown["faces2"].kind.dice) == ((6,) * 5, (6,) * 3)
    unarmed = read(write(voice, draft.filled("weapon", ())), voice.state)
    assert unarmed.weapons == ()


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (("roll", "ana", "lance+phy", "difficile", ""), "roll Ana Lance+Physique vs 2"),
        (("roll ana lance", "esp", "2 +1", ""), "roll Ana Lance+Esprit +1 vs 2"),
        (("roll ana: up", "phy", "2", "6 successes"), "roll Ana Physique vs 2 = 6 successes: up"),
        (("roll ana phy", "2", "6 5 1", "6", "3"), "roll Ana Physique vs 2 = 6>6>3 5 1"),
        (("roll ana phy", "bo", "esp", "", "5 1"), "roll Ana Physique vs Bo Esprit = ? / 5 1"),
        (("roll ana phy with a dilemme", "2", "hit 1", ""), "roll Ana Physique vs 2 dilemme hit 1"),
        (
            ("roll ana phy vs 2 dilemme", "Bo perd sa hache", ""),
            'roll Ana Physique vs 2 dilemme "Bo perd sa hache"',
        ),
        (
            ("roll ana phy vs 2 dilemme lose", "rope", ""),
            "roll Ana Physique vs 2 dilemme lose rope",
        ),
        (("Cy attacks wolf", "phy", "", ""), "attack Cy Physique vs Wolf"),
        (("attack ana esp", "wolf", "", ""), "attack Ana Esprit with spear vs Wolf"),
        (
            ("attack ana vs wolf = 5 5 1 1 1", "1 1 1"),
            "attack Ana Physique+Lance with spear vs Wolf = 5 5 1 1 1 / 1 1 1",
        ),
        (("save all", "phy", "3 impact 2", "", "", ""), "save all Physique vs 3 impact 2"),
        (("ask save ana", "phy", "2", "rocks"), "ask save Ana Physique vs 2: rocks"),
        (("effort", "ana", "5 5 1 1 1"), "effort Ana = 5 5 1 1 1"),
        (("dice", "2d6+1", "3 4"), "dice 2d6+1 = 3 4"),
    ],
)
def test_replies_fill_a_roll_that_stops_short(table, typed, line):
    assert replied(table, *typed) == line


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("roll ana phy vs 2 5 5 1", "roll Ana Physique vs 2 = 5 5 1"),
        ("secret roll ana phy vs 2 6>5 5 1: up", "secret roll Ana Physique vs 2 = 6>5 5 1: up"),
        ("effort ana 5 5 1 1 1", "effort Ana = 5 5 1 1 1"),
        ("dice 2d6 3 4", "dice 2d6 = 3 4"),
        ("Cy attacks wolf phy lance", "attack Cy Physique+Lance vs Wolf"),
        ("fight vs the wolf", "fight Ana, Bo, Cy, Wolf"),
    ],
)
def test_a_line_that_is_nearly_right_is_suggested_mended(table, typed, line):
    assert [each.line for each in refusal_of(table, typed).suggestions] == [line]


@pytest.mark.parametrize(
    ("typed", "then"),
    [
        ("fight 3 bandits", "fight Ana, Bo, Cy, Bandits"),
        ("fight ana and 3 bandits and bo: ambush", "fight Ana, Bandits, Bo: ambush"),
        ("fight add 3 bandits after ana", "fight add Bandits after Ana"),
    ],
)
def test_a_fight_with_new_foes_is_two_lines(table, typed, then):
    if "add" in typed:
        table.play("fight ana wolf")
    refusal = refusal_of(table, typed)
    assert isinstance(refusal, SeveralLines)
    assert (refusal.first, refusal.then) == ("npc Bandit x3", then)


def test_dice_after_odds_make_the_roll_that_was_weighed(table):
    voice = voice_of(table)
    weighed = parse("secret odds ana phy vs wolf: up", voice.state)
    roll = "secret roll Ana Physique vs Wolf"
    assert line_with_dice(voice, weighed, "", "5 5 1 / ?") == f"{roll} = 5 5 1 / ?: up"
    assert line_with_dice(voice, weighed, "force ", "?: down") == f"force {roll} = ?: down"
    assert isinstance(refusal_of(table, line_with_dice(voice, weighed, "", "5 5 1")), Incomplete)


@pytest.mark.parametrize("dice", ["= ?", "= 5 5 1 / ?"])
def test_a_fix_from_a_draft_rolls_none_of_the_tools_dice_again(table, dice):
    table.play(f"roll ana phy vs wolf {dice}")
    *_earlier, entry = table.campaign.story.entries(1)
    voice = voice_of(table)
    line = write(voice, keeping_the_tools_dice(voice, opened(voice, entry.request), entry.events))
    assert "?" not in line
    table.play(f"fix {entry.number} {line}: up")
    *_earlier, fixed = table.campaign.story.entries(1)
    faces = [
        [(throw.faces, throw.again) for event in each.events for throw in event.throws]
        for each in (entry, fixed)
    ]
    assert faces[0] == faces[1] != []


@pytest.mark.parametrize(
    "line",
    [
        "roll Scouts Ana phy vs 2",
        "roll Cy all phy vs 2",
        "roll Wolf Ana phy vs 2",
        'roll Ana phy vs "Ardus" favour none',
        "attack Ana with none vs Bo",
        "attack Cy phy vs Bo with none",
        "attack Ana vs Bo with rope dilemme Bo lose axe",
        'roll Ana phy vs 2 dilemme "hit 1"',
        'roll Ana phy vs 2 dilemme wound light «a "cut"»',
        "ask attack Wolf vs Ana dilemme hit 1: fangs",
        "fight Rats Cy all Wolf: 3 more come",
        "dice 4d6kh3-1d4+2 = total 9",
    ],
)
def test_a_line_opens_as_a_draft_that_writes_it_again(table, line):
    check_both_ways(read(line, table.campaign.state), table.campaign.state)


def test_a_remembered_weapon_that_is_lost_is_still_missed(table):
    table.play("lose Ana spear")
    request = read("attack Ana vs Bo", table.campaign.state)
    assert request.missing
    check_both_ways(request, table.campaign.state)


@pytest.mark.parametrize("command", ["roll", "attack", "save", "ask"])
def test_armed_rolls_that_are_tapped_at_random_are_read_back(table, command):
    voice, chance, count = voice_of(table), random.Random(0), 0
    for _try in range(usually(80, otherwise=120)):
        line = write(voice, tapped_at_random(voice, Draft(command), chance, TEXTS))
        try:
            request = read(line, voice.state)
        except Refusal:
            continue
        if isinstance(request, Request):
            check_both_ways(request, voice.state)
            count += 1
    assert count >= 20
