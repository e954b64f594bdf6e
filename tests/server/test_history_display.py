"""Disputes and past games, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import amend, change, eventually, tap, taps

THROWN = "game rollacka; players Ann, Bo; numbers 2 5; roll 5 5 3 4 6 6 4 3"
AXES = [("x", "width"), ("y", "height")]


@pytest.mark.slow
def test_a_box_shows_its_picture_and_its_throw_is_amended(filmed, open_page):
    filmed.edit("done")
    place = [box["face"] for box in filmed.board["cards"][0]["turns"][0]["boxes"]].index(3)
    page = open_page(filmed)
    taps(page, "Scorecard", "3 for a 3. Why?")
    expect(page.get_by_label("Why", exact=True)).to_contain_text("so it counts its face. Round 1:")
    expect(page.locator(".shot .outline")).to_have_count(8)
    expect(page.locator(".shot img")).to_have_js_property("naturalWidth", 960)
    die = page.locator(".shot .outline").first
    close = die.bounding_box()
    label = die.locator("b").bounding_box()
    gaps = [abs(label[at] + label[by] / 2 - close[at] - close[by] / 2) for at, by in AXES]
    assert max(gaps) > close["width"] / 2 + min(label["width"], label["height"]) / 2
    tap(page, "Zoom in")
    assert die.bounding_box()["width"] > 1.3 * close["width"]
    page.locator(".readings button").first.click()
    assert die.bounding_box()["width"] > 100
    expect(die).to_be_in_viewport(ratio=0.999)
    tap(page, "Replay")
    expect(page.locator(".shot img")).to_have_js_property("naturalWidth", 560)
    page.get_by_label("Moment in the replay").fill("2")
    filmed.edit("moves", move={"kind": "pause"})  # which redraws the timeline, but not the replay
    expect(page.locator(".moments")).to_contain_text("The game is paused")
    expect(page.locator(".shot img")).to_have_js_property("naturalWidth", 560)

    for name in ["Change", "Change this 3", "Make it 2", "Show the effect"]:
        tap(page, name)
    expect(page.locator(".effect")).to_have_text("Ann: 21 → 18 · Bo: stays at 0")
    expect(page.get_by_role("button", name="Save changes")).to_have_count(0)
    tap(page, "Instead: Ann keeps 1 1 2 2 4 5 6 6")
    page.get_by_label("Changed by").fill("<i>Bo</i>")
    tap(page, "Save changes")
    expect(page.locator("#totals .total")).to_have_text(["18", "0"])
    box = filmed.board["cards"][0]["turns"][0]["boxes"][place]
    assert (box["face"], box["points"]) == (2, 0)
    expect(page.get_by_label("Why", exact=True)).to_contain_text("this 2 counts 0")
    tap(page, "Previous")
    page.evaluate("fetch('api/games/1/timeline')")  # time for any late reply
    expect(page.get_by_text("Your changes are saved.")).to_be_visible()
    expect(page.locator(".draft")).to_have_count(0)
    tap(page, "Next")
    expect(page.get_by_label("On record")).to_contain_text("1 1 2 3 4 5 6 6: by the referee")
    expect(page.get_by_label("On record")).to_contain_text("by <i>Bo</i> on the computer")


@pytest.mark.slow
def test_a_record_is_imported_explained_added_to_and_deleted(server, open_page, tmp_path):
    (record := tmp_path / "game.txt").write_text(
        "game roll-for-it\nplayers Ann, Bo\ncard A 1 1\ncard B 2 2\ncard C 3 3\n"
        "roll 1 1 2 2 5 6\nplace A 1 1\nend\n"
    )
    page = open_page(server, width=390)
    tap(page, "More")
    tap(page, "Past games")
    expect(page.locator("#past-games")).to_be_visible()
    page.set_input_files("#record-file", record)
    expect(page.locator(".past")).to_contain_text("Not finished · Ann 2 · Bo 0")
    tap(page, "Go on playing")
    taps(page, "Scorecard", "A card of 2 points. Why?")
    expect(page.get_by_label("Why", exact=True)).to_contain_text("placed 1 1 from this throw")
    for name in ["Next", "Next", "Insert before", "Dice placed", "Make it 2", "Make it 2"]:
        tap(page, name)
    page.locator(".editor select").select_option("B")
    for name in ["Show the effect", "Save changes"]:
        tap(page, name)
    expect(page.locator("#totals .total")).to_have_text(["4", "0"])
    eventually(lambda: page.keyboard.press("Escape") or not page.locator("dialog[open]").count())
    taps(page, "More", "Past games", "Delete")
    expect(page.locator("#confirm")).to_contain_text(re.compile("Roll For It! of .+ for good"))
    tap(page, "Cancel")
    expect(page.locator("#confirm")).to_have_count(0)
    assert len(server.http.get("/api/games").json()) == 1
    taps(page, "Delete", "Delete it")
    expect(page.locator(".past")).to_have_count(0)
    expect(page.locator("#welcome")).to_be_visible()


CARDS = "game roll-for-it; players Ann, Bo; card A 1 1; card B 2 2; card C 3 3; "
WON = CARDS + "roll 1 1 2 2 5 6; place A 1 1; card A 4 4; end; end; " + "end; " * 600
WON += "points B 40; roll 2 2 1 1 1 1; place B 2 2"


def open_past_games(page):
    for name in ["More", "Past games"]:
        tap(page, name)
    return page.locator("#past-games")


@pytest.mark.slow
def test_a_past_game_is_shown_and_amended_beside_the_live_one(server, open_page):
    server.import_record(WON)
    server.new_game("Cy")
    live, page = server.game, open_page(server)
    past = open_past_games(page).locator(".past").last
    tap(page, "Show the scores")
    expect(page.locator("#past-scores .total")).to_have_text(["42", "0"])
    for name in ["A card of 2 points. Why?", "Card A is turned up: 1 1", "Change"]:
        tap(page, name)
    page.get_by_role("spinbutton", name="Points").fill("45")
    tap(page, "Show the effect")
    expect(page.locator(".draft")).to_contain_text("The game now ends sooner. Ann wins.")
    for name in ["Remove the 606 moves after that", "Save changes"]:
        tap(page, name)
    expect(past).to_contain_text("Ann wins · Ann 45 · Bo 0")
    expect(page.locator("#past-scores .total")).to_have_text(["45", "0"])
    assert server.game == live


@pytest.mark.slow
def test_a_refusal_shows_where_it_can_be_seen(server, open_page, tmp_path):
    for _ in range(12):
        server.import_record(THROWN)
    page = open_page(server)
    games = open_past_games(page)
    page.get_by_role("button", name="Import a game record").scroll_into_view_if_needed()
    (record := tmp_path / "game.txt").write_text("game chess")
    page.set_input_files("#record-file", record)
    expect(games.locator(".error")).to_be_in_viewport()

    games.get_by_role("button", name="Timeline").first.click()
    tap(page, "Remove")
    expect(page.locator(".draft")).to_be_visible()
    amend(server, 12, change("move", None, "keep", 5))
    tap(page, "Save changes")
    expect(page.locator("#timeline .error")).to_contain_text("The game has just changed")


@pytest.mark.slow
def test_a_draft_is_not_lost_without_a_warning(server, open_page):
    server.put_on_table(THROWN)
    page = open_page(server)
    for name in ["Timeline", "Add a move at the end", "A bonus"]:
        tap(page, name)
    page.get_by_label("Round", exact=True).fill("")
    tap(page, "Show the effect")
    expect(page.locator(".editor input:invalid")).to_be_focused()
    for name in ["Cancel", "Remove"]:
        tap(page, name)
    expect(page.locator(".draft")).to_be_visible()
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()
    for asking in [1, 0, 1, 0, 1]:  # however often Escape is pressed
        page.keyboard.press("Escape")
        expect(page.locator("#confirm")).to_have_count(asking)
        expect(page.locator(".draft")).to_be_visible()
    tap(page, "Discard them")
    expect(page.locator("dialog")).to_have_count(0)


# The characters of an element, as they stand on the screen from left to right.
AS_SHOWN = """element => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), letters = [];
  while (walker.nextNode())
    for (let at = 0; at < walker.currentNode.length; at++) {
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + 1);
      const { left, width } = range.getBoundingClientRect();
      if (width) letters.push([left, range.toString()]);
    }
  return letters.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter).join("");
}"""


@pytest.mark.slow
def test_a_name_that_runs_right_to_left_moves_nothing_else(server, open_page):
    turns = "".join(f"; roll{face * 8}; keep{face * 8}" for face in (" 3", " 4", " 6"))
    server.import_record("game rollacka; players \u202eAnn, דן, רון; numbers 2 5" + turns)
    page = open_page(server)
    line = open_past_games(page).locator(".past p").first
    assert line.evaluate(AS_SHOWN) == "Not finished · Ann 24 · ןד 32 · ןור 48"
    page.goto("about:blank")  # or the display's scripts would go on, with no page
    page.set_content(server.http.get("/api/games/1/exports/report").text)
    assert page.locator("h3").nth(1).evaluate(AS_SHOWN) == "Ann throws 3 3 3 3 3 3 3 3"
