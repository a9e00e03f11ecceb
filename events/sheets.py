"""Events for what the GM writes directly on a character's sheet."""

from attrs import frozen

from events.base import CharacterEvent, stored


@stored("field_set")
@frozen
class FieldSet(CharacterEvent):
    """The GM wrote a gauge or one of the sheet's numbers."""

    field: str
    before: int | None
    after: int


@stored("trait_set")
@frozen
class TraitSet(CharacterEvent):
    """The GM wrote a trait's value. None means that the character does not have that trait."""

    trait: str
    before: int | None
    after: int | None
