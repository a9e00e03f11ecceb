"""A search finds what the log shows, and not only what was typed."""

import re
import sqlite3
from contextlib import closing

import pytest

from events.rolls import Rolled
from events.survival import GaugeMoved
from tests.laws.trials import ANY_GAME, law
from tests.support import veillee
from tracker.engine.campaign import upkeep
from tracker.features.looking import search, shown
from tracker.text import search_words
from tracker.views.answer import answer
from tracker.voice import voiced


def numbers(table, wanted):
    return [int(each) for each in re.findall("^#([0-9]+)", table.play(f"log {wanted}"), re.M)]


def is_excepted(word, entry, campaign):
    """The three exceptions that the manual gives."""
    has_a_roll = any(isinstance(event, Rolled) for event in entry.events)
    hungry = {event.who for event in entry.events if isinstance(event, GaugeMoved)}
    names = " ".join(campaign.name_of(who) for who in hungry)
    return (
        word.isdecimal()
        or word in search_words(names)
        or (has_a_roll and word.startswith(("succes", "reussi", "fail", "echec")))
    )


@law(games=ANY_GAME, seeds=2, at_least={"words": 60})
def test_each_word_that_an_entry_shows_finds_it(trial):
    lines = [*trial.play(), f"lang {trial.chance.choice(('en', 'fr'))}"]
    with trial.played(lines) as table, voiced(table.campaign.state):
        campaign = table.campaign
        upkeep.rebuild(campaign)
        showing = {}
        for depth in range(1, campaign.story.length + 1):
            entry = campaign.story.entry_at(depth)
            said = " ".join(line.plain for line in answer(campaign, entry).lines)
            for word in search_words(said):
                if not is_excepted(word, entry, campaign):
                    showing.setdefault(word, set()).add(entry.number)
        for word, entries in showing.items():
            assert entries <= {line.entry.number for line in search.entries(campaign, word)}, word
    trial.count("words", len(showing))


@pytest.fixture
def long_ago(table, tmp_path, monkeypatch):
    """Entries 4 to 11 are indexed, and too old to be worded for a search."""
    monkeypatch.setattr(shown, "LATEST", 2)
    weather = tmp_path / "Weather.csv"
    weather.write_text("d2,Weather\n1,Grêle épaisse\n2,Sandstorm\n", encoding="utf-8")
    table.play(f'import "{weather}"', "draw weather = 1", "place Ford", "stock water 30")
    table.play("leave water 5", "remind 1h: The ferryman leaves", "wait 9h")
    table.play("source water", "note one", "note two")
    upkeep.rebuild(table.campaign)
    return table


@pytest.mark.parametrize(
    ("wanted", "found"),
    [("grele", [4]), ("ÉPAIS", [4]), ("tirage grêle", [4]), ("sandstorm", []), ("cache", [7]),
     ("ferryman", [8, 9]), ("reminder ferryman", [9]), ("rappel ferry", [8, 9]), ("source", [10]),
     ("faim", [9])],
)  # fmt: skip
def test_an_old_entry_is_found_by_what_came_of_it(long_ago, wanted, found):
    assert numbers(long_ago, wanted) == found


def test_an_index_of_an_earlier_release_is_made_again(long_ago):
    with closing(sqlite3.connect(long_ago.path)) as db, db:
        db.execute("UPDATE search_reach SET version = 3")
        db.execute("INSERT INTO search(search) VALUES ('delete-all')")
    assert "#4" in veillee("log", long_ago.path, "grele").stdout


def test_what_is_shown_follows_the_language_and_a_correction(table):
    table.play("hit itz 2", "wait 1h")
    assert numbers(table, "later") == [4]
    table.play("lang fr")
    assert (numbers(table, "later"), numbers(table, "plus tard")) == ([], [4])
    assert numbers(table, "heure") == [4]  # as the screen words it
    assert numbers(table, "hors") == []
    table.play("fix 3 hit itz 40")
    assert 3 in numbers(table, "hors")


def test_a_failed_roll_is_no_success_and_hunger_is_about_nobody(table):
    table.play("roll itz phy vs 3 = 5 5 1", "wait 9h")
    assert numbers(table, "success") == []
    assert numbers(table, "itzili") == [1, 3]
