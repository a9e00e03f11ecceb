"""The fields of Catchaluk's `lore` command (points of knowledge), and its request as a draft.

A *draft* is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, and `@opens` turns a stored request back into a draft, so that it can be corrected.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from tracker.features.rolls.side_fields import character_called
from tracker.games.catchaluk.rules import ChangeLore
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import CHANGE, Name, OneCharacter
from tracker.voice import Voice


@declares("lore")
def lore(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("who", _("Who?"), OneCharacter())
    character = character_called(voice.state, draft.one("who"))
    domains = Name(list(character.lore) if character else [])
    yield Field("domain", _("Which domain?"), domains, placeholder=_("DOMAIN"))
    yield Field("amount", _("How many points?"), CHANGE)


@opens
def open_lore(voice: Voice, request: ChangeLore) -> Draft:
    who = voice.state.characters[request.who].name
    return Draft.of("lore", who=who, domain=request.domain, amount=f"{request.amount:+}")
