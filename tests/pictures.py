"""Take the guide's pictures in both languages, and the README's: `python -m tests.pictures`."""

import base64
import io
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.conftest import CHROMIUM_FLAGS
from tests.support import ENGLISH, ROOT, VEILLEE, veillee
from tests.tracker.gm_screen.gm import Tapping
from tracker.i18n import _, speaking

LAPTOP, PHONE = (1366, 768), (390, 720)
ROLL = """[data-draft*='"command": "roll"']"""

# Played after the demo. Both languages understand English commands, but a picture shows its lines.
STORIES = {
    "en": {
        "campaign": "The Salt Road",
        "home": "Bitterwell",
        "cue": "Salt wraiths",
        "rest": """consequence yao The acolytes keep his bow as a pledge.
            stock water +36 rations +50
            drink all 3
            secret note The cistern is haunted. The acolytes know it.""",
        "fight": """cue Salt wraiths
            attack itz phy+lance vs wraith1 with spear = 6>2 5 5 3 1 / 5 2 1
            next""",
        "ask": "ask itz phy+survie vs 2: leap across the cistern",
    },
    "fr": {
        "campaign": "La route du sel",
        "home": "Puits-Amer",
        "cue": "Spectres de sel",
        "rest": """conséquence yao Les acolytes gardent son arc en gage.
            stock eau +36 vivres +50
            boit tous 3
            secret note La citerne est hantée. Les acolytes le savent.""",
        "fight": """déclenche Spectres de sel
            attaque itz phy+lance contre spectre1 avec sagaie = 6>2 5 5 3 1 / 5 2 1
            suivant""",
        "ask": "demande itz phy+survie contre 2 : sauter par-dessus la citerne",
    },
}

OVERVIEW = """
<body style="margin: 0; background: #3b2f27">
<style>img {{ position: absolute; border-radius: 12px }}</style>
<img src="{screen}" style="left: 20px; top: 20px">
<img src="{phone}" style="left: 1406px; top: 20px; border-radius: 28px; height: 768px">
<img src="{story}" style="left: 1842px; top: 20px">
"""
OVERVIEW_SIZE, STORY_SIZE = (2382, 808), (520, 768)


@contextmanager
def screen(campaign):
    """The link of a screen that is started as a GM would start it.

    A forked one won't do: its players' server would import this module again, and with it
    `tests.support`, which moves the state folder that holds the links.
    """
    command = [VEILLEE, "screen", "--no-open", "--port", "0", campaign]
    env = ENGLISH | {"XDG_STATE_HOME": str(campaign.parent)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def photograph(page):
    """The page once it is still, with no pointer or caret in it."""
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    page.wait_for_load_state()
    page.wait_for_timeout(400)
    return page.screenshot(animations="disabled")


def save(picture, path):
    """Write it in 256 colours, which more than halves its size."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    smaller = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    smaller.save(path, optimize=True)


def type_lines(gm, lines):
    for line in lines.splitlines():
        gm.page.fill("#line", line.strip())
        gm.type("")


def before_the_fight(gm, story):
    """Yield each picture's name once the screen shows it."""
    type_lines(gm, story["rest"])
    gm.on("Itzili", "Itzili")
    yield "sheet"
    gm.tap(_("Close"), within="#pane")

    gm.tap(_("Prep"), within="#tabs")
    gm.press(gm.page.locator("#tab [data-pane]", has_text=story["cue"]).first)
    yield "secrets"
    gm.tap(_("Close"), within="#pane")

    gm.tap(_("Road"), within="#tabs")
    gm.press(gm.page.locator("#tab button[data-destination]", has_text=story["home"]).first)
    yield "road"


def in_the_fight(gm, story):
    """Yield each picture's name once the screen shows it."""
    gm.tap(_("Fight"), within="#tabs")
    type_lines(gm, story["fight"])
    yield "screen"

    gm.press(gm.page.locator(f'#party [aria-label="Coyotl"] {ROLL}').first)
    gm.reply("Esprit", "Pistage", "Difficile 2")
    gm.faces("5 2 6")
    yield "roll"
    gm.reply(_("Cancel"))

    attack = gm.page.locator("#log article", has_text="Lance").last
    gm.press(attack.locator(".menu > summary"))
    gm.tap(_("Fix"), within="#log details[open]")
    yield "fix"
    gm.reply(_("Cancel"))


def phone_with_a_roll(browser, gm, story):
    """Itzili's page, once it shows the roll that is asked of her."""
    type_lines(gm, f"{story['ask']}\nserve 0\ninvite itz")
    address = re.search(r"http://\S+", gm.page.inner_text("#answer"))[0]
    page = Tapping(browser, address, PHONE, color_scheme="dark").page
    page.wait_for_selector("#request [data-face]", timeout=10_000)
    return page


def take(browser, campaign, story):
    """Every picture of one guide, by name."""
    taken = {}
    with screen(campaign) as link:
        gm = Tapping(browser, link, LAPTOP)
        gm.page.set_default_timeout(10_000)
        for part in (before_the_fight, in_the_fight):
            for name in part(gm, story):
                taken[name] = photograph(gm.page)

        taken["phone"] = photograph(phone_with_a_roll(browser, gm, story))
        type_lines(gm, "serve stop\nundo\nundo\nundo\nundo")  # back to before the fight
        gm.tap(_("World"), within="#tabs")

        gm.tap(_("End session"))
        gm.page.wait_for_selector("#pane iframe")
        taken["recap"] = photograph(gm.page)
    return taken


def compose_overview(browser, campaign, taken):
    """The screen, a phone and the first session's recap, side by side."""
    page = browser.new_page(viewport={"width": STORY_SIZE[0], "height": STORY_SIZE[1]})
    recap = veillee("recap", campaign, "--session", "1", "--format", "html", fresh=True)
    page.set_content(recap.stdout)
    parts = {"screen": taken["screen"], "phone": taken["phone"], "story": photograph(page)}
    sources = {
        name: "data:image/png;base64," + base64.b64encode(picture).decode()
        for name, picture in parts.items()
    }
    page = browser.new_page(viewport={"width": OVERVIEW_SIZE[0], "height": OVERVIEW_SIZE[1]})
    page.set_content(OVERVIEW.format(**sources))
    return photograph(page)


def illustrate(tongue):
    story = STORIES[tongue]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-lcd-text", *CHROMIUM_FLAGS]
        )
        campaign = Path(folder, story["campaign"] + ".db")
        veillee("demo", campaign, "--lang", tongue, env={"XDG_STATE_HOME": folder}, fresh=True)
        with speaking(tongue):
            taken = take(browser, campaign, story)
        for name, picture in taken.items():
            save(picture, ROOT / "tracker/guide" / tongue / f"{name}.png")
        if tongue == "en":
            save(compose_overview(browser, campaign, taken), ROOT / "docs/overview.png")


if __name__ == "__main__":
    with ProcessPoolExecutor(len(STORIES)) as pool:
        list(pool.map(illustrate, STORIES))
