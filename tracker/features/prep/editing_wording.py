"""The changes that are made to a cue, in words.

A cue is the lines that the GM has prepared under one name, and a step is one of them.

An `@answers` function words an event for the GM, just after the line that caused it.
"""

from events.prep import CueRenamed, StepMoved, StepRemoved, StepReplaced
from tracker import words
from tracker.engine.objections import objections
from tracker.features.prep.editing import AgainstEditing
from tracker.i18n import N_, _
from tracker.views.facts import told_with_others
from tracker.views.lines import Line
from tracker.views.wording import answers
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(StepReplaced, StepMoved, StepRemoved, CueRenamed)

# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstEditing.NO_CUE: (N_("There is no cue “{text}”."), N_("Nothing was changed.")),
        AgainstEditing.NO_STEP: (N_("“{text}” has no step {n}."), N_("Nothing was changed.")),
        AgainstEditing.CUE_EXISTS: (
            N_("There is already a cue “{text}”."),
            N_("Choose another name."),
        ),
    }
)


@answers
def step_replaced(voice: Voice, event: StepReplaced) -> Line:
    return Line(words.labelled(event.cue, _("step {n} is changed.", n=event.step)))


@answers
def step_moved(voice: Voice, event: StepMoved) -> Line:
    return Line(
        words.labelled(event.cue, _("step {n} is now step {to}.", n=event.step, to=event.to))
    )


@answers
def step_removed(voice: Voice, event: StepRemoved) -> Line:
    return Line(words.labelled(event.cue, _("step {n} is deleted.", n=event.step)))


@answers
def cue_renamed(voice: Voice, event: CueRenamed) -> Line:
    return Line(_("The cue “{cue}” is now “{name}”.", cue=event.cue, name=event.name))
