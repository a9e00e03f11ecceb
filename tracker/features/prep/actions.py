"""Playing a cue: the lines that the GM prepared under one name.

An `@amends` function carries out an action that changes the story, and returns its answer.
"""

from tracker.engine.campaign.campaign import Campaign
from tracker.engine.outcome import Dice
from tracker.features.entry.actions import play_as_one_of_several
from tracker.features.prep.grammar import Cue
from tracker.i18n import N_, _
from tracker.language.reader import short
from tracker.refusal import Refusal
from tracker.views.lines import EntryAnswer
from tracker.views.wording import amends


@amends
def play_cue(campaign: Campaign, action: Cue, typed: str, dice: Dice) -> list[EntryAnswer]:
    """Play all of the cue's lines or, if one is refused, none.

    Each becomes an entry of its own, so that any one can be corrected.
    """
    # For a cue, `line` holds only any `secret` or `force` that was typed before it.
    prefixes = action.line
    said = []
    try:
        with campaign.tentatively():
            lines = list(campaign.state.preps[action.cue])
            for number, line in enumerate(lines, start=1):
                is_first = number == 1
                said.append(play_as_one_of_several(campaign, prefixes, line, dice, is_first))
    except Refusal as refusal:
        where = N_("Line {n} of {cue}, `{line}`: {message} Nothing was played.")
        message = _(where, n=number, cue=action.cue, line=short(line), message=refusal.message)
        raise Refusal(message, refusal.hint, forceable=refusal.forceable) from None
    return said
