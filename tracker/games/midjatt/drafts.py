"""The fields of `narrate`, and its stored request as a draft.

A *draft* is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, and `@opens` turns a stored request back into a draft, so that it can be corrected.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from tracker.games.midjatt.rules import Narrate
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import Choice, OneCharacter, Words
from tracker.voice import Voice


@declares("narrate")
def narrate(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("who", _("Who?"), OneCharacter())
    yield Field("outcome", _("How does it go?"), Choice(["success", "failure"]))
    yield Field("text", _("What happens, in your words"), Words())


@opens
def open_narration(voice: Voice, request: Narrate) -> Draft:
    who = voice.state.characters[request.who].name
    outcome = "success" if request.success else "failure"
    return Draft.of("narrate", who=who, outcome=outcome, text=request.text)
