"""Showing a fight's round, its order, and whose turn it is.

A turn is one character's or a whole group's, and `fight.place` is the index of the one being
played. `turn_name` also serves the feature's answers.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. `on_screen` is
its area on the GM's screen ("" if it has a view of its own). A correction mentions an `is_minor`
panel only if nothing else changed. An item's `text` is what a correction compares, `brief` is its
short form, and `detail` is its full line. An `Act` is a button, which holds a command with some
fields filled in (a `Draft`).
"""

from collections.abc import Iterator

from events.fight import Turn
from tracker import words
from tracker.features.fight.turns import acts, can_act, members, name_of
from tracker.i18n import _
from tracker.language.drafts.draft import Act, Draft
from tracker.views import cards
from tracker.views.lines import HEADING
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json="keys")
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


@panel(json=None)
def order(voice: Voice) -> Iterator[Item]:
    """The whole order as one text, so that a correction can say how it changed."""
    every_turn = voice.state.fight.order if voice.state.fight else ()
    text = ", ".join(turn_name(voice, turn) for turn in every_turn)
    yield Item("order", label=_("Order"), text=text)


def _round(voice: Voice) -> str:
    """The title of the `turns` panel, such as "Round 2"."""
    return _("Round {n}", n=voice.state.fight.round) if voice.state.fight else ""


@panel(
    json=None, place="row", title=_round, tone=HEADING, joined_by=" → ", is_minor=True, on_screen=""
)
def turns(voice: Voice) -> Iterator[Item]:
    """The turns to come, from the present one, less those that would be skipped."""
    under_way = voice.state.fight
    if not under_way or not under_way.order:
        return
    # Rotate the order, so that it begins with the present turn.
    playing, *later = under_way.order[under_way.place :] + under_way.order[: under_way.place]
    to_come = [turn for turn in later if can_act(voice.state, turn)]
    for turn in (playing, *to_come):
        yield Item(turn.key, brief=turn_name(voice, turn), detail=_hit_points_left(voice, turn))


def _hit_points_left(voice: Voice, turn: Turn) -> str:
    """Word the hit points of each NPC who can act in that turn. They are their first meter."""
    readings = []
    for member in members(voice.state, turn):
        if member.player or not acts(member):
            continue
        if meters := cards.meters(voice, member):
            readings.append(meters[0].reading)
    return " ".join(readings)


def turn_text(voice: Voice) -> str:
    """The round and whose turn it is: "Round 2: Itzili". Empty if there is no fight."""
    fight = voice.state.fight
    if not fight:
        return ""
    round_ = _("Round {n}", n=fight.round)
    if not fight.order:  # the players' state has none
        return round_
    return words.labelled(round_, turn_name(voice, fight.order[fight.place]))


def turn_name(voice: Voice, turn: Turn) -> str:
    """A turn's name for the GM.

    If all who act in it are hidden from the players, it is marked as secret, so that the GM does
    not say it aloud.
    """
    present = members(voice.state, turn)
    name = voice.name(turn.who) if turn.who and present else turn.name
    # The fallen are left aside, unless all have fallen.
    acting = [character for character in present if acts(character)] or present
    are_all_hidden = bool(acting) and all(character.secret for character in acting)
    return words.marked(name, are_all_hidden)
