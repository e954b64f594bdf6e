"""Undo, Redo and damaged games, over HTTP."""

import shutil
from pathlib import Path

import pytest

from tests.support import amend, change, game_of

TURN = (
    "game rollacka; players Ann, Bo; numbers 2 5; roll 5 5 3 4 6 6 4 3; keep 5 5; "
    "roll 2 1 1 4 6 3; keep 2 1 1 4 6 3; roll 1 1 1 1 1 1 1 1"
)
TAKE_ALL = change("amend", 3, "keep", 5, 5, 3, 4, 6, 6, 4, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        [change("retract", 4), change("retract", 5), TAKE_ALL],
        [change("retract", 6)],
        [change("insert", 6, "roll", *[2] * 8), change("retract", 6)],
    ],
)
def test_an_amendment_is_undone_and_redone_whole(server, start_server, changes):
    game = server.put_on_table(TURN)
    before = server.record
    assert amend(server, game, *changes).is_success
    after = server.record
    assert server.edit("undo").json()["game"]["calls"][0].startswith("Took back the changes on")
    assert server.record == before
    server.kill()
    server = start_server("--source", "99")
    assert server.edit("redo").json()["game"]["calls"][0].startswith("Put back the changes on")
    assert server.record == after
    server.edit("undo")
    said = server.edit("undo").json()["game"]["reverted"]["text"]
    assert said == "Took back “Bo throws 1 1 1 1 1 1 1 1”."
    server.play("roll", *[3] * 8)
    assert server.edit("redo").json()["detail"] == "there is nothing to redo"


@pytest.mark.slow
def test_an_on_screen_decks_cards_go_with_the_move_that_turned_them_up(server):
    server.new_game("Ann", "Bo", game="roll-for-it", on_screen_deck=True)
    assert server.edit("undo").json()["detail"] == "there is nothing to undo"
    faces = [die["face"] for die in server.board["slots"][0]["pictured"]]
    server.play("roll", *(faces + [1] * 6)[:6])
    before = server.record
    server.edit("moves", move={"kind": "place", "slot": "A", "faces": faces})
    server.put_on_table(server.record)
    server.edit("undo")
    assert server.record == before


@pytest.mark.slow
def test_a_folder_from_the_first_release_opens_whole(start_server, tmp_path):
    shutil.copytree(Path(__file__).parent / "stored" / "first-release", tmp_path / "data")
    server = start_server("--source", "99")
    games = server.http.get("/api/games").json()
    assert [(game["totals"], game["damaged"]) for game in games] == [
        ({"Ann": 15, "Bo": 0}, False),  # its Undo had taken back a third of an amendment
        ({"The table": 12}, False),
        ({"Ann": 10, "Bo": 0}, False),
        ({"Zoë": 43, "Smith, Jr.": 129}, False),
    ]
    assert (server.record, server.state["problem"]) == (TURN.replace("; ", "\n") + "\n", None)
    assert server.game["reverted"]["text"].startswith("Took back the change (Ann keeps 3 3 4")
    server.edit("redo")
    assert server.totals == {"Ann": 36, "Bo": 0}
    shot = server.timeline(3)["moments"][0]["shot"]
    assert server.http.get(f"/api/games/3/pictures/{shot['entry']}").is_success
    assert server.http.get("/api/datasets").json() == {"1": "Our dice"}
    assert server.http.get("/api/datasets/1").json()["counts"]["pictures"]["model"] == 1
    # This game ended with an Undo, which the next one goes on from.
    server.http.post("/api/games/2/resume")
    assert server.edit("undo").json()["game"]["calls"] == ["Took back “Ann's turn ends”."]


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        "move = '{'",
        "move = NULL",
        """move = '{"kind": "roll", "faces": [9]}'""",
        "action = 'juggle'",
        "action = 'insert', target = 99",
    ],
)
def test_an_unplayable_log_opens_up_to_its_last_good_move(server, damage):
    server.import_record(TURN)
    server.query(f"UPDATE entries SET {damage}, evidence = '[' WHERE id = 4")
    (listed,) = server.http.get("/api/games").json()
    assert listed["notice"].startswith("This game is damaged at move 4 of 6")
    assert [moment["id"] for moment in server.timeline(1)["moments"] if moment["stands"]] == [
        1,
        2,
        3,
    ]
    record = server.http.get("/api/games/1/exports/record").text
    assert (game_of(record).aside, listed["notice"] in record) == ((5, 5), True)
    assert listed["notice"] in server.http.get("/api/games/1/exports/report").text
    assert server.http.post("/api/games/1/resume").json()["problem"] == listed["notice"]
    assert server.query("SELECT count(*) FROM entries") == [(6,)]

    assert server.play("roll", *[1] * 6).json()["problem"] is None
    game = server.edit("undo").json()["game"]
    assert (game["board"]["dice_to_throw"], game["undoes"]) == (6, None)
    assert server.http.get("/api/games").json()[0]["damaged"] is False
