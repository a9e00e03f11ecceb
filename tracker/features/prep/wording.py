"""Prepared lines, in words. A cue is the lines that are kept under one name.

An `@answers` function words an event for the GM, just after the line that caused it.

For the GM's screen, `for_taps` gives a line other words.
"""

from events.prep import CueForgotten, LinePrepared
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.prep.describing import in_words
from tracker.features.prep.rules import AgainstPrep
from tracker.features.prep.steps import step_by_itself
from tracker.i18n import N_, _, ngettext
from tracker.views.facts import told_with_others
from tracker.views.lines import Line
from tracker.views.wording import answers
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(LinePrepared, CueForgotten)

# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstPrep.CUE_IS_FULL: (N_("A cue holds at most {n} lines."), N_("Start another one.")),
        AgainstPrep.CLOSE_TO_A_CUE: (N_("There is no “{text}” yet."), N_("Did you mean {known}?")),
    }
)


@answers
def line_prepared(voice: Voice, event: LinePrepared) -> Line:
    line = Line(words.labelled(_("{cue}, line {n}", cue=event.cue, n=event.count), event.line))
    added = _("Added to the cue “{cue}”", cue=event.cue)
    step = in_words(step_by_itself(voice.state, event.line))
    gist = words.annotated(step.action, step.headline) if step.headline else step.action
    return line.for_taps(words.labelled(added, gist) if gist else added)


@answers
def cue_forgotten(voice: Voice, event: CueForgotten) -> Line:
    return Line(_("“{cue}” is forgotten.", cue=event.cue))


def show_preps(campaign: Campaign, cue: str | None) -> list[str]:
    """List that cue's lines or, with no cue, every cue and how many lines it has."""
    preps = campaign.state.preps
    if cue:
        return [f"{n:>3}  {line}" for n, line in enumerate(preps[cue], start=1)]
    counts = (
        words.annotated(cue, ngettext("{n} line", "{n} lines", len(lines)))
        for cue, lines in preps.items()
    )
    return list(counts) or [_("Nothing is prepared.")]
