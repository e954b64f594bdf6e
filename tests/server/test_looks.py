"""The light and the dark look."""

from playwright.sync_api import expect

from tests.support import taps

LIGHT = "rgb(255, 255, 255)", "rgb(27, 36, 32)"
DARK = "rgb(27, 36, 32)", "rgb(237, 241, 236)"


def as_older_safari(route):
    route.fulfill(response=(sheet := route.fetch()), body=sheet.text().replace("light-dark", "no"))


def test_the_look_follows_the_system_until_one_is_chosen(server, open_page):
    def expect_look(background, ink):
        taps(page, "New game")
        expect(page.get_by_role("dialog")).to_have_css("background-color", background)
        expect(page.get_by_role("dialog")).to_have_css("color", ink)
        page.keyboard.press("Escape")

    page = open_page(server, color_scheme="light")
    page.route("**/*.css", as_older_safari)
    page.reload()
    expect_look(*LIGHT)
    page.emulate_media(color_scheme="dark")
    expect_look(*DARK)
    taps(page, "More", "Use the light look")
    expect_look(*LIGHT)
    page.emulate_media(color_scheme="light")
    taps(page, "More", "Use the dark look")
    expect_look(*DARK)
