"""The fields that hold the faces of real dice, in the form of any command that throws some.

Each side of a roll has one field. In some games the first die, the Dé du Sort, is thrown again for
as long as it shows a 6, which is typed `6>6>2 5 1`. Each further throw has a field of its own. A
`Kind` reads a field's value from a typed line, and writes it back. A pool is one side's dice: its
`sizing` modifiers decide how many, and its `bonuses` are added to the result. A draft is a line in
the making, and `WANTED` marks a field of it that is still to be asked for.

A `Reader` is a cursor on the line: `takes` moves past a match. An "offered" field is asked for but
may be skipped. A field's `lead` is what the line has before it.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from events.base import Event
from events.dice import Modifier
from events.rolls import Pool, Rolled
from tracker import words
from tracker.features.dice.faces import BY_THE_TOOL, FACE, TOOL, ReadSide
from tracker.features.dice.notation import Notation, notation_of
from tracker.features.dice.rules import notation as dice_notation
from tracker.features.game import Faces
from tracker.i18n import _, ngettext
from tracker.language.drafts.draft import WANTED, Draft, Value
from tracker.language.drafts.fields import Field
from tracker.language.drafts.kinds import DiceCaption, Kind
from tracker.language.reader import Reader
from tracker.language.registry import profile_of
from tracker.voice import Voice

_OF_THE_SHEET = ("trait", "skill")  # the kinds of modifier that come from a character's sheet
_NOT_ADDED = ("minimum", "d4")  # those that would puzzle a reader as terms of a sum


def _as_a_note(term: Modifier) -> str:
    """Say in words what one of the `_NOT_ADDED` modifiers does to a pool."""
    if term.kind == "minimum":
        return _("never fewer than one die")
    note = ngettext(
        "a serious wound makes {n} die a d4", "serious wounds make {n} dice d4s", term.value
    )
    return words.marked(note, term.secret)


@frozen
class SideFaces(Kind):
    """One side's faces, as one text: `5 5 1`. It may also be a result, or `?` for the tool."""

    dice: tuple[int, ...]  # the sides of each die to throw; empty while that is not known
    takes: ReadSide  # reads them from a line
    notation: Notation
    again: tuple[str, ...] = ()  # the first die's further throws, which have fields of their own
    pool: Pool | None = None  # who throws those dice and why; None outside the game's own rolls
    control = "faces"

    @property
    def dice_to_throw(self) -> tuple[int, ...]:
        return self.dice

    def throwing(self, voice: Voice) -> DiceCaption:
        """Say which dice are thrown and why: first the traits, then every other modifier."""
        if self.pool is None:
            return DiceCaption(dice=dice_notation(self.dice))
        traits = [term for term in self.pool.sizing if term.kind in _OF_THE_SHEET]
        others = [term for term in self.pool.sizing if term.kind not in _OF_THE_SHEET]
        added = [term for term in others if term.kind not in _NOT_ADDED]
        notes = [_as_a_note(term) for term in others if term.kind in _NOT_ADDED]
        others_text = words.annotated(voice.modifiers([*added, *self.pool.bonuses]), *notes).strip()
        return DiceCaption(
            dice=self.notation.dice(self.pool),
            traits=voice.modifiers(traits).removeprefix("+ "),
            others=others_text if traits else others_text.removeprefix("+ "),
            goes_again_on=self.notation.goes_again_on,
        )

    def placeholder(self, voice: Voice) -> str:
        return _("DICE")

    def read(self, reader: Reader) -> Value:
        if reader.takes(TOOL):
            return (BY_THE_TOOL,)
        return (self.notation.typed(self.takes(reader)),)

    def write(self, voice: Voice, value: Value) -> str:
        first, *others = " ".join(value).split()
        first_die = ">".join([first, *self.again])
        return " ".join([first_die, *others])


@frozen
class FurtherThrow(Kind):
    """The face of a die that is thrown again. Its side's field writes it, as in `6>5 2 1`."""

    dice: tuple[int, ...]
    control = "faces"

    @property
    def dice_to_throw(self) -> tuple[int, ...]:
        return self.dice

    def throwing(self, voice: Voice) -> DiceCaption:
        return DiceCaption(dice="", goes_again_on=self.dice[0], is_thrown_again=True)

    def read(self, reader: Reader) -> Value:
        if face := reader.takes(FACE):
            return (face[0],)
        raise reader.wanted(_("a face"))

    def write(self, voice: Voice, value: Value) -> str:
        return ""


def faces_field(side: int) -> str:
    """The name of that side's field: `faces`, then `faces2` and so on."""
    return f"faces{side + 1}" if side else "faces"


def _further_field(side: int, throw: int) -> str:
    """The name of the field for one of a side's further throws, such as `faces_again1`."""
    return f"{faces_field(side)}_again{throw + 1}"


