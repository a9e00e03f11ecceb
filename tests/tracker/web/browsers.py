"""One way to drive a phone in two engines. Playwright can't drive a Firefox that is not its own."""

import socket
import time
from contextlib import contextmanager

_FIND = """
    return [...document.querySelectorAll("button, summary")].find(
        (e) => e.textContent.trim() === arguments[0] && e.offsetParent && !e.disabled) || null"""


class Browsed:
    def until(self, script, *arguments):
        deadline = time.monotonic() + 30
        while not (found := self.run(script, *arguments)):
            assert time.monotonic() < deadline, self.run("return document.body.innerText")
            time.sleep(0.05)
        return found

    def shows(self, text):
        return self.until("return document.body.innerText.includes(arguments[0])", text)

    def stops_showing(self, text):
        return self.until("return !document.body.innerText.includes(arguments[0])", text)

    def tap(self, *labels):
        for label in labels:
            self.until(_FIND.replace("return", "return !!(") + ")", label)
            self.click(label)


class ChromiumPhone(Browsed):
    def __init__(self, browser, url):
        self.page = browser.new_page(viewport={"width": 360, "height": 640})
        self.page.goto(url)

    def run(self, script, *arguments):
        return self.page.evaluate(f"(all) => (function () {{{script}}})(...all)", list(arguments))

    def click(self, label):
        self.page.evaluate_handle(f"(one) => (function () {{{_FIND}}})(one)", label).click()

    def type(self, selector, text):
        self.page.locator(selector).press_sequentially(text)


class FirefoxPhone(Browsed):
    def __init__(self, marionette, url):
        self._marionette, self._window = marionette, marionette.open("window")["handle"]
        self._in_front().set_window_rect(width=500, height=700)
        marionette.navigate(url)

    def _in_front(self):
        self._marionette.switch_to_window(self._window)
        return self._marionette

    def run(self, script, *arguments):
        return self._in_front().execute_script(script, arguments, sandbox=None)

    def click(self, label):
        self.run(_FIND, label).click()

    def type(self, selector, text):
        self._in_front().find_element("css selector", selector).send_keys(text)


@contextmanager
def firefox(program):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    offline = {"network.dns.disabled": True, "network.trr.mode": 5}
    marionette = Marionette(port=port, bin=program, headless=True, gecko_log="-", prefs=offline)
    try:
        marionette.start_session()
        yield marionette
    finally:
        marionette.instance.close(clean=True)
