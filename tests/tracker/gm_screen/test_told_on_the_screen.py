"""What befalls the file, or the phones, is said on the open screen in the screen's own terms."""

import json
import shutil

from tests.support import posix_only
from tests.tracker.gm_screen.gm import Tapping, screen
from tests.tracker.gm_screen.tab import Tab
from tests.tracker.gm_screen.test_synced_folder import OURS, told
from tracker import notices
from tracker.gm_screen.desks import Desks
from tracker.web.app import create_app
from tracker.web.links import TABLE, Links
from tracker.web.reach import reach_of


def open_file(tab, path):
    body = json.dumps({"language": "en", "path": str(path)})
    return tab.client.post(f"{tab.root}/open", data=body, headers=OURS).json


@posix_only
def test_a_renamed_file_points_to_the_list(table, tab):
    table.path.rename(table.path.with_name("other.db"))
    tab.look()
    message = tab.look()["message"]
    assert "was moved, renamed" in message and "your campaigns" in message
    assert "veillee new" not in message


@posix_only
def test_the_failure_of_a_phones_page_is_told_in_one_language(table):
    table.play("lang fr")
    heard, page = [], f"/{Links(table.campaign).token(TABLE)}/"
    client = create_app(table.path, reach_of(False, "", ""), heard.append).test_client()
    assert client.get(page).status_code == 200
    table.path.rename(table.path.with_name("other.db"))
    for _try in range(4):
        client.get(page + "sheet")
    assert heard and not any("There is no" in each or "was moved" in each for each in heard)


def test_a_conflict_copy_is_announced_once(table, tab):
    shutil.copy(table.path, table.path.with_name("01 (conflicted copy).db"))
    assert tab.look()["notices"] == []
    shutil.copy(table.path, table.path.with_name("0 (conflicted copy).db"))
    [notice] = tab.look()["notices"]
    assert "conflict copy of this campaign: “0 (conflicted copy)”" in notice["text"]
    tab.client.post(f"{tab.base}dismiss/{notice['id']}", headers=OURS)
    assert tab.look()["notices"] == []


def test_phones_that_are_cut_off_stay_so_said_until_they_are_served(table, browser):
    page = f"/{Links(table.campaign).token(TABLE)}/"
    create_app(table.path, reach_of(False, "", ""), print).test_client().get(page)
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        gm.type("note One.")
        gm.sees("pages are not served", "#notices")
        gm.type("serve 0")
        gm.page.locator("#notices p").wait_for(state="detached")


def test_a_notice_shows_what_to_type_without_backticks(table, browser):
    notices.leave(table.path, "test", "Type `discord all`, <b>now</b>.")
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        gm.sees("Type discord all, <b>now</b>.", "#notices")
        assert gm.page.inner_text("#notices code") == "discord all"


def test_an_opened_backup_is_said_to_be_a_copy_and_a_wrong_file_has_a_way_out(table):
    backup = shutil.copy(table.path, table.path.with_name("0.db.1.bak"))
    wrong = table.path.with_name("words.db")
    wrong.write_text("some words")
    with Desks(table.path) as desks:
        tab = Tab(table, desks)
        open_file(tab, backup)
        assert "Choose another file" in open_file(tab, wrong)["message"]
    assert "a new copy of the backup “0.db.1.bak”" in told(table.path.with_name("0-restored.db"))
