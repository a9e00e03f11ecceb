"""Nothing on a page covers anything else, on a phone, a laptop or a TV."""

import pytest

from tests.support import ROOT
from tests.tracker.web.test_pages import exported

SIZES = [(390, 844), pytest.param((1280, 800), marks=pytest.mark.full_only), (1920, 1080)]
COVERED = """async () => {
    const covered = new Set();
    for (let y = 0; y < document.body.scrollHeight; y += 120) {
        scrollTo(0, y);
        for (const part of document.querySelectorAll(".chart, button, a, input, summary")) {
            const box = part.getClientRects()[0];
            if (!box || !part.checkVisibility()) continue;
            for (const [x, y] of [[box.left + 6, box.top + 6], [box.right - 6, box.bottom - 6]]) {
                const top = document.elementFromPoint(x, y);
                const isOther = top && !part.contains(top) && !top.contains(part);
                if (isOther) covered.add(part.textContent);
            }
        }
    }
    return [...covered];
}"""
OVERPRINTED = """() => {
    const box = (part) => {
        const range = document.createRange();
        range.selectNodeContents(part);
        return (part.matches("dt") ? range : part).getBoundingClientRect();
    };
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    return [...document.querySelectorAll(".chart, .card")].flatMap((frame) => {
        const parts = [...frame.querySelectorAll("text, dt, .bar")], edge = box(frame);
        return parts.filter((part) => box(part).left < edge.left || box(part).right > edge.right
            || parts.some((other) => other !== part && meet(box(part), box(other))),
        ).map((part) => part.textContent);
    });
}"""
RULESET = """
[gauges.wide]
names = "Incommensurabilité"
range = [-4, 100]

[calendar]
today = "1 Vendémiaire-le-Long 1"
months = [{ name = "Vendémiaire-le-Long", days = 30 }]
"""


@pytest.mark.parametrize("size", SIZES)
def test_nothing_covers_a_chart_or_a_control(new_table, serving, browser, size):
    table = new_table(*(ROOT / "tracker/demo/en.txt").read_text(encoding="utf-8").splitlines())
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    with serving(table.path) as url:
        for link in (f"{url}recap/1", f"{url}recap/2", serving.links["Itzili"], url):
            page.goto(link)
            assert page.evaluate(COVERED) == [], link
    page.close()


@pytest.mark.parametrize("size", SIZES)
def test_no_label_runs_into_another_or_under_a_bar(new_table, browser, tmp_path, size):
    (tmp_path / "wide.toml").write_text(RULESET, encoding="utf-8")
    table = new_table(
        "pj Ana Lance 9", f"import {tmp_path / 'wide.toml'}", game="midjatt", lang="fr"
    )
    table.play(
        "note Départ.",
        "stock eau 900000",
        "Incommensurabilité ana -102",
        "attend 3j 12h",
        "stock eau 3",
    )
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.goto(exported(table))
    assert page.locator(".mark").count() and page.evaluate(OVERPRINTED) == []
    page.close()


def test_no_french_line_can_start_with_a_sign(new_table):
    table = new_table("pj Ana phy 2 esp 2 pre 2", "note « Quoi ? » Rien ; partons !", lang="fr")
    assert "«\u00a0Quoi\u00a0?\u00a0» Rien\u00a0; partons\u00a0!" in table.recap("html")
