"""Each page and state under axe-core. SCREENSHOTS=FOLDER saves a picture of each as well."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.lengths import short_and_long
from tests.support import tap, taps
from tests.tour import states

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SCREENS = [(390, 844, "light"), (1280, 720, "dark"), (1920, 1080, "light")]


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    return page.evaluate("""async () => {
      const { violations } = await axe.run({ resultTypes: ["violations"] });
      return violations.map(({ id, nodes }) => [id, nodes[0].html]);
    }""")


class Visitor:
    def __init__(self, page):
        self.page, self.go = page, page.goto

    def tap(self, name):
        tap(self.page, name)

    def follow(self, link):
        self.page.get_by_role("link", name=link).first.click()

    def escape(self):
        self.page.keyboard.press("Escape")

    def see(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()


@pytest.mark.slow
@pytest.mark.skipif(not AXE.exists(), reason="needs `npm ci`")
@short_and_long("examined", SCREENS[:2], SCREENS)
def test_axe_finds_nothing_and_nothing_overflows(filmed, open_page, examined):
    page, faults = open_page(filmed), []
    for state in states(Visitor(page), filmed):
        for width, height, scheme in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{width}-{state}.png")
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((state, width, "overflows"))
            if (width, height, scheme) in examined:
                faults += [(state, width, *fault) for fault in violations(page)]
    assert faults == []


@pytest.mark.slow
@pytest.mark.skipif(not AXE.exists(), reason="needs `npm ci`")
def test_axe_finds_nothing_in_the_camera_s_set_up(server, open_page):
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    page = open_page(server, *flags, width=360)
    for names, selector in [
        (["Use a camera"], "[src^='data:image/jpeg']"),
        (["Use my phone"], ".qr"),
        (["Back", "fake_device_0"], "#activity"),
    ]:
        taps(page, *names)
        Visitor(page).see(selector)
        page.evaluate("document.querySelector('#camera details').open = true")
        assert violations(page) == []
        assert page.evaluate("camera.scrollWidth <= camera.clientWidth")
