"""A webhook's address, which is the key to its channel."""

import re

from attrs import field, frozen

from tracker.i18n import _
from tracker.refusal import Refusal

# Such as https://discord.com/api/webhooks/123/aBc-dEf?thread_id=456
_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/(?P<id>[0-9]{1,25})/(?P<token>[\w-]{1,200})/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII,
)


@frozen
class WebhookAddress:
    webhook: str  # its id, which opens nothing without the token
    token: str = field(repr=False)
    thread: str  # empty for the channel itself

    @classmethod
    def read(cls, typed: str) -> "WebhookAddress":
        """Take a copied URL apart. Its host and its version of the API are not kept."""
        found = _ADDRESS.fullmatch(typed.strip("<>\"'"))
        if not found:
            raise Refusal(
                _("That is not a Discord webhook's address."),
                _("Make one in the channel's settings, under Integrations, and copy its URL."),
            )
        thread = re.search(r"\bthread_id=([0-9]{1,25})\b", found["query"] or "")
        return cls(found["id"], found["token"], thread[1] if thread else "")
