"""A campaign is found by its name, from any folder."""

import json

import pytest

from tests.support import veillee


@pytest.fixture
def run(tmp_path):
    """With a shelf of its own, in one of two folders."""

    def in_folder(folder, *words, **options):
        (tmp_path / folder).mkdir(exist_ok=True)
        state = dict.fromkeys(("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path))
        return veillee(*words, cwd=tmp_path / folder, env=state, **options)

    return in_folder


def system(done):
    return json.loads(done.stdout)["system"]


def test_the_line_that_new_gives_opens_it(run):
    assert "`veillee play`" in run("a", "new", "Les", "Cendres", "du", "Nord").stdout
    played = run("b", "play", "--lang", "fr", typed="séance Le gué")
    assert "Les Cendres du Nord.db" in played.stderr
    assert "Le gué" in run("b", "open", "les", "cendres", "du", "nord", typed="bilan").stdout
    assert "Les Cendres du Nord  Système 33  Session 1: Le gué" in run("b", "list").stdout


def test_the_latest_is_the_last_played_and_not_the_last_looked_at(run):
    run("a", "new", "Nord", "--system", "midjatt")
    run("a", "new", "Sud.db")
    assert system(run("b", "status", "nord", "--json")) == "midjatt"
    assert system(run("b", "status", "--json")) == "s33"


def test_a_real_path_wins_and_a_doubtful_name_is_refused(run):
    run("a", "new", "Nord.db", "--system", "midjatt")
    run("b", "new", "Nord.db")
    assert system(run("a", "status", "Nord", "--json")) == "midjatt"
    assert "Several campaigns" in run("c", "status", "Nord", code=1).stderr
    mistyped = run("c", "status", "Nrod", code=1).stderr
    assert "Did you mean “Nord”?" in mistyped and "veillee new" not in mistyped


def test_with_none_it_says_how_to_start_one(run):
    assert "`veillee` alone starts one" in run("a", "status", code=1).stderr
