"""A GM at the screen: in a browser, by taps or by keys."""

import math
import re
import time
from contextlib import contextmanager

from tests.support import running

DOUBLE_TAP = 0.45  # seconds: a little more than the page's own
TABLET = {"size": (768, 1024), "has_touch": True, "is_mobile": True}
LONG_NAMES = ("Marie-Éléonore de Montfaucon", "Frère Anselme", "Jean-Christophe le Borgne", "Mira")


def crowd(table):
    """Make it six characters, in a fight with twelve foes, and with some secrets."""
    table.play(*(f"pc {name} phy 2 esp 2 pre 2" for name in LONG_NAMES))
    table.play(
        "stock rations 60 water 40", "place Tlacopan", "travel 1d", "wound mira serious bite"
    )
    table.play("npc Pillard x12 pool 3 vigueur 4", "secret npc Ombre pool 4", "hit pillard3 4")
    table.play("secret note The guide lies.", "prep ambush: scene Arrows", "fight all pillards")


@contextmanager
def screen(*words, home=None):
    """The link that `veillee screen` prints."""
    folders = {"HOME": "", "XDG_STATE_HOME": "state", "XDG_DOCUMENTS_DIR": "Documents"}
    env = {name: str(home / folder) for name, folder in folders.items()} if home else {}
    port = () if "--port" in words else ("--port", "0")
    with running("screen", "--no-open", *port, *words, env=env) as server:
        yield re.search(r"http://\S+", server.stdout.readline())[0]


class Tapping:
    def __init__(self, browser, link, size=(1366, 768), **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self.page, self.errors, self.taps = context.new_page(), [], 0
        self.page.on("pageerror", self.errors.append)
        self.page.goto(link)
        self._last = (0, (0, 0))

    def find(self, label, within="body"):
        part = self.page.locator(within)
        named = (
            part.get_by_role(role, name=label, exact=True) for role in ("button", "radio", "switch")
        )
        button, radio, switch = named
        folded = part.locator(
            f'summary[aria-label="{label}"], summary:has(span:text-is("{label}"))'
        )
        if label == "Yes":  # a preview's button is named after its effect
            button = button.or_(part.locator('[data-reply="yes"]'))
        chip = part.locator(f'#card [data-value="{label}"]:has(b)')  # a trait, with its value
        return button.or_(chip).or_(radio).or_(switch).or_(folded).first

    def tap(self, *labels, within="body"):
        for label in labels:
            self.press(self.find(label, within))
            self.taps += 1
            self.page.wait_for_selector("body:not([aria-busy])")

    def reply(self, *labels):
        self.tap(*labels, within="#asking")

    def play(self):
        """A card's main button."""
        self.press(self.page.locator("#play"))
        self.taps += 1
        self.page.wait_for_selector("body:not([aria-busy])")

    def on(self, name, *labels):
        self.tap(*labels, within=f'article[aria-label="{name}"]')

    def press(self, target):
        target.scroll_into_view_if_needed()
        box, (at, place) = target.bounding_box(), self._last
        centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if math.dist(centre, place) < 40:
            time.sleep(max(0, at + DOUBLE_TAP - time.monotonic()))
        target.click()
        self._last = (time.monotonic(), centre)

    def blank(self, label):
        """A card's labels have no question mark. A field that is folded is unfolded first."""
        label = label.removesuffix("?").rstrip()
        folded = self.page.locator("#card .card-extra[data-unfold]").get_by_text(label, exact=True)
        if folded.count() and folded.first.is_visible():
            self.press(folded.first)
        blanks = self.page.locator("form :is(input, textarea)")
        return blanks.and_(self.page.get_by_label(label, exact=True))

    def faces(self, faces):
        """On the pad. They are not counted among the taps."""
        for face in faces.split():
            self.press(self.page.locator(f'#pad [data-face="{face}"]'))
            self.page.wait_for_selector("body:not([aria-busy])")

    def fill(self, blanks):
        for label, text in blanks.items():
            blank = self.blank(label)
            self.press(blank)
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.type(str(text))

    def type(self, line):
        """Where the caret is."""
        self.page.keyboard.type(line)
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector("body:not([aria-busy])")

    def sees(self, text, within="body"):
        self.page.locator(within).get_by_text(text).locator("visible=true").first.wait_for()

    def has_logged(self, line):
        """Wait for the entry of that line. The log holds it, even if it does not show it."""
        self.page.locator(".log-typed", has_text=line).first.wait_for(state="attached")

    @property
    def line(self):
        return self.page.get_by_label("Line", exact=True).input_value()


class Keying(Tapping):
    """It never touches the mouse."""

    def press(self, target):
        target.wait_for()
        where = """(target) => {
            const radios = target.type === "radio" && document.activeElement.name === target.name;
            if (target === document.activeElement) return "";
            const isBefore = target.compareDocumentPosition(document.activeElement) & 4;
            return radios ? "ArrowDown" : isBefore ? "Shift+Tab" : "Tab";
        }"""
        handle = target.element_handle()
        for _ in range(300):
            if not (key := handle.evaluate(where)):
                break
            self.page.keyboard.press(key)
        assert not key, "the keyboard can't reach it"
        kind = handle.evaluate("(target) => target.type")
        if kind not in ("text", "textarea"):
            self.page.keyboard.press("Space" if kind in ("checkbox", "radio") else "Enter")
