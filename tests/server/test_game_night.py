"""The coach, the odds, fair dice and free rolls, on the command line and in real Chromium."""

import json
from itertools import chain

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from rules.games.rollacka import Rollacka
from rules.records.record import write_record
from server.table import demo
from tests.support import dicekeeper, only_error, tap, taps, write_video
from vision.render.film import Film

START = "game rollacka; players Ann, Bo; numbers 2 5"
CARDS = "game roll-for-it; players Ann, Bo; card A 1 1; card B 2 2; card C 3 3"


def advise(record):
    return dicekeeper("advise", "--json", "-", stdin=record.replace("; ", "\n"))


def test_advise_gives_the_best_keep_and_the_expected_total():
    before, after = (
        json.loads(advise(r).stdout) for r in (START, START + "; roll 2 5 5 2 2 5 5 6")
    )
    assert (before["keep"], before["expected"]) == ([], 3.4399)
    assert after["expected"] < 2.34  # what keeping all seven would give
    assert after["choices"][0]["keep"] == after["keep"]
    assert json.loads(advise(CARDS).stdout)["odds"]["A"]["taking_back"] > 0.26
    assert only_error(advise("game rollacka; players Ann")) == "throw the numbers first"


@pytest.mark.slow
def test_hints_are_off_until_asked_for_and_a_rollacka_is_celebrated(server, open_page):
    server.put_on_table(START + "; roll 2 5 5 2 2 5 5 5")
    page = open_page(server)
    expect(page.locator(".provisional")).to_be_visible()
    expect(page.locator("#hint")).to_be_hidden()
    tap(page, "More")
    tap(page, "Turn hints on")
    expect(page.locator("#hint")).to_contain_text("Keep all, and stop on 0")
    tap(page, "Done: keep all")
    expect(page.locator(".celebration")).to_have_text("Rollacka!")
    expect(page.get_by_role("status")).to_have_text("Rollacka! Bo's turn.")
    expect(page.locator("#hint")).to_contain_text("should come to 3.4")


@pytest.mark.slow
def test_a_cheer_and_the_note_of_an_undo_go_when_someone_plays_on(server, open_page):
    server.put_on_table("game farkle; players Ann, Bo; roll 1 2 3 3 4 6")
    page = open_page(server)
    tap(page, "Undo")
    expect(page.locator("#undone")).to_be_visible()
    server.play("roll", 2, 2, 3, 4, 6, 6)
    expect(page.locator(".celebration")).to_have_text("Farkle!")
    assert page.locator("#undone").count() == 0
    server.play("roll", 1, 2, 3, 3, 4, 6)
    expect(page.locator(".stake")).to_contain_text("100")
    assert page.locator(".celebration").count() == 0


@pytest.mark.slow
def test_a_game_with_no_names_asks_for_them(server, open_page):
    page = open_page(server, width=360)
    taps(page, "Score by hand", "Start")
    expect(page.locator("#new-game .error")).to_have_text("First type who is playing.")
    expect(page.get_by_label("Name", exact=True).first).to_be_focused()


@pytest.mark.slow
def test_a_finished_game_is_reviewed_and_its_dice_are_counted_once(server, open_page):
    moves = list(demo.rollacka.script())
    for _ in range(2):
        server.put_on_table(write_record(Rollacka(players=demo.PLAYERS), moves))
    page = open_page(server)
    expect(page.locator(".review p")).to_have_count(2)
    expect(page.locator(".review")).to_contain_text("Costliest move")
    tap(page, "More")
    tap(page, "Are these dice fair?")
    page.get_by_label("Which dice").select_option("All games")
    thrown = [face for move in moves if move.kind != "keep" for face in move.faces]
    expect(page.locator(".bars b")).to_have_text([str(thrown.count(n)) for n in range(1, 7)])


def test_each_card_shows_its_odds(server, open_page):
    server.put_on_table(CARDS + "; roll 1 2 2 2 2 2; place A 1; end; end")
    expect(open_page(server).get_by_label("Card A", exact=True)).to_contain_text(
        "60%, or 26% taking back"
    )


