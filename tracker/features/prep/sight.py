"""The players never see the lines that the GM prepares. The two texts are for the manual."""

from events.prep import CueForgotten, CueRenamed, LinePrepared, StepMoved, StepRemoved, StepReplaced
from tracker.engine.secrecy.sight import never, sight

_OF_CUES = (LinePrepared, CueForgotten, StepReplaced, StepMoved, StepRemoved, CueRenamed)

sight("Cues", "Nothing: they are your preparation", never, *_OF_CUES)
