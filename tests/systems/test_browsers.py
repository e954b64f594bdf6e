"""Firefox and WebKit, Safari's engine. Run by `.ci/browsers`; SCREENSHOTS=FOLDER saves pictures."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from rules.games import GAMES
from server import site
from server.table.demo import any_game
from tests.server.conftest import filmed, opening_video  # noqa: F401
from tests.support import game_of
from tests.systems.framing import Framing
from tests.systems.visitor import Visitor
from tests.tour import states

PHONE, LAPTOP = (390, 664), (1280, 720)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.set_preference("network.dns.disabled", True)  # it has no business elsewhere
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


@pytest.fixture(scope="module", params=[firefox, webdriver.WebKitGTK], ids=["firefox", "webkit"])
def driver(request):
    with request.param() as driver:
        print(driver.name, driver.capabilities["browserVersion"])
        driver.command_executor.client_config.timeout = 120
        driver.set_script_timeout(90)
        driver.set_window_size(1400, 1000)
        yield driver


@pytest.fixture(autouse=True)
def framed(monkeypatch):
    def build(*parts, plain=site.build):
        pages = plain(*parts)
        pages.add_middleware(Framing)
        return pages

    monkeypatch.setattr(site, "build", build)


def arrive(driver, server, screen):
    visitor = Visitor(driver, server)
    visitor.resize(*screen)
    visitor.go(server.url)
    return visitor


def faults_in(visitor, state):
    """At each size, ending at a laptop's."""
    for width, height in (PHONE, LAPTOP):
        visitor.resize(width, height)
        if folder := os.environ.get("SCREENSHOTS"):
            visitor.screenshot(f"{folder}/{visitor.driver.name}-{width}-{state}.png")
        yield from ((state, width, fault) for fault in visitor.faults())


def test_a_whole_game_by_hand_on_a_phone(driver, server):
    visitor = arrive(driver, server, PHONE)
    visitor.tap("Score by hand")
    visitor.click("#kinds label", "Yahtzee")
    driver.find_element(By.CSS_SELECTOR, "#seats input").send_keys("Zoë")
    visitor.tap("Start")
    setup = GAMES["yahtzee"].chosen(["Zoë"], {})
    steps, titles = list(any_game.script(setup)), setup.choices["box"]
    for step in (step for step in steps if step.move.kind == "score"):
        visitor.until(lambda: len(visitor.read(".typed .blank")) == 5, "the next turn")
        for face in step.before.waiting[0].faces:
            visitor.tap(f"Enter {face}")
        visitor.click("#cards button:enabled", f" in {titles[step.move.box]}$")
    visitor.see("#finale")
    truth = steps[-1].after.totals
    assert game_of(server.record).totals == truth
    assert visitor.read("#totals .total") == [str(truth["Zoë"])]
    assert [*faults_in(visitor, "yahtzee-over")] == []


def test_each_page_loads_and_fits(driver, filmed):  # noqa: F811
    visitor = arrive(driver, filmed, LAPTOP)
    assert [f for state in states(visitor, filmed) for f in faults_in(visitor, state)] == []


def test_yahtzee_and_its_overlay_load_and_fit(driver, server):
    server.http.post("/api/camera", json={"choice": "off"})
    server.put_on_table("game yahtzee; players Ann, Bo, Cy; roll 3 3 3 5 5")
    visitor = arrive(driver, server, LAPTOP)
    visitor.see("#cards td")
    faults = [*faults_in(visitor, "yahtzee")]
    visitor.go(f"{server.url}/overlay")
    visitor.see("#throw .die")
    assert [*faults, *faults_in(visitor, "overlay")] == []


def test_a_button_grows_with_its_label(driver, server):
    server.put_on_table("game yahtzee; players Ann-Christine, Bartholomew, Maximilian")
    visitor = arrive(driver, server, PHONE)
    visitor.tap("New game")
    visitor.see("#rematch")
    assert visitor.run("return rematch.scrollHeight - rematch.clientHeight") == 0
    assert visitor.run("return rematch.offsetHeight") > 50


def test_each_kind_of_fault_would_be_noticed(driver, server):
    visitor = arrive(driver, server, PHONE)
    visitor.run("""
        document.body.style.width = "500px";
        for (const code of ["throw Error('thrown')", "import('/lazy.js')", "import '/eager.js'"])
          document.head.append(
            Object.assign(document.createElement("script"), { type: "module", text: code }));
    """)
    visitor.until(lambda: visitor.run("return top.errors.length") == 3, "three errors")
    assert "html is too wide" in visitor.faults()
