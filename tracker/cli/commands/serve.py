"""`veillee serve`: the players' pages, with no prompt."""

import sys
from pathlib import Path

import click

from tracker.cli.arguments import file_argument
from tracker.cli.opening import opened
from tracker.discord import running
from tracker.i18n import _
from tracker.views.lines import Line
from tracker.views.screen import Screen
from tracker.web import invitations, server
from tracker.web.links import Links
from tracker.web.reach import reach_of


@click.command("serve")
@file_argument
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8033, metavar="N", help=_("By default, 8033.")
)
@click.option("--lan", is_flag=True, help=_("Let in the room's phones."))
@click.option(
    "--address", default="", metavar="IP", help=_("The same, at that address of this computer.")
)
@click.option(
    "--public",
    default="",
    metavar="URL",
    help=_("Serve through a tunnel or a proxy, at that address."),
)
def command(file: Path, port: int, lan: bool, address: str, public: str) -> None:
    # Before the port is taken: a crash is rolled back, and a bad file refused.
    with opened(file) as campaign:
        reach = reach_of(lan, address, public)  # from where the pages may be opened
        links = Links(campaign)  # the web addresses that are given to the players
        listener = server.listen([port], reach.lan)
        links.now_at(server.address_of(listener, reach))
        Screen().show(invitations.for_everyone(campaign, links))
        running.start(campaign, _tell)  # posts to its Discord channel, if it has one
    server.run(file, listener, reach, _tell)


def _tell(trouble: str) -> None:
    Screen(sys.stderr).show([Line(trouble)])
