"""No number or name in a request, however odd, makes the screen fail."""

import json
from itertools import count

import pytest

from tests.laws.drafts import commands_to_try
from tests.search import some_of
from tests.tracker.gm_screen.tab import blanks_in
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import fields, with_defaults

OURS = {"X-Screen": "1"}
ODD_TEXTS = ["", "-1", "9" * 18, str(2**63), "9" * 5000, "²", "1e999", "nope", "\0", "/\0", "../.."]
ODD_VALUES = [*ODD_TEXTS, -1, 0, 10**6, 2**63 - 1, 2**64 - 1, 1e308, None, [], [2**62], [0], {}]
SHOWING = ("at", "edition", "tab", "days", "to")
_keys = count()


def failures(tab, requests):
    """Each is a path under the screen's own, and a query or a body."""
    found = []
    for path, query, body in requests:
        data = None if body is None else json.dumps(body)
        method = "GET" if body is None else "POST"
        sent = tab.client.open(path, method=method, query_string=query, data=data, headers=OURS)
        if sent.status_code >= 500:
            found.append(f"{path[-20:]} {sent.json['message'][50:130]} {query or body!s:.700}")
    return found


def variations(body):
    """The same, with each of its values in turn made odd."""
    for name, value in body.items():
        inner = variations(value) if isinstance(value, dict) else ()
        for odd in (*ODD_VALUES, *inner):
            yield body | {name: odd}


def saying(tab, sent, showing=None):
    sent = {"key": f"odd-{next(_keys)}", "at": tab.update["at"]} | sent
    current = {"at": tab.update["at"]}  # so that the board is not drawn each time
    return f"{tab.base}say", {}, {"sent": sent, "showing": showing or current}


def test_in_a_query(table, tab):
    table.play("place A", "route A to B 1d", "session", "note x")
    asked = {
        "update?tab=road&anyway=1": SHOWING,
        "past?tab=road&depth=3": ("depth", *SHOWING),
        "log?": ("words", "before"),
        "log?words=x": ("skipping", "before"),
        "completions?": ("text",),
        "recap?format=discord": ("format", "session", "gm", "message"),
        "pane/recap?format=discord": ("format", "session", "gm", "message"),
        "pane/sheet?": ("who",),
        "pane/seen?": ("who",),
        "pane/map?": ("to",),
        "backups?": ("lang",),
    }
    requests = []
    for odd in ODD_TEXTS:
        for address, names in asked.items():
            path, query = address.split("?")
            usual = dict(pair.split("=") for pair in query.split("&") if pair)
            requests += [(tab.base + path, usual | {name: odd}, None) for name in names]
        for path in (f"{tab.base}pane/{odd}", f"{tab.base}seen/{odd}", f"{tab.root}/c/{odd}/"):
            requests.append((path, {}, None))
        requests.append((f"{tab.root}/guide/en/{odd}", {}, None))
        requests.append((f"{tab.root}/open", {"folder": odd, "lang": odd}, None))
        requests.append((f"{tab.root}/open", {"folder": f"/{odd}"}, None))
        requests.append((f"{tab.base}upload", {"name": odd}, {}))
        requests.append((f"{tab.base}dismiss/{odd}", {}, {}))
    assert failures(tab, requests) == []


def test_in_a_body(tab, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path))
    sent = ("key", "at", "text", "draft", "wants_its_card", "blanks", "chosen", "plays", "goes_on")
    showing = {"at": 1, "edition": tab.update["edition"], "tab": "road", "days": 7, "to": 0}
    requests = [saying(tab, {name: odd, "is_secret": True}) for name in sent for odd in ODD_VALUES]
    requests += [saying(tab, {"text": "status"}, odd) for odd in variations(showing)]
    new = {"language": "en", "name": "x", "game": "s33"}
    requests += [(f"{tab.root}/new", {}, odd) for odd in variations(new)]
    chosen = {"language": "en", "path": "/"}
    requests += [(f"{tab.root}/open", {}, odd) for odd in variations(chosen)]
    assert failures(tab, requests) == []


