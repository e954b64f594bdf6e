"""Work and memory grow in proportion to a game. The benchmark has the times."""

import cProfile
import pstats
import random
import tracemalloc
from contextlib import closing
from datetime import datetime
from functools import partial

import pytest

from rules.interface import Roll
from server.cli.bench import long_games
from server.storage.store import Store
from server.table.history import fairness
from server.table.history.records import import_record
from server.table.history.standings import standings
from server.table.history.timeline import timeline
from server.table.play.table import Table

GAMES = (long_games.free_roll, long_games.roll_for_it, long_games.farkle)
RECORDS = [long_games.record(game, 2000).splitlines() for game in GAMES]
PAD = ["game score-pad", "players Ann, Bo", *["add 5 Ann", "add 7 Bo"] * 500]


@pytest.fixture
def table(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Table(store)


def stored(table, lines):
    return import_record(table, "\n".join(lines).encode(), "").id


def calls(work, *args):
    with cProfile.Profile() as profile:
        work(*args)
    return pstats.Stats(profile).get_stats_profile().func_profiles, pstats.Stats(
        profile
    ).total_calls


@pytest.mark.parametrize("lines", RECORDS, ids=lambda lines: lines[0])
def test_resuming_is_in_proportion_and_a_move_plays_no_other_again(table, lines):
    def take_up(game):  # the profiler sees one thread only
        table.delete(table.view.id if table.view else 0)  # or it would be summed up
        return table.owner.run(lambda: calls(table.take_up, game))

    short, long = (take_up(stored(table, lines[:n]))[1] for n in (251, 1001))
    assert long < 4.2 * short

    def undo_and_redo(match):
        match.play(Roll((1,) * 6))
        return calls(lambda: (match.undo(), match.redo()))

    assert table.edit(table.view.id, None, "", undo_and_redo)[0]["push"].ncalls == "1"


@pytest.mark.parametrize("lines", [*RECORDS, PAD], ids=lambda lines: lines[0])
def test_a_move_is_no_more_work_in_a_longer_game(table, lines):
    def work(length):
        table.take_up(game := stored(table, lines[:length]))
        move = Roll((2, 2, 3, 3, 4, 6))
        play = partial(table.edit, game, None, "", lambda match: match.play(move))
        return table.owner.run(lambda: calls(play))[1]

    assert work(245) >= work(995)


@pytest.mark.parametrize("lines", [RECORDS[2], PAD], ids=lambda lines: lines[0])
def test_every_turn_of_a_long_game_is_on_paper_and_can_be_explained(table, lines):
    with table.looking_at(stored(table, lines[:402])) as book:
        rows = book.setup.sheet(book.game, book.steps).rows
        assert [row.label for row in rows["Bo"]] == [str(n) for n in range(1, 201)]
        assert len(timeline(book).reasons) == 400


def test_the_game_that_leaves_the_table_is_summed_up_without_a_replay(table):
    long, empty = (stored(table, RECORDS[0][:lines]) for lines in (200, 1))
    table.take_up(long)
    table.edit(long, None, "", lambda match: match.play(Roll((6,))))
    assert "push" not in table.owner.run(lambda: calls(table.take_up, empty))[0]
    with table.reading() as archive:
        assert archive.games_without_summary() == []
        assert sum(fairness.of_all_games(archive).counts) == 199 * 8 + 1


def test_the_standings_replay_no_game_that_has_not_changed(table):
    for seed in range(5):
        stored(table, long_games.past_game(random.Random(seed)).splitlines())
    with table.reading() as archive:
        assert standings(archive, "all", datetime.now())[0].games == 5
        assert "push" not in calls(standings, archive, "all", datetime.now())[0]
        assert sum(fairness.of_all_games(archive).counts) == 5 * (2 + 4 * 43)
        assert "push" not in calls(fairness.of_all_games, archive)[0]


def test_a_timelines_memory_is_in_proportion(table):
    def peak(game):
        tracemalloc.start()
        with table.looking_at(game) as book:
            timeline(book)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(stored(table, RECORDS[0][:2000])) < 4.4 * peak(stored(table, RECORDS[0][:500]))
