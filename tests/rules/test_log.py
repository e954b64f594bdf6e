import pytest

from rules.errors import IllegalMoveError
from rules.log import Change, Entry, moves_in_force, replay, undoing
from rules.rollacka import Game, Keep, Numbers, Roll


def log(*changes):
    return [Entry(n, n, "person", change) for n, change in enumerate(changes, start=1)]


A, B = Change("move", "a"), Change("move", "b")


@pytest.mark.parametrize(
    ("changes", "moves"),
    [
        ([A, B], "ab"),
        ([A, B, Change("amend", "x", 1)], "xb"),
        ([A, B, Change("insert", "x", 2)], "axb"),
        ([A, B, Change("retract", target=1)], "b"),
        ([A, B, Change("amend", "x", 1), Change("retract", target=3)], "ab"),
        ([A, B, Change("retract", target=2), Change("retract", target=3)], "ab"),
        ([A, B, Change("insert", "x", 2), Change("retract", target=2)], "ax"),
        ([A, B, Change("amend", "x", 1), Change("retract", target=1)], "b"),
    ],
)
def test_moves_in_force(changes, moves):
    assert "".join(moves_in_force(log(*changes)).values()) == moves


def test_undo_takes_back_one_whole_revision_at_a_time():
    entries = [Entry(1, 1, "camera", A), Entry(2, 2, "camera", A), Entry(3, 2, "camera", B)]
    for left in ([1], []):
        for change in undoing(entries):
            entries.append(Entry(len(entries) + 1, 9 - len(left), "person", change))
        assert list(moves_in_force(entries)) == left
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        undoing(entries)


def test_replay_stops_at_the_first_illegal_move():
    moves = {4: Numbers((1, 2)), 7: Keep((1,)), 9: Roll((1,) * 8)}
    outcome = replay(Game.start(["Ann"]), moves)
    assert (outcome.illegal[0], outcome.game.numbers, outcome.game.roll) == (7, (1, 2), ())
