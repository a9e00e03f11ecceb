"""The fields of Système 33's commands for PE (experience points), and their requests as drafts.

A *draft* is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, and `@opens` turns a stored request back into a draft, so that it can be corrected.

A trait is a characteristic, such as Physique, or a Talent (a skill).

A `Voice` is the campaign's state, with the way to name its characters. `crowd` gives the two fields
of `all except Ana`, and `called` their values.
"""

from collections.abc import Iterator

from tracker.features.rolls.kinds import OneTrait
from tracker.features.rolls.side_fields import character_called
from tracker.features.sheets.fields import meaning_of
from tracker.games.systeme33.rules import BuyTalent, GrantXp, Raise
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, called, crowd, declares, opens
from tracker.language.drafts.kinds import AMOUNT, NUMBER, Characters, OneCharacter
from tracker.voice import Voice


@declares("xp")
def xp(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from crowd(draft, kind=Characters(lambda character: character.player))
    yield Field("amount", _("How many PE?"), AMOUNT, note=meaning_of("xp"))


@declares("raise")
def raise_(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("who", _("Who?"), OneCharacter(lambda character: character.player))
    character = character_called(voice.state, draft.one("who"))
    traits = list(character.traits) if character else []
    yield Field("trait", _("Which trait?"), OneTrait(traits, draft.one("who")))
    if draft.one("trait") not in voice.state.ruleset.traits:  # no characteristic has a mentor
        yield Field(
            "mentor", _("A mentor's price, in PE"), NUMBER, need="optional", lead=spelled("mentor")
        )


@opens
def open_xp(voice: Voice, request: GrantXp) -> Draft:
    return Draft.of("xp", **called(voice, request.who), amount=request.amount)


@opens
def open_raise(voice: Voice, request: Raise) -> Draft:
    who = voice.state.characters[request.who].name
    return Draft.of("raise", who=who, trait=request.trait, mentor=request.mentor)


@opens
def open_talent(voice: Voice, request: BuyTalent) -> Draft:
    return Draft.of("learn", who=voice.state.characters[request.who].name, trait=request.trait)
