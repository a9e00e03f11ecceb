"""Events that only alert the GM: a secret has changed a public line, and the players may notice.

A source gives a supply freely, as a well gives water. The routine is what happens by itself each
day on the road, such as a draw from a weather table.
"""

from attrs import frozen

from events.base import Event, stored


@stored("secret_bore")
@frozen
class SecretBore(Event):
    """A secret bore on a line: the players think this character is well, and they are not."""

    name: str
    truth: str  # "out", "dying", "dead" or "gone"
    takes_part: bool  # the line includes them anyway, so that nothing shows; or else it skips them


@stored("source_showed")
@frozen
class SourceShowed(Event):
    """What a line used of a supply does not fit the sources that the players believe are there."""

    supply: str
    is_free: bool  # at a source that they don't know of; or else, one that they count on is missing


@stored("draws_hidden")
@frozen
class DrawsHidden(Event):
    """A table that the routine drew in the open is now drawn in secret."""

    table: str
