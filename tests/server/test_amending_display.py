"""Amendments that reach far, in past games beside a live one, in real Chromium."""

from playwright.sync_api import expect

from tests.support import tap, taps

FARKLE = "game farkle; players Ann, Bo; rule winning-score 3000; roll 5 5 5 5 5 2; stop 5 5 5 5 5"
FARKLE += "; roll 5 5 5 2 3 4; stop 5 5 5" * 3
YAHTZEE = "game yahtzee; players Cy; turn 1 1 2 2 2; score ones; turn 1 2 3 4 6; score full-house"
LIVE = "game score-pad; players Di; add 7 Di"


def test_past_games_are_mended_and_undo_goes_back_through_every_game(server, open_page):
    def totals():
        games = reversed(server.http.get("/api/games").json())
        return [total for game in games for total in game["totals"].values()]

    for record in (FARKLE, YAHTZEE):
        server.import_record(record)
    server.put_on_table(LIVE)
    page = open_page(server)
    draft, undone = page.locator(".draft"), page.locator("#undone-text")
    taps(page, "More", "Past games")

    page.locator(".past").nth(2).get_by_role("button", name="Timeline").click()
    taps(page, "Ann throws 2 5 5 5 5 5", "Change", "Change this 2", "Make it 5", "Show the effect")
    expect(draft).to_contain_text("The game now ends sooner. Ann wins.")
    taps(page, "Use the first fix, and remove the 4 moves after the end", "Save changes")
    expect(page.get_by_text("Your changes are saved.")).to_be_visible()
    page.keyboard.press("Escape")

    page.locator(".past").nth(1).get_by_role("button", name="Timeline").click()
    taps(page, "Cy scores 2 in ones", "Change")
    for answer in ("Choose again", "Swap them: in round 2, Cy scores 1 in ones"):
        page.locator(".editor select").first.select_option("full-house")
        tap(page, "Show the effect")
        expect(page.locator(".editor")).to_have_count(0)
        tap(page, answer)
    taps(page, "Save changes", "Undo the changes", "Redo the changes")
    expect(page.get_by_text("Moves in this game were changed.")).to_be_visible()
    for _ in range(2):
        page.keyboard.press("Escape")
    assert totals() == [3000, 500, 26, 7]
    page.reload()

    for button, said, after in [
        ("Undo", "past game of Yahtzee", [3000, 500, 2, 7]),
        ("Undo", "past game of Farkle", [2500, 1000, 2, 7]),
        ("Undo", "Di scores 7", [2500, 1000, 2, 0]),
        ("Redo", "Put back “Di scores 7", [2500, 1000, 2, 7]),
        ("Redo", "past game of Farkle", [3000, 500, 2, 7]),
    ]:
        tap(page, button)
        expect(undone).to_contain_text(said)
        assert totals() == after

    server.http.delete("/api/games/1")
    tap(page, "Undo")
    expect(page.locator("#undo")).to_have_attribute("title", "Take back “Di scores 7”")
    assert totals() == [2, 7]
