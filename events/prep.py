"""Events for lines that the GM writes ahead. They are kept under a name, the cue, to play later."""

from attrs import frozen

from events.base import Event, stored


@stored("line_prepared")
@frozen
class LinePrepared(Event):
    cue: str
    line: str
    count: int  # of lines that the cue now has


@stored("cue_forgotten")
@frozen
class CueForgotten(Event):
    cue: str


@stored("step_replaced")
@frozen
class StepReplaced(Event):
    """A step is one of a cue's lines, counted from 1."""

    cue: str
    step: int
    line: str


@stored("step_moved")
@frozen
class StepMoved(Event):
    cue: str
    step: int
    to: int  # its number from now on


@stored("step_removed")
@frozen
class StepRemoved(Event):
    """The cue has other steps left."""

    cue: str
    step: int


@stored("cue_renamed")
@frozen
class CueRenamed(Event):
    cue: str
    name: str
