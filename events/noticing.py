"""Alerts for the GM, where a secret bears on a public line."""

from attrs import frozen

from events.base import Event, stored


@stored("secret_bore")
@frozen
class SecretBore(Event):
    """The players believe that this character stands, and they are out, dying, dead or gone."""

    name: str
    truth: str
    takes_part: bool  # the line includes them anyway, so that nothing shows; or else it skips them
