"""The players never see the lines that the GM prepares. The two texts are for the manual."""

from events.prep import CueForgotten, LinePrepared
from tracker.engine.secrecy.sight import never, sight

sight("Cues", "Nothing: they are your preparation", never, LinePrepared, CueForgotten)
