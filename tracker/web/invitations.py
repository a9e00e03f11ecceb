"""Telling the table where its pages are."""

import io
from collections.abc import Iterator

import segno

from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import N_, _
from tracker.views.lines import Line
from tracker.web.links import TABLE, Address, Links


def for_the_table(links: Links, address: Address) -> Iterator[Line | str]:
    url = links.url(TABLE, address)
    yield from qr_code(url)
    yield _("The players' page is at {url}", url=url)


def for_a_player(name: str, url: str) -> Iterator[Line | str]:
    yield from qr_code(url)
    yield words.labelled(name, url)


def for_everyone(campaign: Campaign, links: Links) -> Iterator[Line | str]:
    address = links.address
    assert address
    *code, link = for_the_table(links, address)
    yield from (*(code if address.lan else ()), link)
    for character in campaign.known.players:
        yield words.labelled(character.name, links.url(character.id, address))
    yield from other_addresses(address)
    if address.lan:
        yield _("Give each player only their own link: it acts for them. Ctrl-C stops it.")
    else:
        yield _("Only this computer can open it; `--lan` lets in phones. Ctrl-C stops it.")


def other_addresses(address: Address) -> Iterator[str]:
    if others := address.hosts[1:]:
        message = N_("If a phone can't reach {host}, put {others} in its place.")
        yield _(message, host=address.hosts[0], others=words.choices(others))
    elif address.lan and address.hosts[0].startswith("127."):
        yield _("This computer is on no network, so no phone can reach it.")


def qr_code(url: str) -> Iterator[Line]:
    """segno draws the light squares, so the colours must not be left to the terminal."""
    code = io.StringIO()
    symbol = segno.make(url, micro=False, error="L", boost_error=False)
    symbol.terminal(code, compact=True, border=2)
    return (Line(row, "code") for row in code.getvalue().splitlines())
