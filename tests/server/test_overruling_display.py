"""Tapping a player to say whose turn it is, or to adjust their points."""

from playwright.sync_api import expect

from tests.support import tap, taps

TWO_BANKS = (
    "game farkle; players Ann, Bo, Cy; roll 5 5 5 2 3 4; stop 5 5 5; roll 6 6 6 2 3 4; stop 6 6 6"
)


def test_a_tap_on_a_player_overrules_the_game(server, open_page):
    game = server.put_on_table(TWO_BANKS)
    page = open_page(server)
    totals, ann = page.locator("#totals .total"), page.locator("#totals .tile").first
    ann.click()
    tap(page, "It is Ann's turn")
    expect(page.locator("#headline")).to_have_text("Ann's turn")
    tap(page, "Undo")
    expect(page.locator("#headline")).to_have_text("Cy's turn")

    ann.click()
    taps(
        page,
        "Earlier turns went to the wrong players…",
        "Cy, and move the later turns along",
        "Save changes",
    )
    expect(totals).to_have_text(["500", "0", "600"])
    tap(page, "Close")
    expect(page.locator("#headline")).to_have_text("Ann's turn")

    ann.click()
    page.get_by_label("Points for Ann").press_sequentially("50")
    tap(page, "Take from Ann")
    expect(totals).to_have_text(["450", "0", "600"])
    tap(page, "Scorecard")
    expect(page.locator(".card").first).to_contain_text("Adjusted: -50")
    assert server.record.endswith("up Cy\nroll 6 6 6 2 3 4\nstop 6 6 6\nadjust -50 Ann\n")
    assert "Ann,Adjusted,-50," in server.http.get(f"/api/games/{game}/exports/csv").text


def test_two_who_played_out_of_order_swap_their_turns(server, open_page):
    server.put_on_table(TWO_BANKS)
    page = open_page(server)
    page.locator("#totals .tile").last.click()  # who is up
    taps(page, "Earlier turns went to the wrong players…", "The turn before")
    taps(page, "Bo, and Ann played next", "Save changes", "Close")
    expect(page.locator("#totals .total")).to_have_text(["600", "500", "0"])
    expect(page.locator("#headline")).to_have_text("Cy's turn")


def test_giving_a_turn_away_starts_at_one_that_was_played_and_calls_no_past_turn(server, open_page):
    server.put_on_table(TWO_BANKS + "; adjust 50 Ann")
    page = open_page(server)
    page.locator("#totals .tile").first.click()
    tap(page, "Earlier turns went to the wrong players…")
    expect(page.get_by_text("Who really played Bo's turn in round 1?")).to_be_visible()
    taps(page, "Cy, and move the later turns along", "Save changes", "Close")
    expect(page.locator("#headline")).to_have_text("Ann's turn")
    assert "It is Cy's turn." not in server.game["calls"]
