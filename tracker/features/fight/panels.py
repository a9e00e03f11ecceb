"""A fight's round, its order, and whose turn it is, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
The feature's answers use some of the same phrases.
"""

from collections.abc import Iterator

from events.fight import (
    Turn,
)
from tracker import words
from tracker.features.fight.turns import acts, can_act, members, name_of
from tracker.i18n import _
from tracker.language.drafts.draft import Act, Draft
from tracker.views import cards
from tracker.views.lines import HEADING
from tracker.views.panels import Item, panel
from tracker.voice import Voice


def turn_name(voice: Voice, turn: Turn) -> str:
    """A turn's name for the GM, marked as secret if all in it are hidden: it must not be said
    aloud.
    """
    present = members(voice.state, turn)
    name = voice.name(turn.who) if turn.who and present else turn.name
    up = [character for character in present if acts(character)] or present
    return words.marked(name, bool(up) and all(character.secret for character in up))


def turn_text(voice: Voice) -> str:
    """The round and whose turn it is: "Round 2: Itzili". Empty if there is no fight."""
    fight = voice.state.fight
    if not fight:
        return ""
    round_ = _("Round {n}", n=fight.round)
    if not fight.order:  # the players' state has none
        return round_
    return words.labelled(round_, turn_name(voice, fight.order[fight.place]))


@panel("keys")
def fight(voice: Voice) -> Iterator[Item]:
    """The round, the turn and the order, with a button for the next turn or to start a fight."""
    under_way = voice.state.fight
    value = None
    if under_way:
        order = [name_of(voice.state, turn) for turn in under_way.order]
        value = {
            "round": under_way.round,
            "turn": order[under_way.place] if order else None,
            "order": order,
        }
    text = turn_text(voice)
    button = Act(Draft("next" if under_way else "fight"))
    yield Item("fight", value, label=_("fight"), text=text, brief=text, acts=(button,))


@panel(None)
def order(voice: Voice) -> Iterator[Item]:
    """The whole order as one text, so that a correction can say how it changed."""
    every_turn = voice.state.fight.order if voice.state.fight else ()
    text = ", ".join(turn_name(voice, turn) for turn in every_turn)
    yield Item("order", label=_("Order"), text=text)


def _round(voice: Voice) -> str:
    return _("Round {n}", n=voice.state.fight.round) if voice.state.fight else ""


@panel(None, "row", _round, tone=HEADING, joined_by=" → ", is_minor=True, on_screen="")
def turns(voice: Voice) -> Iterator[Item]:
    """The turns to come, from the present one, less those that would be skipped."""
    under_way = voice.state.fight
    if not under_way or not under_way.order:
        return
    playing, *later = under_way.order[under_way.place :] + under_way.order[: under_way.place]
    to_come = [turn for turn in later if can_act(voice.state, turn)]
    for turn in (playing, *to_come):
        yield Item(turn.key, brief=turn_name(voice, turn), detail=_hit_points_left(voice, turn))


def _hit_points_left(voice: Voice, turn: Turn) -> str:
    """The first meter of each NPC who is up in that turn."""
    readings = []
    for member in members(voice.state, turn):
        if member.player or not acts(member):
            continue
        if meters := cards.meters(voice, member):
            readings.append(meters[0].reading)
    return " ".join(readings)
