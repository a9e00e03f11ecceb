"""The two parts of a request to roll that a game has to understand."""

from attrs import frozen


@frozen(slots=False)
class Approach:
    """How one character goes about a roll. `base` is a characteristic, or a Midjatt' skill."""

    who: int
    base: str | None = None
    trait: str | None = None
    modifier: int = 0
    raw: bool = False


@frozen(slots=False)
class Faces:
    """Dice as read off the table: the faces, or only the result."""

    faces: tuple[int, ...] = ()
    again: tuple[int, ...] = ()
    result: int | None = None
