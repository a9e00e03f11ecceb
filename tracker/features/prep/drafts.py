"""The fields of `prep` and `cue`. A cue is the lines that the GM prepared under one name.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it.
"""

from collections.abc import Iterator

from tracker.features.prep.rules import Prepare
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares, keyword, opens
from tracker.language.drafts.kinds import AnotherLine, Choice, Known, Name
from tracker.voice import Voice


@declares("prep")
def prep(voice: Voice, draft: Draft) -> Iterator[Field]:
    """First whether to add a line or to forget a cue, and then the fields for that."""
    labels = {"add": _("Add a line"), "forget": _("Forget it")}
    ways = Choice(list(labels), labels, unwritten=list(labels), branches=True)
    yield Field("way", _("What to do"), ways, default=("add",))
    cues = list(voice.state.preps)
    if draft.one("way") == "forget":
        yield Field("name", _("Which cue?"), Known(cues))
        yield keyword("none")
        return
    yield Field("name", _("Name"), Name(cues), note=_("Lines with one name are played together."))
    asked = _("Which line is to be kept for {cue}?", cue=draft.one("name") or "…")
    yield Field("line", asked, AnotherLine(after_a_colon=True))


@declares("cue")
def cue(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("name", _("Which cue?"), Known(list(voice.state.preps)))


@opens
def open_prep(voice: Voice, request: Prepare) -> Draft:
    way = "add" if request.line else "forget"
    return Draft.of("prep", way=way, name=request.cue, line=request.line)
