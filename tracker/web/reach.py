"""Who can reach the pages: this computer, the room's network, or whoever a tunnel lets in."""

import ipaddress
import re
import socket
from contextlib import suppress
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
_PUBLIC = re.compile(
    r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?(?:/[\w.~-]+)*", re.I | re.A
)


@frozen
class Reach:
    lan: bool = False
    host: str = ""  # on the room's network: the address that the GM chose
    public: str = ""  # a tunnel's or a proxy's address, with no final slash

    @property
    def is_local(self) -> bool:
        return not (self.lan or self.public)

    @property
    def origin(self) -> str:
        """As a browser writes the public address in `Origin`."""
        parts = urlsplit(self.public)
        usual = {"http": ":80", "https": ":443"}.get(parts.scheme, "")
        return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}" if self.public else ""


def reach_of(lan: bool, host: str = "", public: str = "") -> Reach:
    """From what the GM typed."""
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
    if host and host not in (own := lan_addresses()):
        hint = (
            _("It has {addresses}.", addresses=words.choices(own))
            if own
            else _("This computer is on no network, so no phone can reach it.")
        )
        raise Refusal(_("This computer has no address {host}.", host=host[:40]), hint)
    return Reach(lan or bool(host), host)


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest for a phone first.

    That is a real adapter's, on a private network; and among those, the one with the default route.
    """
    routed = ""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((NOWHERE, 9))  # which only chooses a route: nothing is sent
        routed = probe.getsockname()[0]
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for own in (own for own in adapter.ips if isinstance(own.ip, str)):
            address = ipaddress.ip_address(str(own.ip))
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                is_virtual = any(map(_VIRTUAL.search, (adapter.nice_name, own.nice_name)))
                is_virtual |= own.network_prefix > 30 or address in _CARRIERS
                ranks[str(address)] = is_virtual, not address.is_private, own.ip != routed
    return sorted(ranks, key=ranks.__getitem__)
