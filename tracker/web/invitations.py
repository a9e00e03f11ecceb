"""The lines that tell the GM where the players' pages are: links, QR codes and advice.

An address's `reach` says who can open the pages: only this computer (`is_local`), the room's
network (`lan`), or anyone through a tunnel (`public`).
"""

import io
from collections.abc import Iterator

import segno

from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import N_, _
from tracker.views.lines import ALERT, Line
from tracker.web.links import TABLE, Address, Links

BORDER = 4  # squares of light round a QR code, as its standard asks


def for_the_table(links: Links, address: Address, is_served: bool = True) -> Iterator[Line | str]:
    """The link that anyone at the table may read, with its QR code."""
    url = links.url(TABLE, address)
    return with_its_code(url, _("The players' page is at {url}", url=url), address, is_served)


def with_its_code(url: str, told: str, address: Address, is_served: bool) -> Iterator[Line | str]:
    """Yield that link's QR code, the sentence `told`, and then any advice.

    No code is drawn that a phone could not open: the pages must be served now, and not only to this
    computer.
    """
    if is_served and not address.reach.is_local:
        yield from qr_code(url)
    yield told
    if is_served:
        yield from way_out(address)


def for_everyone(campaign: Campaign, links: Links) -> Iterator[Line | str]:
    """What `veillee serve` prints as it starts: the table's link, then each player's own."""
    address = links.address
    assert address
    url = links.url(TABLE, address)
    if not address.reach.is_local:
        yield from qr_code(url)
    yield _("The players' page is at {url}", url=url)
    for character in campaign.known.players:
        yield words.labelled(character.name, links.url(character.id, address))
    yield from way_out(address, N_("`--address {other}`"))
    if address.reach.is_local:
        yield _("Only this computer can open it; `--lan` lets in phones. Ctrl-C stops it.")
    else:
        yield _("Give each player only their own link: it acts for them. Ctrl-C stops it.")


def way_out(address: Address, how: str = N_("`serve lan {other}`")) -> Iterator[Line | str]:
    """Advise the GM on what to do if a phone can't open the link.

    `how` is what to type to choose another address, with `{other}` standing for that address.
    """
    reach = address.reach
    host, *other_hosts = address.hosts
    if reach.public:
        yield _("Your tunnel must lead to port {n} of this computer.", n=address.port)
        if reach.public.lower().startswith("http:"):
            yield Line(
                _("That address is not encrypted, so the links can be read on the way."), ALERT
            )
    elif reach.lan and host.startswith("127."):
        yield _("This computer is on no network, so no phone can reach it.")
    elif reach.lan and other_hosts:
        others = words.choices(_(how, other=other) for other in other_hosts)
        yield _("If a phone can't reach {host}, try {others}.", host=host, others=others)
    elif reach.lan:
        yield _(
            "If a phone can't reach {host}, put it on this computer's network, and allow port {n}.",
            host=host,
            n=address.port,
        )


def qr_code(url: str) -> Iterator[Line]:
    """That link's QR code, as lines of block characters.

    segno draws the light squares, so the lines have the style "code", which sets their colours.
    """
    code = io.StringIO()
    symbol = segno.make(url, micro=False, error="L", boost_error=False)
    symbol.terminal(code, compact=True, border=BORDER)
    return (Line(row, "code") for row in code.getvalue().splitlines())
