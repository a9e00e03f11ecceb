"""Who can reach the pages: this computer, the room's network, or whoever a tunnel lets in."""

import ipaddress
import re
import socket
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from attrs import frozen

from tracker import words
from tracker.i18n import _
from tracker.refusal import Refusal

LOOPBACK = "127.0.0.1"
NOWHERE = "192.0.2.1"  # set aside for documentation, so the way to it is the default route
# The adapters of VPNs, containers and virtual machines, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(?:u?tun|tap|wg|ppp|ipsec|zt|docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|bridge1)"
    r"|vpn|wireguard|wintun|tailscale|zerotier|hamachi|nordlynx|mullvad|proton|cloudflare"
    r"|anyconnect|fortinet|pangp|vbox|virtualbox|vmware|hyper-v|wsl",
    re.IGNORECASE,
)
_CARRIERS = ipaddress.ip_network("100.64.0.0/10")  # which Tailscale and others give out
_SMALLEST_NETWORK = 30  # as a prefix length: a longer one is a link between two machines
# An address such as https://table.example.org:8443/game, with no query and no final slash.
_PUBLIC = re.compile(
    r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?(?:/[\w.~-]+)*", re.I | re.A
)


@frozen
class Reach:
    """Who is let in. By default, only this computer is."""

    lan: bool = False  # anyone on the room's network
    host: str = ""  # on the room's network: the address that the GM chose
    public: str = ""  # a tunnel's or a proxy's address, with no final slash

    @property
    def is_local(self) -> bool:
        return not (self.lan or self.public)

    @property
    def origin(self) -> str:
        """The public address as a browser writes it in its Origin header; or "" with none."""
        if not self.public:
            return ""
        parts = urlsplit(self.public)
        usual_port = {"http": ":80", "https": ":443"}.get(parts.scheme, "")
        host = parts.netloc.lower().removesuffix(usual_port)
        return f"{parts.scheme}://{host}"


def reach_of(lan: bool, host: str = "", public: str = "") -> Reach:
    """The reach that the GM asked for. It refuses an address that can't be right."""
    if public and (lan or host):
        raise Refusal(
            _("The pages are served to the room, or through a tunnel."),
            _("Everyone can use the tunnel's links."),
        )
    if public:
        url = (public if "://" in public else f"https://{public}").rstrip("/")
        if not _PUBLIC.fullmatch(url):
            hint = _("Give the one that your tunnel shows, such as https://table.example.org")
            raise Refusal(_("That is no web address."), hint)
        return Reach(public=url)
    if host:
        _check_is_own_address(host)
        return Reach(lan=True, host=host)
    return Reach(lan=lan)


def _check_is_own_address(host: str) -> None:
    own = lan_addresses()
    if host in own:
        return
    if own:
        hint = _("It has {addresses}.", addresses=words.choices(own))
    else:
        hint = _("This computer is on no network, so no phone can reach it.")
    raise Refusal(_("This computer has no address {host}.", host=host[:40]), hint)


class _Drawbacks(NamedTuple):
    """What makes an address unlikely to reach a phone, the worst first. False sorts before True."""

    is_virtual: bool
    is_not_private: bool
    is_off_the_default_route: bool


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest for a phone first.

    That is a real adapter's, on a private network; and among those, the one with the default route.
    """
    routed = _address_of_the_default_route()
    drawbacks = {}
    for adapter in ifaddr.get_adapters():
        for own in adapter.ips:
            if not isinstance(own.ip, str):  # ifaddr gives an IPv6 address as a tuple
                continue
            address = ipaddress.ip_address(own.ip)
            if address.is_loopback or address.is_link_local or address.is_unspecified:
                continue
            has_a_virtual_name = any(map(_VIRTUAL.search, (adapter.nice_name, own.nice_name)))
            is_a_tunnel = own.network_prefix > _SMALLEST_NETWORK or address in _CARRIERS
            drawbacks[str(address)] = _Drawbacks(
                is_virtual=has_a_virtual_name or is_a_tunnel,
                is_not_private=not address.is_private,
                is_off_the_default_route=own.ip != routed,
            )
    return sorted(drawbacks, key=lambda address: drawbacks[address])


def _address_of_the_default_route() -> str:
    """The address from which this computer would reach the internet, or "" if there is none."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((NOWHERE, 9))  # which only chooses a route: nothing is sent
        return str(probe.getsockname()[0])
    return ""
