"""The labelling page, in real Chromium."""

import json
from itertools import chain
from zipfile import ZipFile

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.labelled import STAGE, faces, marked, rows, send, sheets, throw
from tests.support import dicekeeper, eventually, tap, thrown, write_video
from vision.media.photos import to_jpeg
from vision.render.film import Film


def go_to(page, step):
    page.locator("#tabs").get_by_role("link", name=step).click()


def create(page, name, classes):
    expect(page.locator("#tabs")).to_contain_text("Teach")
    tap(page, "New")
    page.get_by_label("Its name").fill(name)
    page.get_by_label("Its classes").fill(classes)
    tap(page, "Create")
    expect(page.locator("#dataset option:checked")).to_have_text(name)
    expect(page.locator(".drop")).to_be_visible()


def checked(server, dataset=1):
    return sum(sheet["source"] == "person" for sheet in sheets(server, dataset))


def drag(page, start, end):
    box = page.locator(".surface").bounding_box()
    points = (
        np.array([start, end]) * (box["width"], box["height"]) + (box["x"], box["y"])
    ).tolist()
    page.mouse.move(*points[0])
    page.mouse.down()
    page.mouse.move(*points[1], steps=3)
    page.mouse.up()


@pytest.mark.slow
def test_a_dataset_is_captured_corrected_exported_and_imported_again(
    start_server, open_page, tmp_path, clock
):
    def two_throws_and_the_first_again():
        for shown in ([1, 2, 3], [4, 5, 6], [1, 2, 3]):
            film = Film(4)
            yield from chain(film.wait(0.4), film.throw(shown), film.wait(0.6))
            yield from chain(film.collect(film.pieces), film.wait(0.6))

    footage = two_throws_and_the_first_again()
    server = start_server("--source", write_video(tmp_path / "throws.mp4", footage))
    page = open_page(server, url=f"{server.url}/label/")
    eventually(lambda: server.state["camera"]["state"] == "ended")
    clock.pause()
    tap(page, "Capture the video from its start")
    eventually(lambda: server.state["camera"]["state"] == "starting")
    server.new_game("Ann")
    clock.resume()
    eventually(lambda: server.state["camera"]["state"] == "ended")
    assert server.game["revision"] == 0
    assert [sorted(label["face"] for label in s["labels"]) for s in sheets(server, 1)] == [
        [1, 2, 3],
        [4, 5, 6],
    ]

    page.goto(f"{server.url}/label/#Check/1")
    expect(page.locator(".surface .outline")).to_have_count(3)
    first, second, _ = sheets(server, 1)[0]["labels"]
    for key in ["6", "Tab", "Delete", "4"]:
        page.keyboard.press(key)
    page.keyboard.press("z")
    expect(page.locator(".surface .outline b")).to_have_text(["6", str(second["face"])])
    drag(page, (0.02, 0.05), (0.1, 0.2))
    page.keyboard.press("5")
    drag(page, (0.06, 0.12), (0.16, 0.12))
    drag(page, (0.205, 0.21), (0.255, 0.31))
    page.keyboard.press("Enter")
    edited = eventually(
        lambda: next((s for s in sheets(server, 1) if s["source"] == "person"), None)
    )
    assert [label["face"] for label in edited["labels"]] == [6, second["face"], 5]
    assert edited["labels"][2]["box"] == pytest.approx([0.12, 0.05, 0.25, 0.3], abs=0.01)

    go_to(page, "Audit")
    expect(page.locator(".findings article")).to_have_count(2)
    tap(page, f"Make it {first['face']}")
    expect(page.locator(".findings article")).to_have_count(1)
    go_to(page, "Grid")
    tap(page, "Dice labelled 5")
    expect(page.locator(".crop")).to_have_count(2)
    page.locator(".crop select").first.select_option("no die")  # the box of bare table
    eventually(lambda: list(map(len, faces(server))) == [2, 3])

    go_to(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("link", name="COCO", exact=True).click()
    download.value.save_as(archive := tmp_path / "export.zip")
    notes = json.loads(ZipFile(archive).read("provenance.json")).values()
    assert sorted(note["sources"] for note in notes) == [["model"] * 3, ["person"] * 2]
    create(page, "<b>Again</b>", "1-6")
    page.set_input_files("#files", archive)
    tap(page, "Import")
    expect(page.locator("#job")).to_contain_text("Added 2 pictures")
    by_name = (sorted(sheets(server, n), key=lambda sheet: sheet["name"]) for n in (1, 2))
    for before, after in zip(*by_name, strict=True):
        assert (after["name"], after["source"]) == (before["name"], before["source"])
        for old, new in zip(before["labels"], after["labels"], strict=True):
            assert new == old | {"box": pytest.approx(old["box"])}
    page.set_input_files("#files", archive)
    expect(page.locator("#found")).to_contain_text("the dataset has it already")
    (text := tmp_path / "game.txt").write_text("game rollacka")
    page.set_input_files("#files", text)
    expect(page.locator("#found")).to_contain_text("game.txt: not a photo")


@pytest.mark.slow
def test_a_folder_is_asked_about_refitted_and_labelled_by_touch(
    server, open_page, tmp_path, detector
):
    (folder := tmp_path / "set").mkdir()
    picture = thrown([2, 5])
    (folder / "a.jpg").write_bytes(to_jpeg(picture))
    (folder / "classes.txt").write_text("zwei\nfive\n")
    middles = {
        d.face: (d.box_xyxy[:2] + d.box_xyxy[2:]) / (1920, 1080)
        for d in detector.read(picture).dice
    }
    lines = [
        f"{at} {middles[face][0]} {middles[face][1]} .02 .035\n" for at, face in enumerate([2, 5])
    ]
    (folder / "a.txt").write_text("".join(lines) + "1 oops\n")

    page = open_page(server, url=f"{server.url}/label/", width=390, has_touch=True)
    expect(page.locator(".drop")).to_be_visible()
    page.set_input_files("#folder", folder)
    page.get_by_label("“zwei” is").select_option("2")
    expect(page.locator(".problems")).to_contain_text("set/a.txt, line 3: expected a class")
    tap(page, "Import")
    tap(page, "Refit the boxes")
    expect(page.locator("#job")).to_contain_text("in 1 picture to whole dice")
    assert all(label["box"][2] - label["box"][0] > 0.04 for label in sheets(server, 1)[0]["labels"])

    go_to(page, "Check")
    page.locator(".surface .outline").last.tap()
    page.get_by_label("Make it 3").tap()
    eventually(lambda: [label["face"] for label in sheets(server, 1)[0]["labels"]] == [2, 3])
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.slow
def test_a_die_corrected_in_a_game_is_offered_as_an_example(filmed, open_page):
    three = next(die for die in filmed.board["roll"] if die["face"] == 3)
    filmed.edit("corrections", track=three["track"], face=2)
    page = open_page(filmed, url=f"{filmed.url}/label/")
    tap(page, "Add them")
    expect(page.locator("#job")).to_contain_text("Added 1 picture")
    (sheet,) = sheets(filmed, 1)
    assert [label["face"] for label in sheet["labels"] if label["source"] == "person"] == [2]
    assert (len(sheet["labels"]), filmed.http.get("/api/datasets/1/corrections").json()) == (8, 0)


def test_a_die_corrected_in_a_photographed_throw_is_offered_too(server):
    server.http.post("/api/datasets", json={"name": "Ours"})
    server.new_game("Ann")
    seen = {"game": server.game["id"], "revision": server.game["revision"]}
    server.http.post("/api/game/photo", params=seen, content=throw([2, 5, 5])[0])
    assert server.play("numbers", 2, 4).is_success
    assert server.http.get("/api/datasets/1/corrections").json() == 1


@pytest.fixture
def three_pictures(server, open_page):
    """In Check, at the first. Each shows 1 2 3, and is labelled so but for the first die."""
    server.http.post("/api/datasets", json={"name": "Ours"})
    for seed in range(3):
        photo, places = throw([1, 2, 3], seed)
        send(server, {f"{seed}.jpg": photo, f"{seed}.txt": rows([4, 1, 2], places)})
    page = open_page(server, url=f"{server.url}/label/#Check/1")
    expect(page.locator(".surface .outline")).to_have_count(3)
    return page


def settle(page):
    page.wait_for_timeout(600)


@pytest.mark.slow
def test_a_key_or_a_tap_changes_only_what_was_looked_at(server, three_pictures):
    page = three_pictures
    for key in ["Tab", "Tab", "6", "Z", "4"]:
        page.keyboard.press(key)
    eventually(lambda: faces(server)[0] == [5, 2, 4])
    for key in ["Tab", "5", "2", "3"]:
        page.keyboard.press(key)
    eventually(lambda: faces(server)[0] == [5, 2, 3])

    page.get_by_role("button", name="Accept").dblclick(delay=75)
    settle(page)
    assert eventually(lambda: checked(server)) == 1

    def hold_enter():  # it is refused until the next picture has been on show for a moment
        for _ in range(8):
            page.keyboard.down("Enter")
            page.wait_for_timeout(100)
        page.keyboard.up("Enter")
        settle(page)
        return checked(server) - 1

    assert eventually(hold_enter) == 1

    go_to(page, "Audit")
    findings = page.locator(".findings article")
    page.get_by_role("button", name="Keep 5").first.dblclick(delay=75)
    settle(page)
    expect(findings).to_have_count(2)
    tap(page, "Undo")
    expect(findings).to_have_count(3)

    go_to(page, "Grid")
    tap(page, "Dice labelled 2")
    expect(page.locator(".crop")).to_have_count(3)
    page.locator(".crop select").first.focus()
    for _ in range(3):
        page.keyboard.press("ArrowDown")
        page.wait_for_timeout(100)
    eventually(lambda: sorted(each[1] for each in faces(server)) == [2, 2, 5])
    page.locator(".crop a").last.click()
    expect(page.locator(".surface")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Dice labelled 2")).to_have_attribute("aria-pressed", "true")


def test_an_edit_that_cannot_be_saved_says_so_until_it_is(server, start_server, three_pictures):
    page = three_pictures
    server.kill()
    page.keyboard.press("6")
    page.keyboard.press("Enter")
    expect(page.locator("#unsaved")).to_contain_text("Not saved yet: 2 edits")
    expect(page.get_by_text("Everything so far is saved")).to_be_hidden()
    again = start_server("--source", "99", "--port", server.port)
    expect(page.locator("#unsaved")).to_be_empty()
    assert (faces(again)[0], checked(again)) == ([6, 2, 3], 1)


@pytest.mark.slow
def test_own_classes_are_captured_labelled_taught_exported_and_imported_again(
    start_server, open_page, tmp_path
):
    def pluses():
        film = Film(4, STAGE)
        for _ in range(3):
            yield from chain(film.wait(0.6), film.throw([6, 6], marked("+")), film.wait(1))
            yield from film.collect(film.pieces)

    video = write_video(tmp_path / "pluses.mp4", pluses())
    server = start_server("--source", video)
    page = open_page(server, url=f"{server.url}/label/")
    create(page, "Signs", "plus, <b>seven</b>")
    page.get_by_label("Now showing").select_option("plus")
    eventually(lambda: server.state["camera"]["state"] == "ended")
    tap(page, "Capture the video from its start")
    eventually(lambda: faces(server, 2) == [[1, 1]] * 3)

    sevens = {f"{seed}.jpg": throw([6, 6], seed, marked("7"))[0] for seed in range(4)}
    send(server, sevens, dataset=2)
    go_to(page, "Grid")
    expect(page.locator(".crop")).to_have_count(8)
    page.get_by_label("Select this die").first.check()
    with page.expect_response("**/crops?*like=*"):
        tap(page, "Look-alikes first")
    expect(page.get_by_role("button", name="Label 1 die as")).to_be_visible()
    page.get_by_label("Select this die").last.click(modifiers=["Shift"])
    page.get_by_label("The class for those ticked").select_option("<b>seven</b>")
    tap(page, "Label 8 dice as")
    page.goto(f"{server.url}/label/#Check/1")
    eventually(lambda: page.keyboard.press("Enter") or checked(server, 2) == 7)

    send(server, {"later.jpg": (later := throw([6], 9, marked("7"))[0])}, dataset=2)
    assert faces(server, 2)[-1] == [0]
    server.http.post("/api/models/teach", json={"dataset": 2, "effort": 0.3})
    go_to(page, "Teach")
    expect(page.locator("article")).to_contain_text("0 errors in 4 dice held back", timeout=600_000)
    tap(page, "Pre-label the rest")
    eventually(lambda: faces(server, 2) == [[1, 1]] * 3 + [[2, 2]] * 4 + [[2]])
    tap(page, "Use model 1")
    eventually(lambda: server.state["other_dice"] == [])
    server.http.post("/api/games", json={"game": "free-roll", "players": []})
    expect(open_page(server).locator(".other-dice")).to_have_text("plus, plus")
    assert server.game["board"]["sums"] == []
    tap(page, "Go back to the original model")
    (photo := tmp_path / "later.jpg").write_bytes(later)
    read = dicekeeper("read", "--json", photo, "--model", server.data_dir / "models" / "1")
    assert [(d["face"], d["class"]) for d in json.loads(read.stdout)["dice"]] == [
        (None, "<b>seven</b>")
    ]

    go_to(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("link", name="Ultralytics YOLO", exact=True).click()
    download.value.save_as(archive := tmp_path / "export.zip")
    create(page, "Again", "1-6")
    page.set_input_files("#files", archive)
    tap(page, "Import")
    expect(page.locator("#job")).to_contain_text("Added 8 pictures")
    assert server.http.get("/api/datasets/3").json()["classes"] == ["plus", "<b>seven</b>"]
    assert (sorted(faces(server, 3)), checked(server, 3)) == (sorted(faces(server, 2)), 7)
