"""What is half written in a pane's form is still there after another pane, and after a reload."""

import pytest
from playwright.sync_api import expect

from tests.tracker.gm_screen.gm import Tapping, screen


@pytest.mark.full_only
def test_a_table_and_a_cues_name_outlast_another_pane_and_a_reload(table, browser):
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        page = gm.page
        gm.tap("Prep", "New table")
        page.fill("#table-name", "Loot")
        page.locator(".table-text").first.fill("A rusty key")
        gm.tap("New cue")
        page.fill("#cue-name-blank", "Ambush")
        page.reload()
        expect(page.locator("#cue-name-blank")).to_have_value("Ambush")
        gm.tap("New table")
        expect(page.locator("#table-name")).to_have_value("Loot")
        expect(page.locator(".table-text").first).to_have_value("A rusty key")
        gm.tap("Throw away what is not saved")
        expect(page.locator("#table-name")).to_have_value("")
