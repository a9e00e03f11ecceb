"""Law 12: whatever a reply changes is a line that the GM could have typed, shown and stored."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.laws.lines import GAMES, filled, played, templates
from tracker.door.answers import Done, Question
from tracker.door.dialogue import Dialogue
from tracker.door.door import Door

MOST_REPLIES = 10
REPLIES = ("", "", "2", "1", "3h", "22h", "Zed", "5 1 1", "yes")


def loaded_dice(sides):
    return min(sides, 5)


def cut_short(chance, game):
    words = filled(chance.choice(templates(game)), chance, game).split()
    return " ".join(words[: chance.randint(1, len(words))])


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=max(3, settings.default.max_examples // 5))
@given(seed=st.integers(0, 2**32))
def test_12_the_lines_that_replies_make_give_the_same_campaign_when_typed(game, seed):
    chance, made_of_replies = random.Random(seed), 0
    with played(game) as asked, played(game) as typed:
        dialogue = Dialogue(Door(asked.campaign, loaded_dice, asks=True))
        typed.door = Door(typed.campaign, loaded_dice)
        for _ in range(60):
            last = asked.campaign.last.id
            answer, shown = dialogue.answer(line := cut_short(chance, game)), [f"> {line}"]
            for _ in range(MOST_REPLIES):
                if isinstance(answer, Question):
                    answer = dialogue.reply(
                        answer, chance.choice(answer.expected.choices + REPLIES)
                    )
                    shown += [getattr(each, "plain", "") for each in getattr(answer, "shown", ())]
                    made_of_replies += isinstance(answer, Done) and bool(answer.line)
            stored = [each.line for each in asked.campaign.lines_after(last)]
            for whole in (each[2:] for each in shown if each.startswith("> ")):
                typed.attempt(whole)
            assert [each.line for each in typed.campaign.lines_after(last)] == stored, shown
            assert typed.status == asked.status, shown
    assert made_of_replies
