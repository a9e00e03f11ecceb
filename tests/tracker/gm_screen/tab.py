"""A GM at the screen with no browser: it sends what the page's script would."""

import html
import json
import re
from itertools import count

from tracker import shelf
from tracker.gm_screen import access
from tracker.gm_screen.app import create_app
from tracker.gm_screen.wire import WIRE
from tracker.language.drafts.draft import Draft

_keys = count()


def drafts_in(markup):
    """Those of its buttons."""
    held = re.findall("data-draft=(?:'([^']*)'|\"([^\"]*)\")", markup)
    return [WIRE.loads(html.unescape(single or double), Draft) for single, double in held]


def panes_in(markup):
    """Those that its buttons open, and the pieces that the page would fetch for it."""
    return [html.unescape(each) for each in re.findall('data-(?:pane|piece)="([^"]+)"', markup)]


def views_in(markup):
    return [html.unescape(each) for each in re.findall('data-view="([^"]+)"', markup)]


def options_in(card, field):
    offered = re.findall(f'data-field="{field}" data-value="([^"]*)"', card)
    return [html.unescape(each) for each in offered]


def blanks_in(card):
    """By field, what the page sends of a card in which nothing has been typed."""
    blanks = {}
    for name, value in re.findall('<input [^>]*?name="([^"]*)" value="([^"]*)"', card):
        blanks.setdefault(html.unescape(name), []).append(html.unescape(value))
    for name, text in re.findall('<textarea [^>]*?name="([^"]*)"[^>]*>([^<]*)<', card):
        blanks[html.unescape(name)] = [html.unescape(text)]
    return blanks


class Tab:
    def __init__(self, table, desks):
        self.client = create_app(desks).test_client()
        self.root = access.root_of(access.token())
        self.base, self.question = f"{self.root}/c/{shelf.key_of(table.path)}/", None
        self.client.get(self.base, query_string={"token": access.token()})
        self.card = ""
        self.banner = None  # the latest that was opened. Send it as `under` to act under it
        self.look()

    def get(self, path, **query):
        return self.client.get(self.base + path, query_string=query, headers={"X-Screen": "1"})

    def look(self, **showing):
        self.update = self.get("update", **showing).json
        return self.update

    def post(self, sent):
        showing = {"at": self.update["at"], "edition": self.update["edition"]}
        body = json.dumps({"sent": sent, "showing": showing})
        return self.client.post(f"{self.base}say", data=body, headers={"X-Screen": "1"})

    def send(self, text="", **more):
        sent = {"key": str(next(_keys)), "at": self.update["at"], "text": text} | more
        response = self.post(sent)
        said = response.json
        assert response.status_code == 200, (sent, said)
        self.update = said["update"] or self.update
        self.question, self.sent = said.get("question"), sent
        self.card = said.get("asking", "")
        if "banner" in said and not said["shown"]:
            self.banner = {"holder": said["banner"], "inserted": []}
        elif self.banner:
            self.banner["inserted"] += said["inserted"]
        return said

    def tap(self, draft, **more):
        """A button, given as a draft or as the data that the page holds."""
        return self.send(draft=draft.data if isinstance(draft, Draft) else draft, **more)

    def reply(self, text="", blanks=None, **more):
        """Every blank of the card goes with it. `blanks` has those that were typed in."""
        blanks = blanks_in(self.card) | (blanks or {})
        return self.send(text, question=self.question, blanks=blanks, **more)

    def choose(self, field, option, **more):
        return self.reply(chosen=[field, option], **more)

    def play(self, **blanks):
        """Type in the card's blanks, then tap its main button."""
        typed = {name: [text] if isinstance(text, str) else text for name, text in blanks.items()}
        return self.reply(blanks=typed, plays=True)
