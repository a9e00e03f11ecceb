"""Whatever is typed is accepted or refused. It is never a traceback."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.laws.lines import played, random_line
from tests.laws.trials import ANY_GAME, law
from tests.support import FORMATS
from tracker.games.rulesets import blank_campaign
from tracker.language.parse import completions
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal

VOCABULARY = vocabulary_of(blank_campaign("s33").ruleset)
PIECES = [
    *sorted(VOCABULARY.by_spelling),
    *sorted(word for words in VOCABULARY.keywords.values() for word in words),
    "Ana",
    "Bo",
    "Wolf",
    "Rats",
    "phy",
    "corps",
    "lance",
    "agilite",
    "rations",
    "0",
    "1",
    "-1",
    "+3",
    "7",
    "100",
    "101",
    "9" * 30,
    "9" * 5000,
    "x0",
    "x3",
    "1d6",
    "0d0",
    "1d",
    "0h",
    "25:00",
    "3h",
    "=",
    "/",
    "?",
    ">",
    "6>",
    "(1+2)",
    "()",
    "+",
    "-",
    ",",
    '"',
    '""',
    '"a b"',
    "«",
    "»",
    "{0}",
    "%s",
    "[/x]",
    "\x1b[2J",
    "\0",
    "٣",
    "²",
    "é",
    "\u0301",
    "'",
    "\\",
    "#",
    "#1",
    "1-3",
]


def pieces(chance, most):
    return chance.choices(PIECES, k=chance.randint(0, most))


def near_valid(chance, game):
    """A line of play, with up to two of its parts replaced."""
    words = chance.choice(["", "", "", "fix 7 ", "odds ", "force ", "secret "]).split()
    words += random_line(chance, game).split()
    for _ in range(chance.randint(0, 2)):
        at = chance.randint(0, len(words))
        words[at : at + chance.randint(0, 2)] = pieces(chance, 2)
    return chance.choice([" ", " ", " ", " ", "\xa0", ", ", ""]).join(words)


def jumble(chance):
    """A command, followed by any words."""
    return " ".join([chance.choice(sorted(VOCABULARY.by_spelling)), *pieces(chance, 4)])


def is_accepted(table, typed):
    """Type the line, and check that it is either answered or properly refused."""
    completions(typed, table.campaign.state)
    before, accepted = table.campaign.last, True
    try:
        said = table.play(typed)
    except Refusal as refusal:
        said, accepted = refusal.message + refusal.hint, False
        assert refusal.message and refusal.hint
        assert table.campaign.last == before
    assert "\x1b" not in said and "\0" not in said
    return accepted


@law(seeds=50, at_least={"accepted": 10, "answered": 2, "refused": 12})
def test_any_line_is_answered_or_refused(trial):
    chance = trial.chance
    lines = [*trial.play(), f"rule lang {chance.choice(['en', 'fr'])}"]
    with trial.played(lines) as table, table.campaign.writing():
        for _ in range(32):
            typed = near_valid(chance, trial.game) if chance.random() < 2 / 3 else jumble(chance)
            trial.count("answered" if is_accepted(table, typed) else "refused")
        for look in ("status", "log", "previously", "forecast"):
            assert table.play(look)
        assert all(table.recap(form, full=True, gm=gm) for form in FORMATS for gm in (False, True))


@pytest.mark.parametrize("game", ANY_GAME)
@given(texts=st.lists(st.text(), min_size=8), lang=st.sampled_from(["en", "fr"]))
def test_any_text_is_answered_or_refused(game, texts, lang):
    with played(game, [f"rule lang {lang}"]) as table:
        for typed in texts:
            is_accepted(table, typed)
