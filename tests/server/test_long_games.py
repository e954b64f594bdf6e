"""Work and memory grow in proportion to a game. The benchmark has the times."""

import cProfile
import pstats
import tracemalloc
from contextlib import closing

import pytest

from rules.interface import Roll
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
    def take_up(game):  # the profiler sees one thread only
        return table.owner.run(lambda: calls(table.take_up, game))

    short, long = (take_up(stored(table, lines[:n]))[1] for n in (251, 1001))
    assert long < 4.2 * short

    def undo_and_redo(match):
        match.play(Roll((1,) * 6))
        return calls(lambda: (match.undo(), match.redo()))

    assert table.edit(table.view.id, None, "", undo_and_redo)[0]["push"].ncalls == "1"


def test_a_timelines_memory_is_in_proportion(table):
    def peak(game):
        tracemalloc.start()
        with table.looking_at(game) as book:
            timeline(book)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(stored(table, RECORDS[0][:2000])) < 4.4 * peak(stored(table, RECORDS[0][:500]))
