"""Take the guide's pictures again, in both languages: `python -m tests.pictures`."""

import io
import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import ROOT, veillee
from tests.tracker.gm_screen.gm import Tapping, screen
from tracker.i18n import _, speaking

# Played after the demo. Both languages understand English commands, but a picture shows its lines.
LINES = {
    "en": """place The white temple
        route The white temple to Salt flats 2d
        route Salt flats to Tlacopan 2d
        route The white temple to The well 2d 12h
        route The well to Tlacopan 3d
        source water at The well
        stock rations 80 water 44
        prep ambush: npc Raider x4 pool 3 vigueur 4
        clock Ritual 6 every 2d
        tick ritual 2
        secret note The cistern is poisoned.
        scene The wardens wake
        npc Sentry x4 pool 3 vigueur 5 impact 2
        fight itz sentries yao nen coy
        attack itz phy+lance vs sentry1 = 6>2 5 5 / 5 2 1
        next""",
    "fr": """lieu Le temple blanc
        route Le temple blanc à Les salines 2j
        route Les salines à Tlacopan 2j
        route Le temple blanc à Le puits 2j 12h
        route Le puits à Tlacopan 3j
        source eau à Le puits
        stock vivres 80 eau 44
        prépare embuscade : pnj Pillard x4 réserve 3 vigueur 4
        horloge Rituel 6 tous les 2j
        avance rituel 2
        secret note La citerne est empoisonnée.
        scène Les gardiens s'éveillent
        pnj Garde x4 réserve 3 vigueur 5 impact 2
        combat itz gardes yao nen coy
        attaque itz phy+lance contre garde1 = 6>2 5 5 / 5 2 1
        suivant""",
}
NAMES = {"en": "Salt", "fr": "Le sel"}
ASKED = {
    "en": "ask itz phy+survie vs 2: leap the pit",
    "fr": "demande itz phy+survie contre 2 : sauter la fosse",
}
ROLLED = {"en": "roll coy esp+pistage vs 2 =", "fr": "jet coy esp+pistage contre 2 ="}


def take(browser, path, tongue):
    def shot(name, page=None):
        (page or gm.page).wait_for_timeout(700)
        taken = Image.open(io.BytesIO((page or gm.page).screenshot())).convert("RGB")
        smaller = taken.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        smaller.save(ROOT / "tracker/guide" / tongue / f"{name}.png", optimize=True)

    with screen(path, home=path.parent) as link:
        gm = Tapping(browser, link, (1280, 720), color_scheme="dark")
        shot("screen")
        gm.page.locator('article[aria-label="Itzili"] [data-pane]').first.click()
        shot("sheet")
        gm.tap(_("Close"), within="#pane")
        gm.page.locator("#line").focus()
        gm.type(ROLLED[tongue])
        shot("roll")
        gm.page.keyboard.press("Escape")
        gm.tap(_("Prep"))
        shot("secrets")
        gm.tap(_("Road"))
        gm.page.locator('#tab [data-to][aria-label="Tlacopan"]').first.dispatch_event("click")
        shot("road")
        gm.tap(_("Fight"))
        gm.page.locator("#log article summary").nth(-2).click()
        gm.page.locator("#log details[open]").get_by_role("button", name=_("Fix")).click()
        shot("fix")
        gm.page.keyboard.press("Escape")
        gm.page.locator("#line").fill("")
        gm.type(ASKED[tongue])
        gm.type("serve")
        gm.type("invite itz")
        address = re.findall(r"http://\S+", gm.page.locator("#answer").inner_text())[-1]
        shot("phone", Tapping(browser, address, (390, 640), color_scheme="dark").page)
        gm.type("serve stop")
        gm.tap(_("End session"))
        shot("recap")


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for tongue, lines in LINES.items():
            campaign = Path(folder, NAMES[tongue] + ".db")
            veillee("demo", campaign, "--lang", tongue, env={"XDG_STATE_HOME": folder})
            veillee("play", campaign, typed=lines, env={"XDG_STATE_HOME": folder})
            with speaking(tongue):
                take(chromium, campaign, tongue)
