"""Work and memory grow in proportion to a game. The benchmark has the times."""

import cProfile
import pstats
import tracemalloc
from contextlib import closing

import pytest

from server.bench.long_games import records
from server.history.records import import_record
from server.history.timeline import timeline
from server.play.table import Table
from server.storage.store import Store

RECORDS = [record.splitlines() for record in records()]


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
    short, long = (calls(table.take_up, stored(table, lines[:n]))[1] for n in (251, 1001))
    assert long < 4.2 * short

    def undo_and_redo():
        with table.editing(table.view.id, None) as match:
            match.undo()
            match.redo()

    with table.editing(table.view.id, None) as match:
        match.play(match.book.setup.moves.validate_python({"kind": "roll", "faces": [1] * 6}))
    assert calls(undo_and_redo)[0]["push"].ncalls == "1"


def test_a_timelines_memory_is_in_proportion(table):
    def peak(game):
        tracemalloc.start()
        with table.looking_at(game) as book:
            timeline(book)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(stored(table, RECORDS[0][:2000])) < 4.4 * peak(stored(table, RECORDS[0][:500]))
