"""Law 1, for the search index: it only makes looking back quicker, and changes no answer."""

import random
import re
import shutil
from unittest import mock

import pytest

from store.search import Index
from tests.laws.trials import ANY_GAME, law
from tests.search import some_of
from tests.support import ROOT, Table
from tracker.engine.campaign import upkeep
from tracker.refusal import Refusal

IN_FORMAT_1 = sorted(ROOT.glob("tests/formats/v1*/*.db"))
FIELDS = "hunger thirst morale vigueur mental xp effort impact state wounds light conditions load"
FIELDS += " lance nage rope meat rations capacity nature cold"
WORDS = "ana bo cyril wolf were rat rat2 ghost shade fever mud wound hit roll jet blesse travel"
WORDS += " secret forced flagged undone dropped replaced annul 1 12 r d rope ford phylance +"
WORDS += " wolves rats wounds ropes death vivres secrets annulees"
SUBJECTS = "Ana Cy Wolf Ghost Trader Rat1 Ford Bridge Temple Cult Salt"


def questions(chance, names=("Ana", "Bo", "Wolf")):
    yield from (f"why {chance.choice(names)} {field} all" for field in FIELDS.split())
    yield from ("why rations all", "why water", "log")
    yield from (f"log {word}" for word in WORDS.split())
    yield from (f"log {' '.join(chance.sample(WORDS.split(), 2))}" for _ in range(15))
    yield from (f"about {name}{full}" for name in SUBJECTS.split() for full in ("", " full"))


def answers(table, asked):
    def answer(line):
        try:
            return table.play(line)
        except Refusal as refusal:
            return refusal.message

    return {line: answer(line) for line in asked}


def check(table, asked):
    """Ask with the index and without, and return how many of the answers cite an entry."""
    table.play("status")  # which makes any backup that is due
    upkeep.rebuild(table.campaign)
    assert table.campaign.cache.index.reach() == table.campaign.last.id
    indexed = answers(table, asked)
    with mock.patch.multiple(Index, reach=lambda self: 0, extend=lambda *arguments: None):
        for line, answer in answers(table, asked).items():
            assert indexed[line].splitlines() == answer.splitlines(), line
    return sum(bool(re.search("#[0-9]", answer)) for answer in indexed.values())


@law(games=ANY_GAME, seeds=5, at_least={"accepted": 25, "answers that cite an entry": 30})
def test_1_looking_back_gives_the_same_with_the_index_as_without(trial):
    lines = trial.play() + trial.with_history(after=20) + trial.play()
    with trial.played(lines) as table:
        found = check(table, list(questions(trial.chance)))
    trial.count("answers that cite an entry", found)


@pytest.mark.parametrize("stored", some_of(IN_FORMAT_1, one_in=4), ids=lambda p: p.stem)
def test_1_and_so_it_does_in_format_1(stored, tmp_path):
    with Table(shutil.copy(stored, tmp_path)) as table:
        names = [character.name for character in table.campaign.state.characters.values()]
        own = [f"{verb} {name}" for verb in ("log", "about") for name in names]
        assert check(table, [*questions(random.Random(0), names), *own]) >= 12
