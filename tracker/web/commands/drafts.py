"""The forms of `serve`, which serves the players' pages, and `invite`, which shows a link.

`@declares` gives a command's fields, for a draft: a line in the making.
"""

from collections.abc import Iterator

from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares
from tracker.language.drafts.kinds import Choice, OneCharacter, Switch, Typed
from tracker.voice import Voice
from tracker.web.commands import grammar

# A `Typed` field has a placeholder for `help`, and the function that reads its value.
_HOST = Typed(N_("ADDRESS"), grammar.host_ahead)
_URL = Typed(N_("URL"), grammar.url_ahead)
_PORT = Typed(N_("PORT"), grammar.port_ahead)


@declares("serve")
def serve(voice: Voice, draft: Draft) -> Iterator[Field]:
    labels = {"start": _("Serve the players' pages"), "stop": _("Stop it")}
    # The line has no word for "start". The choice `branches`: the later fields depend on it.
    ways = Choice(list(labels), labels, unwritten=["start"], branches=True)
    yield Field("way", _("What to do"), ways, default=("start",))
    if draft.one("way") == "stop":
        return
    yield Field("lan", _("Let in the phones in this room"), Switch("lan"), need="optional")
    yield Field("host", _("This computer's address, if it has several"), _HOST, need="optional")
    note = _("Start a tunnel to port 8033 of this computer, and paste the address that it gives.")
    label = _("Players who are far away")
    yield Field("public", label, _URL, need="optional", lead=spelled("public"), note=note)
    yield Field("port", _("Port"), _PORT, need="optional")


@declares("invite")
def invite(voice: Voice, draft: Draft) -> Iterator[Field]:
    players = OneCharacter(lambda character: character.player)
    yield Field("who", _("Who, if not the whole table?"), players, need="optional")
    yield Field("new", _("End the old link"), Switch("new"), need="optional")
