"""Serving the pages, and inviting a player."""

from attrs import frozen

from events.ids import CharacterId
from tracker.engine.objections import refusing
from tracker.engine.outcome import Impossible
from tracker.features.crowd import Unfit
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import names
from tracker.language.actions import Look
from tracker.language.reader import Reader
from tracker.language.registry import command

keywords(lan="réseau wifi", new="nouveau nouvelle")


@frozen
class Serve(Look):
    lan: bool
    port: int | None


@frozen
class StopServing(Look):
    pass


@frozen
class Invite(Look):
    who: CharacterId | None  # None for the table
    anew: bool


@command(
    "serve partage", "phones", N_("serve [lan] [PORT] | serve stop"),
    N_("Serve the players' page from this prompt. `lan` lets in the room's phones."),
    N_("serve lan"), tried="share server web qr serveur phone phones telephone telephones portable",
)  # fmt: skip
def serve(reader: Reader) -> Look:
    if reader.keyword("stop"):
        return StopServing()
    lan = bool(reader.keyword("lan"))
    port = reader.number(_("a port"), 0, 65535) if reader.at_number else None
    return Serve(lan or bool(reader.keyword("lan")), port)


@command(
    "invite invite", "phones", N_("invite [NAME] [new]"),
    N_("That character's own link and QR code, or else the table's. `new` ends the old link."),
    N_("invite itz"), tried="link lien",
)  # fmt: skip
def invite(reader: Reader) -> Invite:
    reader.expect("name", lambda: (character.name for character in reader.state.players))
    if reader.done or (reader.sees_keyword("new") and reader.bare_word not in reader.roster.exact):
        return Invite(None, bool(reader.keyword("new")))
    character = names.character(reader, "traits")
    if not character.player:
        with refusing(reader.state):
            raise Impossible(Unfit.NPC(character.id))
    return Invite(character.id, bool(reader.keyword("new")))
