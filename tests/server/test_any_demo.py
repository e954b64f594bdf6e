"""The demos of games that choose their own moves, and what `score --video` makes of one."""

import json
from itertools import islice

import pytest

from rules.games import GAMES
from rules.games.keeping.setup import SHIPPED
from server.cli.commands.score_video import guessed
from server.table import demo
from tests.support import dicekeeper, eventually, game_of, write_video
from vision.render.film import FPS


def script(game, seed=demo.any_game.SEED):
    return list(demo.any_game.script(GAMES[game].chosen(demo.PLAYERS, {}), seed))


@pytest.mark.parametrize("game", SHIPPED)
def test_made_up_players_finish_a_legal_game(game):
    for seed in range(5):
        assert script(game, seed)[-1].after.finished


def test_guesses_fill_the_boxes_that_wait_and_end_only_the_last_turn():
    turn = "roll 2 3 4 5 6\nstand 2 3 4 5 6\n"
    game, count = guessed(game_of(f"game yahtzee\nplayers Ann\n{turn}roll 1 1 1 1 1"))
    assert (game.totals, count) == ({"Ann": 40}, 1)
    game, count = guessed(game_of(f"game yahtzee\nplayers Ann\n{turn * 12}roll 1 1 1 1 1"))
    assert (game.finished, count) == (True, 13)


@pytest.mark.slow
@pytest.mark.parametrize("game", SHIPPED)
def test_a_demo_scores_with_no_tap(start_server, game):
    first = next(s.after.totals for s in script(game) if any(s.after.totals.values()))
    server = start_server("--demo", "--game", game)

    def so_far():  # a short game may be over between two looks
        return [moment["totals"] for moment in server.timeline(1)["moments"]]

    eventually(lambda: server.game and any(server.totals.values()), 240)
    assert first in so_far()


@pytest.mark.slow
def test_score_says_that_a_video_s_boxes_are_guesses(tmp_path):
    video = write_video(tmp_path / "turn.mp4", islice(demo.FOOTAGE["yahtzee"](), 14 * FPS))
    options = ["--video", video, "--game", "yahtzee", "--players", "Ann,Bo"]
    score = json.loads(dicekeeper("score", "--json", *options).stdout)
    assert (score["totals"], score["guessed_choices"]) == ({"Ann": 50, "Bo": 0}, 1)
    first = next(step for step in script("yahtzee") if step.move.kind == "stand")
    assert score["turns"][0] == {"player": "Ann", "faces": sorted(first.move.faces)}
    assert score["provisional"]
