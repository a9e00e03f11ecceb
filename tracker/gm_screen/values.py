"""A value that the GM can change where it stands, on a sheet or in the stock."""

from collections.abc import Sequence

from attrs import Factory, frozen

from tracker.gm_screen.buttons import Button
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.kinds import Option


@frozen
class EditableValue:
    """Drawn by `screen/values.html`: a tap on it opens a blank, and the usual values."""

    label: str
    reading: str  # as it is shown: "3", "9+", "8/11", or a dash if there is none
    number: int | None
    draft: Draft  # that writes it, once the new value is added to the end of `field`
    field: str
    options: Sequence[Option] = ()
    note: str = ""  # in small print, such as a level's name or the next tick
    buttons: list[Button] = Factory(list)  # beside the blank, such as Why?
    meaning: str = ""  # a sentence that says what it is, if its label does not

    @property
    def has_named_options(self) -> bool:
        """Does any option read otherwise than it is typed?"""
        return any(option.label != option.value for option in self.options)


@frozen
class Stepper:
    """A value between a − and a +. Either is greyed when it would change nothing."""

    value: EditableValue
    less: list[Button]
    more: list[Button]
    is_lowest: bool = False
    is_highest: bool = False
