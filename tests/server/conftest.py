import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import eventually, opening, write_video
from vision.render.film import Film

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
LISTEN = """
window.said = [];
window.voices = [{ localService: true, lang: "en-GB" }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = (words) => said.push(words.text);
"""

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def opening_video(tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("film") / "opening.mp4", opening(Film(4)))


@pytest.fixture
def filmed(start_server, opening_video):
    """A server whose camera has seen Ann throw 1 1 2 3 4 5 6 6."""
    server = start_server("--source", opening_video)
    server.new_game("Ann", "Bo")
    eventually(lambda: server.board["roll"] and server.state["camera"]["state"] == "ended")
    return server


@pytest.fixture
def open_page():
    path = os.environ.get("DICEKEEPER_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    if not path:
        pytest.skip("no Chromium on PATH; DICEKEEPER_BROWSER can name one")
    errors = []
    with sync_playwright() as playwright:

        def open_(server, *flags, width=1366, url=None, **context):
            browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])
            page = browser.new_page(viewport={"width": width, "height": 768}, **context)
            page.on("pageerror", lambda error: errors.append(error))
            page.add_init_script(LISTEN)
            page.goto(url or server.url)
            return page

        yield open_
    assert errors == []