@pytest.mark.slow
def test_free_roll_shows_what_lies_there_and_counts_each_throw_once(
    start_server, open_page, tmp_path
):
    film = Film(4)

    def footage():
        yield from chain(film.wait(2), film.throw([1, 4, 6]), film.wait(0.6))
        yield from chain(film.collect(film.pieces[:1]), film.throw([5]), film.wait(0.6))

    server = start_server("--source", write_video(tmp_path / "throws.mp4", footage()))
    page = open_page(server)
    tap(page, "New game")
    page.get_by_label("Free roll").check()
    tap(page, "Start")
    expect(page.locator("#headline")).to_have_text("Sum: 15")
    tap(page, "Correct this 5")
    tap(page, "2")
    expect(page.locator("#headline")).to_have_text("Sum: 12")
    assert server.http.get("/api/games/fairness").json()["This game"]["counts"] == [
        1,
        1,
        0,
        1,
        0,
        1,
    ]
    assert server.import_record(server.record).json()["title"] == "Free roll"


@pytest.mark.slow
def test_new_game_starts_from_the_last_game_s_options(server, open_page):
    server.new_game("Ann", "Bo", game="roll-for-it", on_screen_deck=True)
    page = open_page(server)
    expect(page.locator(".slot")).to_have_count(3)
    tap(page, "New game")
    expect(page.get_by_label("on-screen deck")).to_be_checked()
    page.get_by_label("Rollacka", exact=True).check()
    page.get_by_label("Dice set aside are").select_option("put in a marked area")
    tap(page, "Start")
    expect(page.locator("#headline")).to_have_text("Ann starts")
    assert (server.game["setup"]["aside"], server.game["setup"]["one_is_enough"]) == ("zone", False)

    page.reload()
    expect(page.locator("#headline")).to_have_text("Ann starts")
    tap(page, "New game")
    expect(page.get_by_label("Dice set aside are")).to_have_value("zone")
    for name in ["Cancel", "Camera"]:
        tap(page, name)
    page.get_by_text("Advanced").click()
    demos = page.locator("#camera").get_by_role("button", name="demo")
    expect(demos).to_have_text(
        [f"{GAMES[game].title} demo" for game in GAMES if game in demo.FOOTAGE]
    )


EIGHTS = f"{START}; turn 1 1 1 1 1 1 1 1; turn 3 3 3 3 3 3 3 3"
CHANCES = "game yahtzee; players Ann, Bo; " + "turn 1 2 3 4 6; score chance; " * 2


@pytest.mark.parametrize(
    ("record", "races"),
    [
        (f"{EIGHTS}; turn 6 6 6 6 6 6 6", [[8], [24]]),
        (f"{EIGHTS}; turn 6 6 6 6 6 6 6; leave Bo", [[8, 50], [24, 24]]),
        (f"{CHANCES}turn 6 6 6 6 6; score sixes", [[16], [16]]),
        (CHANCES + "turn 6 6 6 6 6; score sixes; " * 2 + "join Cy", [[16, 46], [16, 46], [0, 0]]),
    ],
)
@pytest.mark.slow
def test_the_race_leaves_out_rounds_that_an_early_finish_drops(server, record, races):
    server.put_on_table(f"{record}; finish")
    assert [seat["race"] for seat in server.game["seats"]] == races


def test_a_win_by_an_unspent_bonus_is_explained_and_cheered(server):
    rounds = "turn 6 1 1 1 1 1 1 1; turn 1 1 1 1 1 1 1 1; turn 2 2 2 5 5 5 5; turn 2 2 2 5 5 5 1"
    server.put_on_table(f"{START}; {rounds}")
    assert server.totals == {"Ann": 13, "Bo": 9}
    server.edit("moves", move={"kind": "finish"})
    assert server.board["instruction"] == "Lowest total: 7. Unspent bonuses took 6 off Ann's total"
    assert server.game["cheers"] == ["Ann wins!"]