def face_fields(voice: Voice, draft: Draft, pools: Sequence[Pool | None]) -> Iterator[Field]:
    """A field for each side, in the game's own notation. A pool that is not known yet is None."""
    notation = notation_of(voice.state)
    has_faces = any(draft.every(faces_field(side)) for side in range(len(pools)))
    for side, pool in enumerate(pools):
        name = faces_field(side)
        label = _("Which faces?")
        note = ""
        further = list(_further_throws(voice, draft, side, pool))
        again = tuple(face for field in further for face in draft.every(field.name))
        if pool:
            thrower = voice.name(pool.who)
            dice = notation.dice(pool)
            label = _("{name} throws {dice}. Which faces?", name=thrower, dice=dice)
            note = f"{notation.pool(voice, pool)}. {_order_of_the_dice(voice)}".rstrip(". ")
        # Once any side has faces, a side with none is written `?`, for Veillée to roll:
        # `= 5 5 1 / ?`. A side that is still to be asked for is left empty.
        is_the_tools = has_faces and draft.values.get(name) != WANTED
        yield Field(
            name,
            label,
            SideFaces(pool.dice if pool else (), notation.read, notation, again, pool),
            need="offered",
            lead="/" if side else "=",
            note=note,
            if_empty=BY_THE_TOOL if is_the_tools else "",
            skipping=_("Roll for me"),
            is_drawn=pool is not None,
            side=_thrower(voice, pool),
        )
        yield from further


def _thrower(voice: Voice, pool: Pool | None) -> str:
    """The name of the character who throws that pool, if it is known."""
    character = voice.state.characters.get(pool.who) if pool else None
    return character.name if character else ""


def _order_of_the_dice(voice: Voice) -> str:
    """The game's help on the order in which to give the faces, if it has any."""
    told = profile_of(voice.state).pad_help
    return _(told) if told else ""


def _further_throws(voice: Voice, draft: Draft, side: int, pool: Pool | None) -> Iterator[Field]:
    """A field for each further throw of that side's first die, until one does not go again."""
    again_on = notation_of(voice.state).goes_again_on
    first, _space, others = draft.one(faces_field(side)).partition(" ")
    is_a_result = others[:1].isalpha()  # the 6 of `6 successes` is a total, and not a face
    if again_on is None or is_a_result:
        return
    label = _("A 6 on the Dé du Sort: throw it again. Which face?")
    if pool:
        label = words.labelled(voice.name(pool.who), label)
    latest = first.split(">")[-1]  # the 2 of `6>6>2`
    throw = 0
    while latest == str(again_on):
        name = _further_field(side, throw)
        face = FurtherThrow((again_on,))
        yield Field(
            name,
            label,
            face,
            need="offered",
            skipping=_("It is not thrown again"),
            side=_thrower(voice, pool),
        )
        latest = draft.one(name)
        throw += 1


def face_values(notation: Notation, dice: Sequence[Faces | None]) -> dict[str, Value]:
    """The values of the fields of faces, by name, for a request's dice. None stands for a `?`."""
    values: dict[str, Value] = {}
    for side, faces in enumerate(dice):
        if faces is None:
            values[faces_field(side)] = (BY_THE_TOOL,)
            continue
        values[faces_field(side)] = (notation.typed(evolve(faces, again=())),)
        for throw, face in enumerate(faces.again):
            values[_further_field(side, throw)] = (str(face),)
    return values


def keeping_the_tools_dice(voice: Voice, draft: Draft, played: Sequence[Event]) -> Draft:
    """That draft of a past entry with no `?` in it, since in a `fix` a `?` would roll again.

    If the tool threw all the dice, the fields are emptied: a line with no faces keeps those that
    were played. Otherwise each `?` gives way to the faces that the tool threw.
    """
    by_the_tool = [name for name, value in draft.values.items() if _is_the_tools(name, value)]
    if not by_the_tool:
        return draft
    sides = [side for event in played if isinstance(event, Rolled) for side in event.sides]
    # An Effort rerolls only one side, so a `?` there stands for all of its dice.
    tool_threw_them_all = draft.command == "effort" or len(by_the_tool) >= len(sides)
    if tool_threw_them_all:
        return evolve(draft, values=draft.values | dict.fromkeys(by_the_tool, ()))
    dice = []
    for side in sides:
        throw = side.throw
        dice.append(Faces(throw.faces, throw.again, result=None if throw.faces else throw.result))
    return evolve(draft, values=draft.values | face_values(notation_of(voice.state), dice))


def _is_the_tools(name: str, value: Value) -> bool:
    """Whether that field is one of faces, and holds a `?`."""
    return name.startswith(faces_field(0)) and value == (BY_THE_TOOL,)
