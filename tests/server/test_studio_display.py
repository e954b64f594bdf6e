"""The labelling page drops no key or tap, skips no die, and says only what is so."""

from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from server.labelling.labels import Label
from tests.labelled import STAGE, faces, rows, send, sheets, throw
from tests.support import eventually, tap, write_video
from vision.datasets import Example
from vision.media.photos import to_jpeg
from vision.render.film import Film


@contextmanager
def held(page, pattern):
    """Such requests get no further until it ends."""
    routes, holding = [], True
    page.route(pattern, lambda route: routes.append(route) if holding else route.continue_())
    yield
    until(page, lambda: routes)
    holding = False
    for route in routes:
        route.continue_()


def until(page, condition):
    """Playwright passes requests on only while it is being called."""
    eventually(lambda: page.evaluate("0") or condition())


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def add(server, seed):
    """It shows 1 2 3, and is labelled 5 2 3."""
    photo, places = throw([1, 2, 3], seed)
    send(server, {f"throw {seed}.jpg": photo, f"throw {seed}.txt": rows([4, 1, 2], places)})


def test_check_and_audit_keep_up_with_slow_saves_and_with_an_import(server, open_page):
    server.http.post("/api/datasets", json={"name": "Ours"})
    add(server, 0)
    page = open_page(server, url=f"{server.url}/label/#Check")
    place = page.locator("#place")
    expect(place).to_contain_text("1 of 1")
    add(server, 1)
    add(server, 2)
    expect(place).to_contain_text("1 of 3")

    page.goto(f"{server.url}/label/#Audit")
    expect(page.locator("article")).to_have_count(3)
    with held(page, "**/edits"):
        for left in (2, 1, 0):
            tap(page, "Keep 5")
            expect(page.locator("article")).to_have_count(left)
    expect(page.get_by_text("The model disputes nothing")).to_be_visible()

    order = server.http.get("/api/datasets/1/queue").json()
    page.goto(f"{server.url}/label/#Check")
    expect(place).to_contain_text("1 of 3")
    with held(page, "**/edits"):
        with held(page, f"**/pictures/{order[1]}"):
            press(page, "6", "Enter", "4", "5", "Enter", "PageUp", "PageUp")
        expect(place).to_have_text("1 of 3 · checked by a person")
        expect(page.locator(".surface b")).to_have_text(["6", "2", "3"])
    until(page, lambda: [faces(server)[id_ - 1] for id_ in order[:2]] == [[6, 2, 3], [4, 5, 3]])

    press(page, "n")
    expect(place).to_contain_text("not checked yet")
    press(page, "ArrowLeft")

    def stored():
        sheet = sheets(server)[order[0] - 1]
        return sheet["source"], [(each["source"], each["box"][0]) for each in sheet["labels"][3:]]

    until(page, lambda: stored() == ("model", [("model", 0.46 - 0.004)]))
    press(page, "z", "z")
    expect(place).to_contain_text("checked by a person")
    until(page, lambda: stored() == ("person", []))

    tap(page, "Delete picture")
    expect(page.locator("#confirm")).to_contain_text(f"“throw {order[0] - 1}”")
    tap(page, "Delete it")
    expect(place).to_contain_text("1 of 2")
    page.goto(f"{server.url}/label/#Export")
    expect(page.get_by_role("link", name="COCO")).to_be_visible()
    server.http.delete("/api/datasets/1")
    server.http.post("/api/datasets", json={"name": "New"})
    tap(page, "Delete this dataset")
    expect(page.locator("#confirm")).to_contain_text("“Ours”, with its 2 pictures")
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        tap(page, "Delete it")
    assert list(server.http.get("/api/datasets").json().values()) == ["New"]


def test_the_grid_goes_on_from_the_next_die_and_opens_the_one_clicked(server, open_page):
    server.http.post("/api/datasets", json={"name": "Ours"})
    picture = np.full((100, 140, 3), 128, np.uint8)
    corners = (np.array([n % 14 / 14, n // 14 / 10]) for n in range(126))
    labels = [Label(box=[*xy, *xy + 0.06], face=1, source="model") for xy in corners]
    about = Example(Path(), source="model", name="many")
    server.app.datasets.get(1).add(about, (to_jpeg(picture), ".jpg"), picture, labels, [])
    page = open_page(server, url=f"{server.url}/label/#Grid")
    expect(page.locator(".crop")).to_have_count(120)
    with held(page, "**/edits"):
        page.get_by_label("Select this die").first.check()
        page.get_by_label("The class for those ticked").select_option("2")
        tap(page, "Label 1 die as")
        page.get_by_label("Select this die").nth(5).check()
    expect(page.get_by_label("Select this die").nth(4)).to_be_checked()
    for at in range(2):
        page.locator(".crop select").nth(at).select_option("2")
    tap(page, "Next")
    expect(page.locator(".crop")).to_have_count(5)
    page.locator(".crop a").first.click()
    expect(page.get_by_label("Die 122:")).to_have_attribute("aria-pressed", "true")


def test_add_gathers_files_and_stops_with_the_video_and_export_says_why_not(
    start_server, open_page, tmp_path
):
    film = Film(4, STAGE)
    video = write_video(tmp_path / "a.mp4", chain(film.wait(0.4), film.throw([1]), film.wait(0.4)))
    server = start_server("--source", video)
    server.http.post("/api/datasets", json={"name": "Signs", "classes": ["plus", "minus"]})
    page = open_page(server, url=f"{server.url}/label/")
    expect(page.locator(".drop")).to_be_visible()

    def choose(*seeds):
        photos = (throw([2, 3], seed)[0] for seed in seeds)
        files = ({"name": f"{n}.jpg", "buffer": photo} for n, photo in enumerate(photos))
        page.set_input_files("#files", [file | {"mimeType": "image/jpeg"} for file in files])

    with held(page, "**/uploads?*"):
        choose(0, 1)
        choose(2)
    expect(page.locator("#found")).to_contain_text("Found 3 new pictures")
    tap(page, "Import")
    expect(page.locator("#job")).to_contain_text("Added 3 pictures")

    with held(page, "**/capture"):
        tap(page, "Capture the video from its start")
        expect(page.get_by_role("button", name="Stop capturing")).to_be_visible()
    expect(page.get_by_role("button", name="Stop capturing")).to_be_hidden()
    assert (len(faces(server)), server.state["capturing"]) == (4, False)

    page.goto(f"{server.url}/label/#Export")
    expect(page.locator("#page")).to_contain_text("There is nothing to export")
    expect(page.locator("#page")).to_contain_text("has no class yet")
    expect(page.get_by_role("link", name="COCO")).to_have_count(0)
