"""A fight, in words."""

from collections.abc import Iterator

from attrs import frozen

from events.fight import FightEnded, FightJoined, FightOrdered, LineupChanged, Turn, TurnBegan
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.fight.grammar import ShowOrder
from tracker.features.fight.rules import Against, acts, can_act, members
from tracker.i18n import N_, NN_, _, ngettext
from tracker.views.answer import lines_for
from tracker.views.crowds import Crowd
from tracker.views.facts import Befell, Fact, Salience, tells, told_with_others
from tracker.views.listing import Listing
from tracker.views.screen import HEADING, Line
from tracker.views.wording import (
    NOTHING,
    Json,
    Value,
    Values,
    answered_with_others,
    answers,
    gists,
    if_any,
    in_status,
    looks,
    story_json,
    story_values,
)
from tracker.voice import Voice

answered_with_others(FightJoined, LineupChanged)
told_with_others(FightOrdered, LineupChanged, TurnBegan)

objections({
    Against.NO_FIGHT: (N_("There is no fight."), N_("`fight` and some names starts one.")),
    Against.NOBODY_STANDS: (N_("Nobody in this fight can act."), N_("`fight end` ends it.")),
})  # fmt: skip


def _name(state: State, turn: Turn) -> str:
    return state.characters[turn.who].name if turn.who in state.characters else turn.name


def _called(voice: Voice, turn: Turn) -> str:
    """For the GM, who must not call a hidden NPC's turn aloud."""
    present = members(voice.state, turn)
    name = voice.name(turn.who) if turn.who and present else turn.name
    up = [character for character in present if acts(character)] or present
    return words.marked(name, bool(up) and all(character.secret for character in up))


def turn_text(voice: Voice) -> str:
    """Round 2: Itzili"""
    if not (fight := voice.state.fight):
        return ""
    round_ = _("Round {n}", n=fight.round)
    return (
        words.labelled(round_, _called(voice, fight.order[fight.place])) if fight.order else round_
    )


@answers(FightOrdered)
def fight_ordered(voice: Voice, event: FightOrdered) -> Line:
    return Line(words.labelled(_("Order"), ", ".join(_called(voice, turn) for turn in event.order)))


@answers(TurnBegan)
def turn_began(voice: Voice, event: TurnBegan) -> Line:
    return Line(words.labelled(_("Round {n}", n=event.round), _called(voice, event.turn)), HEADING)


@gists(TurnBegan)
def turn_gist(voice: Voice, event: TurnBegan) -> str:
    return lines_for(voice, event)[0].plain


@answers(FightEnded)
def fight_ended(voice: Voice, event: FightEnded) -> Line:
    return Line(words.stop(_end_text(event.rounds)))


def _end_text(rounds: int) -> str:
    return ngettext("The fight ends after {n} round", "The fight ends after {n} rounds", rounds)


@frozen
class Joined(Befell):
    def told(self, voice: Voice, crowd: Crowd) -> str:
        return crowd.does(NN_("{names} joins the fight", "{names} join the fight"))


@frozen
class FightOver(Fact):
    rounds: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return _end_text(self.rounds)


@tells(FightJoined)
def tell_joining(voice: Voice, event: FightJoined) -> Fact:
    return Joined(event.who)


@tells(FightEnded)
def tell_end(voice: Voice, event: FightEnded) -> Fact:
    """A GM who never types `next` counts no rounds, so a single one is not worth telling."""
    return FightOver(event.rounds, salience=Salience.PLAIN if event.rounds > 1 else Salience.MINOR)


@in_status(10)
def order_in_status(voice: Voice) -> Iterator[Listing]:
    """From whoever's turn it is, less those who would be skipped."""
    if fight := voice.state.fight:
        now, *later = fight.order[fight.place :] + fight.order[: fight.place]
        order = [now, *(turn for turn in later if can_act(voice.state, turn))]
        called = [_called(voice, turn) for turn in order]
        yield Listing(_("Round {n}", n=fight.round), called, HEADING, " → ".join)


@looks(ShowOrder)
def show_order(campaign: Campaign, action: ShowOrder) -> list[str]:
    return [listing.text().plain for listing in order_in_status(campaign.voice)] or [
        _("There is no fight.")
    ]


@story_values(5)
def fight_values(voice: Voice) -> Values:
    order = voice.state.fight.order if voice.state.fight else ()
    listed = ", ".join(_called(voice, turn) for turn in order) or NOTHING
    return {
        "fight": if_any(_("fight"), turn_text(voice)),
        "order": Value(_("Order"), listed, quiet=True),
    }


@story_json(35)
def fight_json(state: State) -> Json:
    if not (fight := state.fight):
        return {"fight": None}
    order = [_name(state, turn) for turn in fight.order]
    return {
        "fight": {
            "round": fight.round,
            "turn": order[fight.place] if order else None,
            "order": order,
        }
    }