def every_card(table, tab):
    """Each command's question, with its first character chosen, and the fields of its draft."""
    voice = table.campaign.voice
    for command in commands_to_try(voice.state):
        draft = with_defaults(voice, Draft(command.name))
        if "who" in [field.name for field in fields(voice, draft)]:
            draft = draft.filled("who", ("Itzili",))
        declared = fields(voice, draft)
        if [field.name for field in declared] not in ([], ["caption"]):
            tab.tap(draft, wants_its_card=True)
            yield draft, declared


def test_in_the_blanks_of_a_card(table, tab):
    requests = []
    for _draft, _fields in every_card(table, tab):
        for odd in ("²", "*x", "-", '"', "9" * 30, "/ >"):
            blanks = {name: [odd] * len(parts) for name, parts in blanks_in(tab.card).items()}
            requests.append(saying(tab, {"question": tab.question, "blanks": blanks, "plays": 1}))
    requests = some_of(requests, one_in=4)
    assert failures(tab, requests) == []


def test_in_the_value_of_a_field(table, tab):
    requests = []
    for draft, declared in every_card(table, tab):
        for field in declared:
            for odd in (("*x",), ("²", "²")):
                requests.append(saying(tab, {"draft": draft.filled(field.name, odd).data}))
            requests.append(saying(tab, {"question": tab.question, "chosen": [field.name, "²"]}))
    requests = some_of(requests, one_in=5)
    assert failures(tab, requests) == []


def nested(depth):
    draft = {"command": "secret"}
    for _holder in range(depth):
        draft = {"command": "secret", "holder": draft}
    return {"command": "note", "values": {"text": ["x"]}, "holder": draft}


@pytest.mark.parametrize(
    "draft",
    [
        {"command": "nope"},
        {"command": ""},
        {"command": "eat", "values": {"who": ["Itzili"], "nope": ["2"]}},
        {"command": "stock", "values": {"others": ["rope", "2", "oil"]}},
        {"command": "hit", "values": {"who": ["Itzili"], "amount": ["1", "2"]}},
        {"command": "note", "values": {"text": ["x" * 100_000]}},
        {"command": "note", "values": {"text": ["x\nundo"]}},
        {"command": "next", "holder": {"command": "hit"}},
        {"command": "next", "holder": {"command": "fix"}},
        {"command": "next", "holder": {"command": "insert", "values": {"entry": ["²"]}}},
        {"command": "next", "holder": {"command": "insert", "values": {"entry": ["9" * 30]}}},
        nested(20),
        nested(600),
    ],
)
def test_a_draft_that_no_page_was_given_is_refused_in_words(table, tab, draft):
    question = {"kind": "field", "text": "", "line": "x", "draft": draft}
    before = tab.update["at"]
    requests = [{"draft": draft}]
    if "nope" not in draft.get("values", {}):  # a card keeps the values of its other forms
        requests += [{"question": question, "plays": True}, {"left": question, "text": "status"}]
    for sent in requests:
        _path, _query, body = saying(tab, sent)
        response = tab.post(body["sent"])
        assert response.status_code == 400 or response.json.get("refused"), response.json
    assert tab.look()["at"] == before


@pytest.mark.parametrize("line", ["roll itz phy", "fix 3", "insert 1", "hit itzli 1"])
def test_in_the_question_that_a_page_keeps(tab, line):
    tab.send("wait 1h")
    question = tab.send(line)["question"]
    kinds = [question | {"kind": kind} for kind in ("field", "line", "which", "yes_or_no", "edit")]
    requests = []
    for odd in (*some_of(variations(question), one_in=10), *kinds):
        requests.append(saying(tab, {"question": odd, "text": "?"}))
        requests.append(saying(tab, {"left": odd, "text": "help zzz"}))
    for odd in kinds:
        for action in ({"plays": True}, {"goes_on": True}, {"chosen": ["who", "x"]}, {"text": "1"}):
            requests.append(saying(tab, {"question": odd} | action))
    assert failures(tab, requests) == []
