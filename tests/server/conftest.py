import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
LISTEN = "window.said = []; speechSynthesis.speak = (words) => said.push(words.text);"

expect.set_options(timeout=20_000)


@pytest.fixture
def open_page():
    path = os.environ.get("DICEKEEPER_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    if not path:
        pytest.skip("no Chromium on PATH; DICEKEEPER_BROWSER can name one")
    errors = []
    with sync_playwright() as playwright:

        def open_(server, *flags, width=1366):
            browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])
            page = browser.new_page(viewport={"width": width, "height": 768})
            page.on("pageerror", lambda error: errors.append(error))
            page.add_init_script(LISTEN)
            page.goto(server.url)
            return page

        yield open_
    assert errors == []
