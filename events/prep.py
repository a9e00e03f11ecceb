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
