"""The kind of field that tells a command's forms apart, where each form has a button of its own.

A kind says how a field is read, written and drawn. A card is the screen's form for a command.
"""

from typing import ClassVar

from attrs import frozen

from tracker.language.drafts.kinds import Choice, Control


@frozen
class UndrawnChoice(Choice):
    """A choice that no card draws: a GM who tapped Add is not asked whether to add or to remove."""

    control: ClassVar[Control] = "none"
