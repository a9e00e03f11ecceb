"""The forms of `effort` (a reroll) and `consequence` (what the GM then owes the player).

`@declares` gives a command's fields, for a draft: a line in the making. `@opens` turns a stored
request back into a draft.
"""

from collections.abc import Iterator

from replay.state import Character, State
from tracker.features.dice.face_fields import face_fields, face_values
from tracker.features.dice.notation import notation_of
from tracker.features.effort.rules import Consequence, Effort, consequences_owed, own_side
from tracker.features.rolls.rules import degree_of
from tracker.features.rolls.side_fields import character_called
from tracker.i18n import N_, _
from tracker.language import terms
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import OneCharacter, Typed, Words
from tracker.voice import Voice


def _who(voice: Voice, kind: OneCharacter) -> Field:
    """The field for a character. If only one is offered, Enter takes them."""
    offered = [option.value for option in kind.options(voice)]
    only: Value = tuple(offered) if len(offered) == 1 else ()
    return Field("who", _("Who?"), kind, suggested=only)


@declares("effort")
def effort(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Who rerolls, among the players who have rolled; then the faces of their pool."""
    yield _who(voice, OneCharacter(lambda character: character.player and bool(character.latest)))
    character = character_called(voice.state, draft.one("who"))
    pool = None
    if character and character.latest:
        pool = own_side(character.latest.rolled, character.id).pool
    yield from face_fields(voice, draft, [pool])


@declares("consequence")
def consequence(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Whose consequence it is, for which Effort if that is in doubt, and what it is."""
    state = voice.state
    yield _who(voice, OneCharacter(lambda character: _may_have_a_consequence(state, character)))
    character = character_called(state, draft.one("who"))
    numbers = _efforts_owing(state, character) if character else []
    # A debt is a consequence that is still owed. Its field is left out if there is no choice.
    if not character or len(numbers) > 1 or draft.one("debt"):
        # The debts that the line could mean with no number. If there are two, the GM must say
        # which.
        meant = []
        if character:
            meant = consequences_owed(
                state, Consequence(character.id, text="", secret=draft.secret)
            )
        kind = _Numbered(shown_as=N_("#N"), takes=terms.entry_number, usual=lambda: numbers)
        yield Field(
            "debt", _("For which Effort?"), kind, need="needed" if len(meant) > 1 else "optional"
        )
    yield Field("text", _("What is the consequence?"), Words())


def _efforts_owing(state: State, character: Character) -> list[str]:
    """The numbers of their Efforts whose consequence is still owed, such as "#12"."""
    own = [debt for debt in state.debts if debt.who == character.id]
    return [f"#{debt.id}" for debt in own if debt.what == "consequence"]


def _may_have_a_consequence(state: State, character: Character) -> bool:
    """Whether a consequence is owed for them, or their latest roll's result allows one."""
    if _efforts_owing(state, character):
        return True
    latest = character.latest
    return bool(latest and degree_of(state, latest.rolled.sides[0]).invites)


class _Numbered(Typed):
    """An entry's number. Without its `#`, it would be the start of the text."""

    def write(self, voice: Voice, value: Value) -> str:
        return f"#{value[0].removeprefix('#')}"


@opens
def open_effort(voice: Voice, request: Effort) -> Draft:
    faces = face_values(notation_of(voice.state), request.dice)
    return Draft.of("effort", who=voice.state.characters[request.who].name, **faces)


@opens
def open_consequence(voice: Voice, request: Consequence) -> Draft:
    who = voice.state.characters[request.who].name
    debt = None if request.debt is None else f"#{request.debt}"
    return Draft.of("consequence", who=who, debt=debt, text=request.text)
