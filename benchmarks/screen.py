"""The GM's screen, in a real Chromium over loopback."""

import re
import shutil
import subprocess
import time
from statistics import median

from measuring import VEILLEE, heading, row
from playwright.sync_api import sync_playwright

# From the click until the frame after the one in which the answer was drawn.
TAP = """async (selector) => {
    const start = performance.now();
    const answered = new Promise((done) => addEventListener("answered", done, { once: true }));
    document.querySelector(selector).click();
    await answered;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const refusal = document.querySelector("#answer.refusal:not([hidden]), .card-mistake");
    if (refusal) throw Error("refused");
    return performance.now() - start;
}"""
TAPS = {
    "Next turn": "#tab [data-draft*='\"next\"']",
    "Hit, until its question": "#party [data-draft*='\"hit\"']",
    "the amount, until the bar moves": '#asking [data-field="amount"][data-value="1"]',
    "Undo": "#top [data-draft*='\"undo\"']",
}
FIGHT = "session\nheal all max\nnpc Brigand x12 pool 3 vigueur 4\nfight all brigands\n"


def screen_table(path, rounds):
    subprocess.run([VEILLEE, "play", path], input=FIGHT, text=True, capture_output=True, check=True)
    words = [VEILLEE, "screen", path, "--no-open", "--port", "0"]
    times = {name: [] for name in ("opening the page", *TAPS)}
    with (
        subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as server,
        sync_playwright() as playwright,
    ):
        try:
            link = re.search(r"http://\S+", server.stdout.readline())[0]
            quiet = ["--disable-background-networking", "--disable-component-update"]
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=quiet
            )
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            for _ in range(rounds):
                start = time.perf_counter()
                page.goto(link)
                page.wait_for_selector(".entry")
                times["opening the page"].append((time.perf_counter() - start) * 1000)
                for name, selector in TAPS.items():
                    time.sleep(0.2)
                    times[name].append(page.evaluate(TAP, selector))
        finally:
            server.terminate()
    yield from heading("on the screen, ms", "median", "worst")
    for name, each in times.items():
        yield row(name, f"{median(each):.0f}", f"{max(each):.0f}")
