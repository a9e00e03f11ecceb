"""The commands `roll` and `endure`, and the reading that all commands that roll have in common.

`ask` is how the GM asks players for a roll on their phones. A caption is the text after a line's
colon, which says what the roll is for.

In a `@command`, `names` are its English and French words, `after_a_name` gives the forms that may
follow a name, and `tried` lists words that only get a hint.

`roster.exact` holds the whole names of characters and groups.
"""

from typing import get_args

import attrs

from events.asks import Terms
from events.rolls import RollKind
from replay.state import State
from tracker.engine.request import Request
from tracker.features.dice.faces import thrown
from tracker.features.dice.notation import notation_of
from tracker.features.game import game_of, has_dice
from tracker.features.rolls.contest import read_roll
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.together import RollTogether
from tracker.i18n import N_, _
from tracker.language.dispatch import read_command
from tracker.language.reader import Reader
from tracker.language.registry import Command, command
from tracker.refusal import Refusal

# The commands that roll. Each name maps to itself, so that looking it up gives a `RollKind`.
KIND_OF: dict[str, RollKind] = {kind: kind for kind in get_args(RollKind)}


def is_a_kind_of_roll(state: State, command: Command) -> bool:
    """Whether that command may follow `ask` or `odds` in this campaign.

    `attack` may follow them only in a game whose rules say what damage an attack deals.
    """
    return game_of(state).has_attacks if command.name == "attack" else command.available(state)


def kind_of_roll(reader: Reader) -> Command:
    """Read which roll a line is about, as `attack` in `odds attack …`. By default it is `roll`."""
    named = reader.command_ahead
    if named and named.name in KIND_OF and reader.bare_word not in reader.roster.exact:
        found = read_command(reader)
        if not is_a_kind_of_roll(reader.state, found):
            raise Refusal(
                _("In {game}, an attack is an ordinary roll.", game=reader.state.ruleset.title),
                _("Leave out `{word}`.", word=found.spelled),
            )
        return found
    return reader.vocabulary.by_spelling["roll"]


def _caption_of_the_ask(state: State, request: Roll | RollTogether) -> str:
    """The caption of the `ask` that this roll answers, or "".

    If several roll, each must have been asked for this very roll, under the same caption.
    """
    rolls = [request] if isinstance(request, Roll) else request.rolls(state)
    captions = {_caption_asked_for(state, roll) for roll in rolls}
    return captions.pop() if len(captions) == 1 else ""


def _caption_asked_for(state: State, roll: Roll) -> str:
    """The caption under which the GM asked one of its sides for that roll, or ""."""
    for who in roll.about:
        asked = state.asks.get(who)
        if asked and _outline(asked.terms) == _outline(roll):
            return asked.terms.why
    return ""


def _outline(roll: Roll | Terms) -> object:
    """What must be equal for a roll to be the one that was asked for.

    It leaves out a second trait and a modifier, which may be agreed on after the asking.
    """
    return roll.kind, roll.target, {(side.who, side.base) for side in roll.approaches}


def with_dice(reader: Reader, kind: RollKind) -> Request:
    """Read a whole roll of that kind with its dice, such as `itz phy vs 2 = 5 5 1`."""
    roll = read_roll(reader, kind)
    read_side = notation_of(reader.state).read  # this game's way to read one side's faces
    roll = attrs.evolve(roll, caption=_caption_of_the_ask(reader.state, roll))
    if isinstance(roll, Roll):
        return thrown(reader, roll, read_side, sides=len(roll.approaches))
    throwers = [reader.voice.name(approach.who) for approach in roll.approaches]
    return thrown(reader, roll, read_side, sides=len(throwers), throwers=throwers)


@command(
    names="roll jet",
    section="dice",
    summary=N_(
        "Roll. A target is a number, a difficulty or another side. With no `=`, the tool rolls."
    ),
    after_a_name="roll rolls jet",
    where=has_dice,
    tried="test check teste lance lancer attack attaque save sauvegarde dilemma dilemme",
    ends_with="dice",
)
def roll(reader: Reader) -> Request:
    return with_dice(reader, "roll")


@command(
    names="endure encaisse",
    section="harm",
    summary=N_("The test owed from the second serious wound on. Failure means dying."),
    example=N_("endure itz"),
    after_a_name="endure endures encaisse",
    where=lambda state: game_of(state).has_tests,
    ends_with="dice",
    label=N_("Serious-wound test"),
)
def endure(reader: Reader) -> Request:
    return with_dice(reader, "endure")
