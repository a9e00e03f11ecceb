"""Playing several lines as one.

An `@amends` function carries out an action that changes the story, and returns its answer.
"""

from tracker.engine.campaign.campaign import Campaign
from tracker.engine.outcome import Dice
from tracker.engine.play import play
from tracker.engine.request import Request
from tracker.engine.undo import CONTINUES
from tracker.features.entry.grammar import not_a_line_of_play
from tracker.language.actions import InTurn
from tracker.language.drafts.writing import prefixed
from tracker.language.parse import parse
from tracker.views.answer import answer
from tracker.views.lines import EntryAnswer
from tracker.views.wording import amends


def play_as_one_of_several(
    campaign: Campaign, prefixes: str, line: str, dice: Dice, is_first: bool
) -> EntryAnswer:
    """Play one line of several, with those prefixes (`secret`, `force`) before it.

    It is an entry of its own, so that it can be corrected. Each after the first is marked as
    continuing, so that one `undo` takes them all back.
    """
    for prefix in reversed(prefixes.split()):
        line = prefixed(campaign.voice, prefix, line)
    request = parse(line, campaign.state, dice=dice)
    if not isinstance(request, Request):
        raise not_a_line_of_play()
    entry = play(campaign, line, request, dice, attributes=None if is_first else CONTINUES)
    return answer(campaign, entry)


@amends
def play_in_turn(campaign: Campaign, action: InTurn, typed: str, dice: Dice) -> list[EntryAnswer]:
    """Play the action's lines in order: all of them or, if one is refused, none."""
    # For this action, `line` holds only the prefixes.
    prefixes = action.line
    with campaign.tentatively():
        return [
            play_as_one_of_several(campaign, prefixes, line, dice, is_first=index == 0)
            for index, line in enumerate(action.lines)
        ]
