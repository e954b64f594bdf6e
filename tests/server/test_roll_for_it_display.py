"""Roll For It! on the page, in real Chromium."""

import json
import random
from contextlib import closing
from itertools import chain

import pytest
from playwright.sync_api import expect

from rules.games.roll_for_it import RollForIt
from server.storage.store import Store
from server.table.demo.roll_for_it import STAGE, STYLES
from tests.support import dicekeeper, eventually, fill_in_players, tap, taps, write_video
from vision.render.film import Film


def start(page, on_screen_deck):
    tap(page, "New game")
    page.get_by_label("Roll For It!").check()
    fill_in_players(page, "Ann", "Bo")
    page.get_by_label("on-screen deck").set_checked(on_screen_deck)
    tap(page, "Start")


def type_throw(page, faces):
    expect(page.locator(".blank")).to_have_count(len(faces))
    page.keyboard.type(faces)


@pytest.mark.slow
def test_a_game_with_the_on_screen_deck_is_played_to_its_win(server, open_page):
    page, rng = open_page(server, width=390), random.Random(1)
    start(page, on_screen_deck=True)
    type_throw(page, "12")
    expect(page.locator("#headline")).to_have_text("Bo to throw")
    type_throw(page, "66")
    expect(page.locator("#headline")).to_have_text("Bo's turn")
    won = {"Ann": 0, "Bo": 0}
    while max(won.values()) < 40:
        slot, player = rng.choice(server.board["slots"]), ["Ann", "Bo"][server.game["seat"]]
        type_throw(page, "".join(str(die["face"]) for die in slot["pictured"]).ljust(6, "1"))
        tap(page, f"Take card {slot['slot']}")
        won[player] += {2: 2, 3: 5, 4: 10, 6: 15}[len(slot["pictured"])]
        expect(page.locator("#totals .total")).to_have_text([str(total) for total in won.values()])
        if won[player] < 40:
            tap(page, "End turn")
            expect(page.locator("#headline")).not_to_have_text(f"{player}'s turn")
    expect(page.locator("#headline")).to_have_text(f"{player} wins")
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#totals")).to_be_in_viewport()
    expect(page.locator(".podium b").first).to_have_text(str(won[player]))
    assert page.evaluate("said")[-1].endswith(f"That makes {won[player]}. {player} wins!")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert (
        json.loads(dicekeeper("score", "--json", "-", stdin=server.record).stdout)["totals"] == won
    )


@pytest.mark.slow
def test_cards_are_tapped_in_and_their_points_changed(server, open_page):
    page = open_page(server)
    start(page, on_screen_deck=False)
    for slot, faces in zip("ABC", ["11", "366", "1224"], strict=True):
        tap(page, f"Turn up card {slot}")
        page.keyboard.type(faces + "\n")
    tap(page, "Card B: 5 points. Change")
    page.keyboard.type("7\n")
    expect(page.get_by_label("Card B: 7 points")).to_be_visible()
    type_throw(page, "66")
    expect(page.locator("#headline")).to_have_text("Bo to throw")
    type_throw(page, "12")
    type_throw(page, "366125")
    expect(page.get_by_role("button", name="Take card B")).to_be_visible()
    record = server.record
    for keys, problem in [("5", "No card takes 5"), ("136", "No card takes"), ("436", "no 4 left")]:
        page.keyboard.type(keys + "\n")
        expect(page.locator("#turn .error")).to_contain_text(problem)
        page.keyboard.press("Backspace")
    page.keyboard.type("1\n")  # it fits both A and C
    expect(page.get_by_role("button", name="Place 1 at")).to_have_count(2)
    page.keyboard.press("Backspace")
    assert server.record == record
    tap(page, "Choose this 2")
    tap(page, "Place 2 at C")
    tap(page, "Take card B")
    expect(page.locator("#totals .total")).to_have_text(["7", "0"])
    expect(page.locator(".placed .die")).to_have_count(1)


@pytest.mark.slow
def test_the_picture_shows_the_deck_a_wrong_placement_and_zones_too_small(
    start_server, open_page, tmp_path
):
    film = Film(1, STAGE)

    def frames():
        yield from film.wait(2)
        for faces, style in [([6, 6], STYLES[0]), ([1, 2], STYLES[1])]:
            yield from chain(film.throw(faces, style), film.wait(0.6), film.collect(film.pieces))
        yield from chain(film.throw(range(1, 7), STYLES[0]), film.wait(0.6))
        for piece, x in zip(film.pieces[:], range(6), strict=True):
            yield from film.carry(piece, film.size * (0.04 + x / 20, 0.4))
        yield from chain(film.withdraw(), film.wait(2))

    with closing(Store(tmp_path / "data")) as store:  # a deck that starts with 1 1 3
        store.new_game(RollForIt(players=["Ann", "Bo"], deck_seed=96, film="game.mp4"))
    server = start_server("--source", write_video(tmp_path / "game.mp4", frames()))
    page = open_page(server)
    pictured = [die["face"] for slot in server.board["slots"] for die in slot["pictured"]]
    expect(page.locator(".drawn-card .die")).to_have_count(len(pictured))
    eventually(lambda: server.state["camera"]["state"] == "ended")
    expect(page.locator(".outline.wrong")).to_have_count(4)
    expect(page.locator("#mistakes")).to_contain_text("Card A has no 2")
    expect(page.locator("#advice")).to_be_hidden()

    taps(page, "Camera", "Mark the play area")
    page.get_by_label("Card B: bottom right corner").drag_to(page.get_by_label("Card B: top left"))
    expect(page.locator("#advice")).to_contain_text("too little room for card B")
    tap(page, "Reset the marks")
    expect(page.locator("#advice")).to_be_hidden()


@pytest.mark.slow
def test_a_play_area_that_cuts_across_a_card_is_not_saved(start_server, opening_video, open_page):
    server = start_server("--source", opening_video)
    server.new_game("Ann", "Bo", game="roll-for-it")
    page, zones = open_page(server), server.game["zones"]
    taps(page, "Camera", "Mark the play area")
    for _ in range(3):
        page.get_by_label("Play area: top left corner").press("ArrowRight")
    expect(page.locator("#zone-warning")).to_contain_text("cuts across Card A,")
    tap(page, "Done")
    assert server.game["zones"] == zones


@pytest.mark.slow
def test_a_second_enter_places_no_die_that_was_not_typed(server, open_page):
    server.put_on_table(
        "game roll-for-it; players Ann, Bo; card A 1 1 3 6; card B 2 2; card C 4 4;"
        " roll 1 1 1 1 6 6"
    )
    page = open_page(server)
    expect(page.get_by_role("button", name="Place 1 1 6 at A")).to_be_visible()
    for key in ("1", "1", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Place 6 at A")).to_be_visible()
    expect(page.locator("#turn")).to_be_focused()
