"""A player's phone with no browser: what it is sent, and what it can send."""

import re
from itertools import count

from tracker.web.app import create_app
from tracker.web.links import TABLE, Links

BLANK = {
    "stamp": "", "dilemme": False, "faces": [], "again": [], "gauge": "", "thing": "", "count": 1,
    "to": "", "text": "",
}  # fmt: skip
_keys = count(10**8)


class Phone:
    def __init__(self, table, name=None, app=None):
        players = {character.name: character.id for character in table.campaign.known.players}
        self.token = Links(table.campaign).token(players[name] if name else TABLE)
        self.client = (app or create_app(table.path)).test_client()

    @property
    def page(self):
        return self.client.get(f"/{self.token}/").text.replace("\u00a0", " ")

    def stamp(self, act):
        found = re.search(f'data-stamp="(\\w+)" data-for="{act}"', self.page)
        return found[1] if found else ""

    def tap(self, act, headers=None, **fields):
        """The status, and the message."""
        stamp = self.stamp(act) if act in ("roll", "effort") else ""
        body = BLANK | {"key": str(next(_keys)), "act": act, "stamp": stamp} | fields
        response = self.client.post(f"/{self.token}/act", json=body, headers=headers)
        return response.status_code, response.json["message"]
