"""Whatever is typed is accepted or refused. It is never a traceback."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.laws.lines import GAMES, line, play, played
from tests.support import FORMATS
from tracker.games.rulesets import blank_campaign
from tracker.language.parse import completions
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal

pytestmark = pytest.mark.parametrize("game", GAMES)

VOCABULARY = vocabulary_of(blank_campaign("s33").ruleset)
PIECES = st.sampled_from([
    *sorted(VOCABULARY.by_spelling),
    *sorted(word for words in VOCABULARY.keywords.values() for word in words),
    "Ana", "Bo", "Wolf", "Rats", "phy", "corps", "lance", "agilite", "rations", "0", "1", "-1",
    "+3", "7", "100", "101", "9" * 30, "9" * 5000, "x0", "x3", "1d6", "0d0", "1d", "0h", "25:00",
    "3h", "=",
    "/", "?", ">", "6>", "(1+2)", "()", "+", "-", ",", '"', '""', '"a b"', "«", "»", "{0}", "%s",
    "[/x]", "\x1b[2J", "\0", "٣", "²", "é", "\u0301", "'", "\\", "#", "#1", "1-3",
])  # fmt: skip


@st.composite
def near_valid(draw, game):
    words = draw(st.sampled_from(["", "", "", "fix 7 ", "odds ", "force ", "secret "])).split()
    words += draw(line(game, tool_rolls=True)).split()
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = draw(st.lists(PIECES, max_size=2))
    return draw(st.sampled_from([" ", " ", " ", " ", "\xa0", ", ", ""])).join(words)


def any_line(game):
    jumble = st.tuples(
        st.sampled_from(sorted(VOCABULARY.by_spelling)), st.lists(PIECES, max_size=4)
    )
    return st.one_of(
        near_valid(game), near_valid(game), jumble.map(lambda t: " ".join([t[0], *t[1]])), st.text()
    )


@settings(max_examples=settings.default.max_examples * 2)
@given(data=st.data(), lang=st.sampled_from(["en", "fr"]))
def test_any_line_is_answered_or_refused(game, data, lang):
    with (
        played(game, [*data.draw(play(game)), f"rule lang {lang}"]) as table,
        table.campaign.writing(),
    ):
        for typed in data.draw(st.lists(any_line(game), min_size=25, max_size=40)):
            completions(typed, table.campaign.state)
            before = table.campaign.last
            try:
                said = table.play(typed)
            except Refusal as refusal:
                said = refusal.message + refusal.hint
                assert refusal.message and refusal.hint
                assert table.campaign.last == before
            assert "\x1b" not in said and "\0" not in said
        for look in ("status", "log", "previously", "forecast"):
            assert table.play(look)
        assert all(table.recap(form, full=True, gm=gm) for form in FORMATS for gm in (False, True))
