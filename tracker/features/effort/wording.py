"""The Effort (a reroll) and its consequence in words: objections, answers and a panel."""

from collections.abc import Iterator

from events.effort import ConsequenceTold, EffortSpent
from events.rolls import Rolled
from replay.state import Character
from tracker import words
from tracker.engine.objections import objections
from tracker.engine.registry import first
from tracker.features.effort.rules import AgainstEffort, is_available
from tracker.features.effort.telling import Followed
from tracker.features.game import game_of
from tracker.features.rolls.wording import target_text, throw_text, verdict_text
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.crowds import crowd_of
from tracker.views.lines import QUIET, Line
from tracker.views.panels import Item, panel
from tracker.views.wording import answers
from tracker.voice import Voice, add_terms

add_terms(effort=N_("effort points"))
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

    After a refused line, the latest roll is not the one that the GM has in mind.
    """
    if not (voice.told and voice.recall):
        return
    again = first(Rolled, voice.told.events)
    if not again:
        return
    entry = voice.recall(again.roll)
    for rolled in entry.events:
        if isinstance(rolled, Rolled) and again.effort in rolled.about:
            throws = " / ".join(throw_text(voice, side) for side in rolled.sides)
            result = words.labelled(target_text(rolled, throws), verdict_text(voice, rolled))
            yield Line(_("It rerolls #{n}, `{line}`.", n=entry.number, line=entry.text))
            yield Line(words.labelled(_("At first"), result), QUIET)


@answers
def consequence_told(voice: Voice, event: ConsequenceTold) -> Line:
    return Line(Followed(event.who, event.text).told(voice, crowd_of(voice, event.about)))


@panel("keys", "scene")
def effort(voice: Voice, character: Character) -> Iterator[Item]:
    """Whether that character has an Effort left in this scene, and their effort points."""
    state = voice.state
    points = character.numbers.get("effort", 0)
    made = state.efforts.get(character.id)
    has_efforts = character.player and (game_of(state).has_efforts or state.is_on("effort"))
    yield Item(
        "effort_available",
        value=is_available(state, character) if has_efforts else None,
        label=_("Effort used"),
        text=_("yes") if made else _("no"),
        brief=voice.name(character.id) if made else "",
        detail=_line_on_the_sheet(voice, character, points),
        secret=bool(made and made.secret),
        acts=(Act(Draft.of("effort", who=character.name)),) if character.latest else (),
    )
    yield Item(
        "effort_points",
        value=points if has_efforts else None,
        label=words.capital(voice.term("effort")),
        brief=f"{character.name} {points}" if points and character.player else "",
    )


def _line_on_the_sheet(voice: Voice, character: Character, points: int) -> str:
    """Such as "Effort available (effort points: 2)". Empty for someone who can't make one."""
    state = voice.state
    if not character.player or character.dead or not state.is_on("effort"):
        return ""
    line = _("Effort available") if is_available(state, character) else _("No Effort left")
    if state.settings["effort"] == "scene":
        return line
    return words.annotated(line, words.labelled(voice.term("effort"), str(points)))
