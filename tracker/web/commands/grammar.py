"""The commands `serve`, which serves the players' pages, and `invite`, which shows a link to one.

Neither changes the campaign. Each returns `showing(action, …)`: a function to be called with the
campaign and those arguments.

`@command` registers the function that reads the rest of the line. `names` has the English word and
then the French. `tried` has words that people try for it, which get a hint.
"""

import re

from tracker.engine.objections import refusing
from tracker.engine.outcome import Impossible
from tracker.features.crowd import Unfit
from tracker.i18n import N_, _
from tracker.language import names
from tracker.language.actions import Look, showing
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.web.commands.actions import show_link, start_serving, stop_serving

_AN_ADDRESS = re.compile(r"[0-9]+(?:\.[0-9]+)+")  # such as 192.168.1.20
_A_URL = re.compile(r"\S+")


@command(
    names="serve partage",
    section="phones",
    summary=N_("Serve the players' pages. `lan` lets in the room's phones, and `public` a tunnel."),
    example=N_("serve lan"),
    tried="share server web qr serveur phone phones telephone telephones portable",
    is_listed=False,
    label=N_("Let phones in"),  # the GM's screen has a place of its own for it
)
def serve(reader: Reader) -> Look:
    """Read `serve stop`, or `serve` with any of `lan`, an address, a port and `public URL`."""
    if reader.keyword("stop"):
        return showing(stop_serving)
    lan = False
    port = None
    host = ""
    public = ""
    while True:
        if reader.keyword("lan"):
            lan = True
        elif not host and reader.sees(_AN_ADDRESS):
            host = host_ahead(reader)
        elif port is None and reader.at_number:
            port = port_ahead(reader)
        elif not public and (reader.keyword("public") or reader.bare_word.startswith("http")):
            public = url_ahead(reader)
        else:
            return showing(start_serving, lan=lan, port=port, host=host, public=public)


def host_ahead(reader: Reader) -> str:
    """Read the IP address that comes next."""
    if not (found := reader.takes(_AN_ADDRESS)):
        raise reader.wanted(_("an address such as 192.168.1.20"))
    return found[0]


def port_ahead(reader: Reader) -> int:
    """Read the port number that comes next."""
    return reader.number(_("a port"), lowest=0, highest=65535)


def url_ahead(reader: Reader) -> str:
    """Read the web address that comes next."""
    if not (found := reader.takes(_A_URL)):
        raise reader.wanted(_("your tunnel's address"))
    return found[0]


@command(
    names="invite invite",
    section="phones",
    summary=N_(
        "That character's own link and QR code, or else the table's. `new` ends the old link."
    ),
    example=N_("invite itz"),
    tried="link lien",
    is_listed=False,
    infinitive="Inviter",  # the GM's screen has a place of its own for it
)
def invite(reader: Reader) -> Look:
    """Read `invite`, for the table's link, or `invite itz`. Either may end with `new`."""
    reader.expect(lambda: (character.name for character in reader.state.players))  # for Tab
    # `invite new` is for the table, unless a character is called New.
    is_for_the_table = reader.done or (
        reader.sees_keyword("new") and reader.bare_word not in reader.roster.exact
    )
    if is_for_the_table:
        return showing(show_link, who=None, anew=bool(reader.keyword("new")))
    character = names.character(reader, then="traits")
    if not character.player:
        with refusing(reader.state):  # this turns `Impossible` into a worded refusal
            raise Impossible(Unfit.NPC(character.id))
    return showing(show_link, who=character.id, anew=bool(reader.keyword("new")))
