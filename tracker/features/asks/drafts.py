"""The form of `ask`, which has a player make a roll from their phone.

`@declares` gives a command's fields, for a draft: a line in the making. `@opens` turns a stored
request back into a draft.

`crowd` gives the two fields of `all except Ana`, and `called` gives their values. An `unwritten`
choice adds no word to the line, and only decides which fields follow.
"""

from collections.abc import Iterator

from attrs import evolve

from tracker.engine.request import Who
from tracker.features.asks.rules import Ask, WithdrawAsk, roll_for
from tracker.features.dice.face_fields import faces_field
from tracker.features.rolls.grammar import KIND_OF, is_a_kind_of_roll
from tracker.features.rolls.opening import roll_values, shared_values
from tracker.features.rolls.which_roll import any_roll
from tracker.i18n import _
from tracker.language import prose
from tracker.language.drafts.draft import ALL, Draft
from tracker.language.drafts.fields import (
    Field,
    called,
    caption,
    command_of,
    crowd,
    declares,
    fields,
    keyword,
    opens,
)
from tracker.language.drafts.kinds import Characters, Choice
from tracker.voice import Voice


@declares("ask")
def ask(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Whether to ask or to withdraw; then the roll and what it is for, or whose request ends."""
    labels = {"ask": _("Ask their phone to roll"), "withdraw": _("Withdraw the request")}
    ways = Choice(list(labels), labels, unwritten=list(labels), branches=True)
    yield Field("way", _("What to do"), ways, default=("ask",))
    if draft.one("way") == "withdraw":
        yield from crowd(draft, kind=Characters(lambda character: character.id in voice.state.asks))
        yield keyword("none")  # the line is `ask itz none`
        return
    yield from any_roll(voice, draft, is_asked=True)
    yield caption(_(prose.WHAT_FOR), "offered")


def as_a_request(voice: Voice, roll: Draft) -> Draft | None:
    """The draft that asks the players' phones for that roll. None if it can't be asked of them."""
    if not _may_be_asked(voice, roll):
        return None
    request = Draft("ask", roll.values | {"way": ("ask",), "kind": (roll.command,)})
    declared = {field.name for field in fields(voice, request)}
    return Draft("ask", {name: value for name, value in request.values.items() if name in declared})


def _may_be_asked(voice: Voice, roll: Draft) -> bool:
    """Is it a public roll of the players' own, in the present, and with no dice given yet?"""
    if roll.holder or roll.secret or roll.command not in KIND_OF:
        return False
    if not is_a_kind_of_roll(voice.state, command_of(roll, voice.state)):
        return False
    if any(roll.every(name) for name in roll.values if name.startswith(faces_field(0))):
        return False
    players = {player.name for player in voice.state.players} | {ALL}
    rollers = roll.every("who")
    return bool(rollers) and players.issuperset(rollers) and roll.one("target") not in players


@opens
def open_ask(voice: Voice, request: Ask) -> Draft:
    # `accepts` keeps any Dilemme (one more die, for a price), so that the form shows the offer.
    rolls = [roll_for(terms, accepts=True) for terms in request.terms]
    is_for_one_by_name = len(rolls) == 1 and request.who == Who.only(request.who.ids[0])
    if is_for_one_by_name:
        # `missing` lists the usual weapons that a side no longer holds.
        values = roll_values(voice, evolve(rolls[0], missing=request.missing))
    else:
        values = shared_values(voice, request.who, rolls)
    return Draft.of("ask", way="ask", kind=rolls[0].kind, caption=rolls[0].caption, **values)


@opens
def open_withdrawal(voice: Voice, request: WithdrawAsk) -> Draft:
    return Draft.of("ask", way="withdraw", **called(voice, request.who))
