"""Starting and stopping the server from a prompt, and showing its links."""

from collections.abc import Iterator

from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.views.lines import ALERT, QUIET, Line
from tracker.views.wording import looks
from tracker.web.commands.grammar import Invite, Serve, StopServing

PORT, SPARE_PORTS = 8033, 20


@looks
def serve(campaign: Campaign, action: Serve) -> Iterator[Line | str]:
    """On the port that it had last time if it can, so that the phones' links still lead here."""
    from tracker.web import invitations, server
    from tracker.web.links import Links

    if campaign.is_writing:
        raise Refusal(_("A script can't serve the page."), _("`veillee serve` does."))
    links, address = Links(campaign), server.running(campaign.path)
    last = links.address
    if not address or (action.lan and not address.lan) or action.port not in (None, address.port):
        usual = [last.port if last else PORT, *range(PORT, PORT + SPARE_PORTS), 0]
        ports = usual if action.port is None else [action.port]
        address = server.start(campaign.path, ports, action.lan)
    links.now_at(address)
    yield from invitations.for_the_table(links, address)
    yield from invitations.other_addresses(address)
    has_moved = last and last.lan and (last.port, last.hosts[0]) != (address.port, address.hosts[0])
    if address.lan and has_moved:
        yield Line(_("The address has changed: `invite` each player again."), ALERT)
    elif address.lan:
        yield Line(_("That link only reads. `invite NAME` shows a player their own."), QUIET)
    else:
        yield Line(_("Only this computer can open it; `serve lan` lets in phones."), QUIET)


@looks
def stop(campaign: Campaign, action: StopServing) -> list[str]:
    from tracker.web import server

    if server.stop(campaign.path):
        return [_("The page is no longer served. Its links will work again after `serve`.")]
    return [_("This prompt is not serving the page.")]


@looks
def invite(campaign: Campaign, action: Invite) -> Iterator[Line | str]:
    from tracker.web import invitations, server
    from tracker.web.links import TABLE, Address, Links

    links, is_served = Links(campaign), server.running(campaign.path)
    address = is_served or links.address or Address((server.LOOPBACK,), PORT, lan=False)
    if action.anew:
        links.replace(action.who or TABLE)
    if action.who:
        name = campaign.known.characters[action.who].name
        yield from invitations.for_a_player(name, links.url(action.who, address))
    else:
        yield from invitations.for_the_table(links, address)
    if action.anew and (action.who or address.lan):
        yield _("The old link has ended.")
    if not is_served:
        yield Line(_("This prompt is not serving the page: `serve lan` starts it."), QUIET)
    elif not address.lan:
        yield Line(_("Only this computer can open it; `serve lan` lets in phones."), QUIET)
