"""Disputes and past games, in real Chromium."""

from playwright.sync_api import expect

from tests.support import tap


def test_a_box_shows_its_picture_and_its_throw_is_amended(filmed, open_page):
    filmed.edit("done")
    page = open_page(filmed)
    tap(page, "3 for a 3. Why?")
    expect(page.get_by_label("Why", exact=True)).to_contain_text("so it counts its face. Round 1:")
    expect(page.locator(".shot .outline")).to_have_count(8)
    expect(page.locator(".shot img")).to_have_js_property("naturalWidth", 960)
    tap(page, "Replay")
    expect(page.locator(".shot img")).to_have_js_property("naturalWidth", 560)

    for name in ["Change", "Change this 3", "Make it 2", "Show the effect"]:
        tap(page, name)
    expect(page.locator(".effect")).to_have_text("Ann: 21 → 18 · Bo: stays at 0")
    expect(page.get_by_role("button", name="Save changes")).to_have_count(0)
    tap(page, "Instead: Ann keeps 1 1 2 2 4 5 6 6")
    page.get_by_label("Changed by").fill("<i>Bo</i>")
    tap(page, "Save changes")
    expect(page.locator(".total")).to_have_text(["18", "0"])
    tap(page, "Previous")
    page.evaluate("fetch('api/games/1/timeline')")  # time for any late reply
    expect(page.get_by_text("Your changes are saved.")).to_be_visible()
    expect(page.locator(".draft")).to_have_count(0)
    tap(page, "Next")
    expect(page.get_by_label("On record")).to_contain_text("1 1 2 3 4 5 6 6: by the referee")
    expect(page.get_by_label("On record")).to_contain_text("by <i>Bo</i> on the computer")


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
    tap(page, "A card of 2 points. Why?")
    expect(page.get_by_label("Why", exact=True)).to_contain_text("placed 1 1 from this throw")
    for name in ["Next", "Next", "Insert before", "Dice placed", "Make it 2", "Make it 2"]:
        tap(page, name)
    page.locator(".editor select").select_option("B")
    for name in ["Show the effect", "Save changes"]:
        tap(page, name)
    expect(page.locator(".total")).to_have_text(["4", "0"])
    for name in ["Close", "More", "Past games", "Delete", "Delete it and its pictures for good"]:
        tap(page, name)
    expect(page.locator(".past")).to_have_count(0)
    expect(page.locator("#first-game")).to_be_visible()
