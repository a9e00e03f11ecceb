"""The Effort and its consequence, in words."""

from collections.abc import Iterator, Sequence

from events.base import Event
from events.effort import ConsequenceTold, EffortSpent
from events.rolls import Rolled
from replay.state import Character, State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.engine.registry import first
from tracker.features.effort.rules import Against, is_available
from tracker.features.effort.telling import Followed
from tracker.features.game import game_of
from tracker.features.rolls.wording import target_text, throw_text, verdict_text
from tracker.i18n import N_, _
from tracker.views.crowds import crowd_of
from tracker.views.screen import QUIET, Line
from tracker.views.wording import (
    Json,
    Value,
    Values,
    answers,
    character_json,
    character_values,
    on_sheet,
    recalled_in_answer,
    scene_notes,
)
from tracker.voice import Voice, add_terms

add_terms(effort=N_("effort points"))
objections({
    Against.OFF: (N_("Efforts are off in this campaign."), N_("`rule effort scene` allows them.")),
    Against.NPC: (N_("{name} is an NPC, and Efforts are the players'."), ""),
    Against.SPENT: (
        N_("{name} already made an Effort in this scene (#{entry})."),
        N_("`scene` starts a new one."),
    ),
    Against.NO_POINTS: (N_("{name} has no effort point."), N_("`set {name} effort 1` grants one.")),
    Against.OLD_ROLL: (N_("{name} has not rolled in this scene."), ""),
    Against.ROLL_LOST: (N_("Its Effort would lose the roll that it rerolls."), ""),
    Against.SIDE_GONE: (
        N_("The other side of that roll has been dismissed."),
        N_("`undo` brings them back, or make a new roll."),
    ),
    Against.NO_CONSEQUENCE: (
        N_("No consequence is owed for {name}."), N_("`note` records anything else.")
    ),
    Against.SAY_WHICH: (
        N_("{name} is owed a secret consequence (#{secret}) and a public one (#{public})."),
        N_("Say which: `secret consequence …`, or `consequence {name} #{public} …`."),
    ),
    Against.BOTH_OWED: (N_("A secret and a public consequence would both be owed."), ""),
})  # fmt: skip


@answers(EffortSpent)
def effort_spent(voice: Voice, event: EffortSpent) -> Line:
    name = voice.name(event.who)
    if event.points_left is None:
        return Line(_("{name} makes an Effort.", name=name))
    return Line(_("{name} spends an effort point ({n} left).", name=name, n=event.points_left))


@recalled_in_answer(EffortSpent)
def the_roll_it_replaces(
    campaign: Campaign, voice: Voice, spent: EffortSpent, events: Sequence[Event]
) -> Iterator[Line]:
    """After a refused line, the latest roll is not the one that the GM has in mind."""
    if not (again := first(Rolled, events)):
        return
    story = campaign.story
    entry = story.entry(story.link_of(again.roll))
    for rolled in entry.events:
        if isinstance(rolled, Rolled) and again.effort in rolled.about:
            throws = " / ".join(throw_text(voice, side) for side in rolled.sides)
            result = words.labelled(target_text(rolled, throws), verdict_text(voice, rolled))
            yield Line(_("It rerolls #{n}, `{line}`.", n=entry.number, line=entry.text))
            yield Line(words.labelled(_("At first"), result), QUIET)


@answers(ConsequenceTold)
def consequence_told(voice: Voice, event: ConsequenceTold) -> Line:
    return Line(Followed(event.who, event.text).told(voice, crowd_of(voice, event.about)))


@scene_notes(10)
def efforts_in_status(voice: Voice) -> Iterator[str]:
    state = voice.state
    if made := [words.marked(voice.name(who), e.secret) for who, e in state.efforts.items()]:
        yield words.labelled(_("Effort used"), ", ".join(made))
    if points := [f"{c.name} {n}" for c in state.players if (n := c.numbers.get("effort"))]:
        yield words.labelled(words.capital(voice.term("effort")), ", ".join(points))


@on_sheet(40)
def effort_on_sheet(voice: Voice, character: Character) -> Iterator[str]:
    state = voice.state
    if character.player and not character.dead and state.is_on("effort"):
        made = state.efforts.get(character.id)
        points = words.labelled(voice.term("effort"), str(character.numbers.get("effort", 0)))
        line = _("Effort available") if is_available(state, character) else _("No Effort left")
        line = line if state.settings["effort"] == "scene" else words.annotated(line, points)
        yield words.marked(line, bool(made and made.secret))


@character_values(20)
def effort_values(voice: Voice, character: Character) -> Values:
    used = character.id in voice.state.efforts
    return {"effort_used": Value(_("Effort used"), _("yes") if used else _("no"), quiet=not used)}


@character_json(35)
def effort_json(state: State, character: Character) -> Json:
    has_them = character.player and (game_of(state).has_efforts or state.is_on("effort"))
    return {
        "effort_available": is_available(state, character) if has_them else None,
        "effort_points": character.numbers.get("effort", 0) if has_them else None,
    }
