"""Two tabs and two phones, a bad network and restarts: each action that a page took counts once."""

import random
import time
from collections import Counter
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.search import SEARCH
from tests.tracker.gm_screen.bad_network import FAULTS, BadNetwork
from tests.tracker.gm_screen.gm import screen

SEEDS = {"usual": range(1), "full": range(2), "deep": range(30)}[SEARCH]
STEPS, RESTART_EVERY = 90, 30

# Each does what a hand would, and says whether the page took it: it is then on its way.
TAP = """(selector) => {
    const before = kept.waiting;
    document.querySelector(selector)?.click();
    return !!kept.waiting && kept.waiting !== before;
}"""
# A question may come at any moment, and a tap on anything else would rightly drop it.
NEXT_TURN = f"""() => !kept.asked && ({TAP})("#tab header .main")"""
TYPE = """([field, text, button]) => {
    if (courier.isBlocked || kept.asked) return false;
    document.querySelector(field).value = text;
    document.querySelector(button).click();
    if (!kept.waiting) document.querySelector(field).value = "";
    return !!kept.waiting;
}"""


class Servers(ExitStack):
    """The screen and the players' pages, which come back on the same ports."""

    def __init__(self, table, serving):
        super().__init__()
        self._table, self._serving, self.ports = table, serving, (0, 0)

    def start(self):
        path = self._table.path
        self.screen = self.enter_context(screen(path, "--port", self.ports[0]))
        shared = self.enter_context(self._serving(path, self.ports[1]))
        self.ports = urlsplit(self.screen).port, urlsplit(shared).port


def act_on_the_screen(page, chance, number):
    """The line that the page took, if it took one. To “Still play it?”, the GM says yes."""
    if page.evaluate("!!kept.asked"):
        page.evaluate(TAP, "#asking .main")
        return None
    if chance.random() < 0.5:
        return "next" if page.evaluate(NEXT_TURN) else None
    line = f"note Number {number}."
    return line if page.evaluate(TYPE, ["#line", line, "#typing button"]) else None


def act_on_a_phone(page, name, chance, number):
    if chance.random() < 0.5:
        is_taken = page.evaluate(TAP, '[data-act="give"]:not([data-to])')
        return f"give stock arrows 1 from {name}" if is_taken else None
    is_taken = page.evaluate(TYPE, ["#note", f"Number {number}.", '[data-act="note"]'])
    return f"note “Number {number}.” — {name}" if is_taken else None


def settle(tabs, phones):
    give_up = time.monotonic() + 90
    while any(page.evaluate("!!(kept.waiting || kept.asked)") for page in (*tabs, *phones)):
        assert time.monotonic() < give_up, "an action is never answered"
        for tab in tabs:
            tab.evaluate(TAP, "#asking .main")
        time.sleep(0.1)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.full_only
def test_each_action_that_a_page_took_is_stored_exactly_once(table, serving, browser, seed):
    table.play("session", "give all 99 arrows", "fight all")
    start, chance, taken = table.campaign.last.id, random.Random(seed), Counter()
    with Servers(table, serving) as servers, ExitStack() as stack:
        servers.start()
        to_screen, to_phones = networks = [
            stack.enter_context(BadNetwork(port, random.Random(f"{seed} {n}")))
            for n, port in enumerate(servers.ports)
        ]
        context = browser.new_context()
        tabs = [context.new_page(), context.new_page()]
        phones = {name: browser.new_page() for name in serving.links}
        for tab in tabs:
            tab.goto(to_screen.through(servers.screen))
        for name, phone in phones.items():
            phone.goto(to_phones.through(serving.links[name]))

        def someone_acts(number):
            who = chance.choice([0, 1, *phones])
            if who in phones:
                line = act_on_a_phone(phones[who], who, chance, number)
            else:
                line = act_on_the_screen(tabs[who], chance, number)
            taken.update([line] if line else [])

        for step in range(1, STEPS + 1):
            someone_acts(step)
            time.sleep(chance.random() / 5)
            if chance.random() < 0.04:
                chance.choice([*tabs, *phones.values()]).reload()
            if step % RESTART_EVERY == RESTART_EVERY // 2:
                servers.close()
                for meanwhile in range(4):
                    someone_acts(f"{step}-{meanwhile}")
                servers.start()
                for network in networks:
                    network.echo()
                for page in (*tabs, *phones.values()):
                    page.wait_for_function("() => !courier.isGone")
        settle(tabs, phones.values())
        for network in networks:
            network.echo()

    table.campaign.catch_up()
    assert Counter(each.line for each in table.campaign.lines_after(start)) == taken
    assert taken.total() >= 15 and set(to_screen.faults + to_phones.faults) == set(FAULTS)
    print(taken.total(), "actions;", dict(to_screen.faults + to_phones.faults))
