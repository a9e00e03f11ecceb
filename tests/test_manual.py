"""The manual says what the product does. If not: `python -m tests.manual`, and read the diff."""

import re
import shlex

import pytest

from events.base import EVENTS
from tests import manual
from tests.support import ROOT, veillee

each_page = pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


@each_page
def test_the_examples_give_the_answers_shown(page):
    assert manual.replayed(page) == read(page)


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "page", [p for p in manual.PAGES if "\nveillee " in read(p)], ids=lambda p: p.name
)
def test_the_shell_examples_run(page, tmp_path):
    """Against the demo, unless the page makes its own campaign. `serve` would never return."""
    blocks = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", read(page)))
    lines = [
        shlex.split(line, comments=True)[1:]
        for line in blocks.splitlines()
        if line.startswith("veillee ")
    ]
    if not any(words[0] == "new" for words in lines):
        veillee("demo", "jungle.db", cwd=tmp_path)
    typed = re.findall(r"(?m)^> (.*)", "".join(re.findall(r"(?ms)^```veillee.*?^```", read(page))))
    (tmp_path / "party.txt").write_text("\n".join(typed), encoding="utf-8")
    assert [veillee(*words, cwd=tmp_path) for words in lines if words[0] != "serve"]


def test_the_command_reference_is_the_registrys():
    assert read(manual.REFERENCE) == manual.reference()


def test_every_shell_command_and_event_is_documented():
    commands = re.findall(r"(?m)^  ([a-z]+)  ", veillee("--help").stdout)
    assert len(commands) > 10
    assert [c for c in commands if f"`veillee {c} " not in read(ROOT / "docs/shell.md")] == []
    assert [
        e
        for e, _version in EVENTS.labels.values()
        if f"`{e}`" not in read(ROOT / "docs/file-format.md")
    ] == []
