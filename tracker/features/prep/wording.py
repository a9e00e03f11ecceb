"""Prepared lines in words, and playing them."""

from events.prep import CueForgotten, LinePrepared
from replay.spelling import bare
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.engine.outcome import Dice
from tracker.engine.play import play
from tracker.engine.request import Request
from tracker.engine.undo import CONTINUES
from tracker.features.prep.grammar import Cue, ShowPreps, not_a_line_of_play
from tracker.features.prep.rules import Against
from tracker.i18n import N_, _, ngettext
from tracker.language.parse import parse
from tracker.language.reader import short
from tracker.refusal import Refusal
from tracker.views.answer import answer
from tracker.views.facts import told_with_others
from tracker.views.screen import Line
from tracker.views.wording import Value, Values, amends, answers, looks, story_values
from tracker.voice import Voice

told_with_others(LinePrepared, CueForgotten)

objections({
    Against.CUE_IS_FULL: (N_("A cue holds at most {n} lines."), N_("Start another one.")),
    Against.CLOSE_TO_A_CUE: (N_("There is no “{text}” yet."), N_("Did you mean {known}?")),
})  # fmt: skip


@answers(LinePrepared)
def line_prepared(voice: Voice, event: LinePrepared) -> Line:
    return Line(words.labelled(_("{cue}, line {n}", cue=event.cue, n=event.count), event.line))


@answers(CueForgotten)
def cue_forgotten(voice: Voice, event: CueForgotten) -> Line:
    return Line(_("“{cue}” is forgotten.", cue=event.cue))


@looks(ShowPreps)
def show_preps(campaign: Campaign, action: ShowPreps) -> list[str]:
    preps = campaign.state.preps
    if action.cue:
        return [f"{n:>3}  {line}" for n, line in enumerate(preps[action.cue], start=1)]
    counts = (
        words.annotated(cue, ngettext("{n} line", "{n} lines", len(lines)))
        for cue, lines in preps.items()
    )
    return list(counts) or [_("Nothing is prepared.")]


@amends(Cue)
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


@story_values(50)
def prep_values(voice: Voice) -> Values:
    preps = voice.state.preps.items()
    return {
        f"cue:{cue}:{n}": Value(_("{cue}, line {n}", cue=cue, n=n), line, quiet=True)
        for cue, lines in preps
        for n, line in enumerate(lines, start=1)
    }
