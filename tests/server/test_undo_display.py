"""Undo, double taps and dialogs left open, in real Chromium."""

import cv2
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from server.site.api.sockets import CAPTURE_TIME
from tests.support import eventually, tap, taps, thrown
from vision.media.photos import to_jpeg
from vision.render.film import FPS

CARDS = "game roll-for-it; players Ann, Bo; card A 1 1; card B 2 2 3; card C 3 3; "
THROWN = "game rollacka; players Ann, Bo; numbers 2 5; roll 5 5 3 4 6 6 4 3"


def double_tap(page, name):
    box = page.get_by_role("button", name=name, exact=True).first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # Both taps keep their place and their gap, however busy the machine is.
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    revision = page.request.get(f"{page.url}api/state").json()["game"]["revision"]
    page.mouse.click(x, y)
    page.wait_for_function(
        f"import('./state.js').then(s => s.store.state.game.revision > {revision})"
    )
    page.clock.run_for(150)
    page.mouse.click(x, y)
    page.clock.resume()


def with_clock(page):
    page.clock.install()
    page.reload()
    expect(page.locator("#undo")).to_be_enabled()
    return page


@pytest.mark.slow
def test_undo_says_what_it_took_back_and_redo_puts_it_back(server, open_page):
    server.put_on_table(THROWN)
    page = open_page(server, width=390)
    tap(page, "Undo")
    expect(page.locator("#undone-text")).to_have_text("Took back “Ann throws 3 3 4 4 5 5 6 6”.")
    tap(page, "Redo")
    expect(page.locator("#undone")).to_contain_text("Put back “Ann throws 3 3 4 4 5 5 6 6”.")
    assert len(server.board["roll"]) == 8
    eventually(lambda: len(page.evaluate("said")) == 2)


@pytest.mark.slow
def test_the_note_of_an_undo_goes_away_and_redo_stays_under_more(server, open_page):
    server.put_on_table(THROWN)
    page = with_clock(open_page(server))
    tap(page, "Undo")
    expect(page.locator("#undone")).to_be_visible()
    page.clock.run_for(10_000)
    assert page.locator("#undone").count() == 0
    taps(page, "More", "Redo")
    eventually(lambda: len(server.board["roll"]) == 8)


@pytest.mark.slow
def test_undo_takes_a_correction_that_the_camera_has_just_overtaken(
    start_server, opening_video, open_page
):
    server = start_server("--source", "99")
    server.put_on_table("game free-roll; roll 1 1 1")
    page = with_clock(open_page(server))
    tap(page, "Correct this 1")
    page.get_by_role("button", name="4", exact=True).click(trial=True)
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    tap(page, "4")
    expect(page.locator("#headline")).to_have_text("Sum: 6")
    page.clock.run_for(1000)
    send_frames(server, opening_video, until=lambda: server.game["undoes"]["source"] == "camera")
    expect(page.locator("#headline")).to_have_text("Sum: 7")
    tap(page, "Undo")
    expect(page.locator("#undone-text")).to_contain_text("Took back the correction (Thrown: 1 1 4")
    assert server.board["sums"] == [3, 7]


def send_frames(server, video, until):
    with connect(f"ws://127.0.0.1:{server.port}/ws/camera", proxy=None) as camera:
        reader = cv2.VideoCapture(str(video))
        for number in range(50):
            picture = reader.read()[1]
            camera.send(CAPTURE_TIME.pack(number / FPS) + to_jpeg(picture))
            camera.recv()
        eventually(until)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("played", "name"),
    [
        ("roll 2 6 6 6 6 6; place B 2; end; end", "Take back"),
        ("roll 2 3 6 6 6 6", "Place 2 3 at B"),
        ("roll 1 1 3 3 6 6", "Take card A"),
    ],
)
def test_a_double_tap_makes_one_move(server, open_page, played, name):
    server.put_on_table(CARDS + played)
    page, moves = with_clock(open_page(server)), server.game["revision"]
    double_tap(page, name)
    expect(page.locator(".tap-cover")).to_have_count(0)
    assert server.game["revision"] == moves + 1


@pytest.mark.slow
def test_a_dialog_opened_for_one_turn_cannot_act_on_the_next(server, open_page, tmp_path):
    server.put_on_table(CARDS + "end")
    (photo := tmp_path / "throw.jpg").write_bytes(to_jpeg(thrown([1, 2, 3, 4, 5])))
    page = open_page(server)
    expect(page.locator("#headline")).to_have_text("Bo's turn")
    page.set_input_files("#photo-file", photo)
    tap(page, "Make it 6")
    server.edit("done")
    expect(page.locator("#headline")).to_have_text("Ann's turn")
    tap(page, "Enter this throw")
    expect(page.locator("#photo .error")).to_contain_text("The game has just changed")

    for name in ["Close", "Card A: 2 points. Change"]:
        tap(page, name)
    server.edit("done")
    expect(page.locator("#headline")).to_have_text("Bo's turn")
    tap(page, "Save")
    expect(page.locator("#points .error")).to_contain_text("The game has just changed")
    assert server.record.endswith("card C 3 3\nend\nend\nend\n")


@pytest.mark.slow
def test_a_device_with_no_voice_of_its_own_stays_silent(server, open_page):
    server.put_on_table(THROWN)
    page = open_page(server)
    page.evaluate("voices = [{ localService: false, lang: 'en-US' }]")
    tap(page, "Done: keep all")
    expect(page.locator("#calls")).to_contain_text("Ann scores 36.")
    assert page.evaluate("said") == []
