"""What `serve` and `invite` do: start and stop the players' pages, and show their links.

The reach is who can open the pages: this computer, the room's network, or a public tunnel. The
server's modules are imported only when they are needed, to keep every other command quick.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from events.ids import CharacterId
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.views.lines import ALERT, QUIET, Line

if TYPE_CHECKING:
    from tracker.web.links import Address
    from tracker.web.reach import Reach

PORT = 8033
SPARE_PORTS = 20  # how many to try, from that one up
_ANY_FREE_PORT = 0


def start_serving(
    campaign: Campaign, lan: bool, port: int | None, host: str = "", public: str = ""
) -> Iterator[Line | str]:
    """Serve the pages, unless they are already served as asked, and yield the table's link."""
    from tracker.web import invitations, server
    from tracker.web.links import Links
    from tracker.web.reach import reach_of

    if campaign.is_writing:  # a transaction is open, as it is while a script runs
        raise Refusal(_("A script can't serve the page."), _("`veillee serve` does."))
    links = Links(campaign)
    address = server.running(campaign.path)
    last = links.address  # where the pages were served last time, if ever
    reach = _with_the_host_chosen_before(reach_of(lan, host, public), last)
    if not address or not _serves_as_asked(address, reach, port):
        address = server.start(campaign.path, _ports_to_try(port, last), reach)
    links.now_at(address)  # remembered for next time
    yield from invitations.for_the_table(links, address)
    yield _advice(address, last)


def _with_the_host_chosen_before(asked: "Reach", last: "Address | None") -> "Reach":
    """A plain `serve lan` keeps the address that the GM chose last time, if we still have it."""
    from tracker.web.reach import lan_addresses

    names_no_host = asked.lan and not asked.host
    if names_no_host and last and last.reach.host in lan_addresses():
        return last.reach
    return asked


def _serves_as_asked(running: "Address", reach: "Reach", port: int | None) -> bool:
    """Whether the server that is running has the port asked for, and lets in those asked for."""
    has_the_port = port in (None, running.port)
    # A plain `serve` asks only for this computer, which any running server lets in.
    return has_the_port and (reach.is_local or reach == running.reach)


def _ports_to_try(port: int | None, last: "Address | None") -> list[int]:
    """The port asked for. With none, last time's comes first, so that the phones' links work."""
    if port is not None:
        return [port]
    return [last.port if last else PORT, *range(PORT, PORT + SPARE_PORTS), _ANY_FREE_PORT]


def _advice(address: "Address", last: "Address | None") -> Line:
    """The line under the table's link, which says what to do next."""
    if address.reach.is_local:
        return Line(_("Only this computer can open it; `serve lan` lets in phones."), QUIET)
    if last and not last.reach.is_local and last.root != address.root:
        return Line(_("The address has changed: `invite` each player again."), ALERT)
    return Line(_("That link only reads. `invite NAME` shows a player their own."), QUIET)


def stop_serving(campaign: Campaign) -> list[str]:
    from tracker.web import server

    if server.stop(campaign.path):
        return [_("The page is no longer served. Its links will work again after `serve`.")]
    return [_("This prompt is not serving the page.")]


def show_link(campaign: Campaign, who: CharacterId | None, anew: bool) -> Iterator[Line | str]:
    """Yield a player's link or, if `who` is None, the table's. `anew` ends the old one first."""
    from tracker.web import invitations, server
    from tracker.web.links import TABLE, Address, Links
    from tracker.web.reach import LOOPBACK, Reach

    links = Links(campaign)
    served = server.running(campaign.path) or server.answering(links)
    address = served or links.address or Address((LOOPBACK,), PORT, Reach())
    if anew:
        links.replace(who or TABLE)
    if who:
        url = links.url(who, address)
        told = words.labelled(campaign.known.characters[who].name, url)
        yield from invitations.with_its_code(url, told, address, is_served=bool(served))
    else:
        yield from invitations.for_the_table(links, address, is_served=bool(served))
    if anew:
        yield _("The old link has ended.")
    if not served:
        yield Line(_("The pages are not being served: `serve lan` starts them."), QUIET)
    elif address.reach.is_local:
        yield Line(_("Only this computer can open it; `serve lan` lets in phones."), QUIET)
