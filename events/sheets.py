"""What the GM writes on a sheet."""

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
    trait: str
    before: int | None
    after: int | None
