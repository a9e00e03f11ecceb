"""Playing a cue."""

from replay.spelling import bare
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.outcome import Dice
from tracker.engine.play import play
from tracker.engine.request import Request
from tracker.engine.undo import CONTINUES
from tracker.features.prep.grammar import Cue, not_a_line_of_play
from tracker.i18n import N_, _
from tracker.language.parse import parse
from tracker.language.reader import short
from tracker.refusal import Refusal
from tracker.views.answer import answer
from tracker.views.lines import Line
from tracker.views.wording import amends


@amends
def play_cue(campaign: Campaign, action: Cue, typed: str, dice: Dice) -> list[Line]:
    """Each line becomes an entry of its own, so that any one can be corrected."""
    said = []
    try:
        with campaign.tentatively():
            for number, kept in enumerate(list(campaign.state.preps[action.cue]), start=1):
                prefixes = (
                    word for word in action.line.split() if word not in bare(kept).split()[:2]
                )
                line = " ".join([*prefixes, kept])
                request = parse(line, campaign.state, dice=dice)
                if not isinstance(request, Request):
                    raise not_a_line_of_play()
                entry = play(campaign, line, request, dice, None, CONTINUES if number > 1 else None)
                said += answer(campaign, entry)
    except Refusal as refusal:
        where = N_("Line {n} of {cue}, `{line}`: {message} Nothing was played.")
        message = _(where, n=number, cue=action.cue, line=short(kept), message=refusal.message)
        raise Refusal(message, refusal.hint, forceable=refusal.forceable) from None
    return said
