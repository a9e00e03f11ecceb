"""The Effort (a reroll) and its consequence in words: objections and answers.

An `@answers` function words an event for the GM, just after the line that caused it. `voice.told`
is the entry (the line of play) being answered. For the GM's screen, `drawn_as` gives a line a drawn
form, and `for_typists` leaves a line out.
"""

from collections.abc import Iterator

import attrs

from events.effort import ConsequenceTold, EffortSpent
from events.ids import CharacterId
from events.rolls import Rolled
from tracker import words
from tracker.engine.objections import objections
from tracker.engine.registry import first
from tracker.features.effort.rules import AgainstEffort
from tracker.features.effort.telling import Followed
from tracker.features.rolls.last_roll import throw_text
from tracker.features.rolls.wording import target_text, thrown_by, verdict_text
from tracker.i18n import N_, _
from tracker.views.crowds import crowd_of
from tracker.views.lines import QUIET, Line
from tracker.views.parts import Prose
from tracker.views.wording import answers
from tracker.voice import Voice

# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstEffort.OFF: (
            N_("Efforts are off in this campaign."),
            N_("`rule effort scene` allows them."),
        ),
        AgainstEffort.NPC: (N_("{name} is an NPC, and Efforts are the players'."), ""),
        AgainstEffort.SPENT: (
            N_("{name} already made an Effort in this scene (#{entry})."),
            N_("`scene` starts a new one."),
        ),
        AgainstEffort.NO_POINTS: (
            N_("{name} has no effort point."),
            N_("`set {name} effort 1` grants one."),
        ),
        AgainstEffort.OLD_ROLL: (N_("{name} has not rolled in this scene."), ""),
        AgainstEffort.ROLL_LOST: (N_("Its Effort would lose the roll that it rerolls."), ""),
        AgainstEffort.SIDE_GONE: (
            N_("The other side of that roll has been dismissed."),
            N_("`undo` brings them back, or make a new roll."),
        ),
        AgainstEffort.NO_CONSEQUENCE: (
            N_("No consequence is owed for {name}."),
            N_("`note` records anything else."),
        ),
        AgainstEffort.SAY_WHICH: (
            N_("{name} is owed a secret consequence (#{secret}) and a public one (#{public})."),
            N_("Say which: `secret consequence …`, or `consequence {name} #{public} …`."),
        ),
        AgainstEffort.BOTH_OWED: (N_("A secret and a public consequence would both be owed."), ""),
    }
)


@answers
def effort_spent(voice: Voice, event: EffortSpent) -> Iterator[Line]:
    name = voice.name(event.who)
    if event.points_left is None:
        yield Line(_("{name} makes an Effort.", name=name))
    else:
        yield Line(_("{name} spends an effort point ({n} left).", name=name, n=event.points_left))
    yield from _the_roll_it_replaces(voice)


def _the_roll_it_replaces(voice: Voice) -> Iterator[Line]:
    """Lines that say which roll is made again, and how it went at first.

    They are needed because, if the GM's last roll was refused, the Effort rerolls an earlier one
    than the GM has in mind.
    """
    if not (voice.told and voice.recall):
        return
    reroll = first(Rolled, voice.told.events)
    if not (reroll and reroll.effort):
        return
    maker = reroll.effort  # the character who makes the Effort
    entry = voice.recall(reroll.roll)  # the earlier entry that has the first roll
    for rolled in entry.events:
        if isinstance(rolled, Rolled) and maker in rolled.about:
            rerolls = _("It rerolls #{n}, `{line}`.", n=entry.number, line=entry.text)
            yield Line(rerolls).for_typists()
            yield _how_it_went_at_first(voice, rolled, maker)


def _how_it_went_at_first(voice: Voice, rolled: Rolled, maker: CharacterId) -> Line:
    """The prompt prints every side's dice. The screen draws only those of the Effort's maker."""
    throws = " / ".join(throw_text(voice, side) for side in rolled.sides)
    verdict = verdict_text(voice, rolled)
    printed = words.labelled(target_text(rolled, throws), verdict)
    makers_side = rolled.sides[rolled.about.index(maker)]
    drawn = attrs.evolve(
        thrown_by(voice, rolled, makers_side),
        who="",
        label=_("At first"),
        outcome=verdict,
        is_replaced=True,
    )
    return Line(words.labelled(_("At first"), printed), QUIET).drawn_as(drawn)


@answers
def consequence_told(voice: Voice, event: ConsequenceTold) -> Line:
    line = Line(Followed(event.who, event.text).told(voice, crowd_of(voice, event.about)))
    return line.drawn_as(Prose(event.text, _("Consequence for {name}", name=voice.name(event.who))))
