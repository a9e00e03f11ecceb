"""The manual says what the product does. If not: `python -m tests.chores`, and read the diff."""

import re
import shlex

import pytest

from tests import catalogue, manual
from tests.support import ROOT, veillee
from tracker.games import DEFAULT_GAME
from tracker.games.rulesets import blank_campaign
from tracker.i18n import LANGUAGES
from tracker.language.vocabulary import vocabulary_of

each_page = pytest.mark.parametrize("page", manual.PAGES, ids=lambda p: f"{p.parent.name}/{p.name}")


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
    """Against the demo, unless the page makes its own campaign. A server would never return."""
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
    for words in lines:
        veillee(*words, *["--help"] * (words[0] in ("serve", "screen")), cwd=tmp_path)
    assert lines


@pytest.mark.parametrize("page", manual.GENERATED, ids=lambda page: page.name)
def test_a_generated_page_is_up_to_date(page):
    assert read(page) == manual.GENERATED[page]()


@pytest.mark.parametrize("page", manual.GUIDE, ids=lambda p: f"{p.parent.name}/{p.name}")
def test_the_guide_names_real_buttons_and_needs_nothing_outside_it(page):
    is_french, messages = page.parent.name == "fr", list(catalogue.french())
    labels = {form for m in messages for form in catalogue.forms(m.string if is_french else m.id)}
    commands = vocabulary_of(blank_campaign(DEFAULT_GAME).ruleset).commands
    labels |= {(c.french if is_french else c.name).capitalize() for c in commands} | {"⋯"}
    labels |= {c.infinitive for c in commands if is_french}
    named = re.findall(r"\*\*(.+?)\*\*", read(page).replace("\n", " "))
    assert named and set(named) - {label.replace("\u00a0", " ") for label in labels} == set()
    assert not re.search(r"\]\([^)]*/", read(page))


def test_both_guides_have_the_same_pages_and_pictures():
    english, french = ({p.name for p in (ROOT / "tracker/guide" / t).iterdir()} for t in LANGUAGES)
    assert english == french and len(manual.GUIDE) == 16


def test_every_shell_command_is_documented():
    commands = re.findall(r"(?m)^  ([a-z]+)  ", veillee("--help").stdout)
    assert len(commands) > 10
    assert [
        c for c in commands if f"| `veillee {c}" not in read(ROOT / "docs/reference/shell.md")
    ] == []


def test_the_pattern_is_shown_in_real_code():
    shown = re.findall(r"(?ms)^```python\n(.*?)^```", read(ROOT / "docs/architecture.md"))
    code = "".join(
        read(path)
        for top in ("events", "replay", "tracker", "tests")
        for path in (ROOT / top).rglob("*.py")
    )
    assert len(shown) == 4 and [block for block in shown if block not in code] == []
