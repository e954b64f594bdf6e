import pytest

from rules.games.rollacka.game import RollackaGame
from rules.games.rollacka.moves import Numbers
from rules.interface import Keep, Roll
from rules.log.entries import Change, Entry, moves_in_force
from rules.log.replay import replay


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


def test_replay_stops_at_the_first_illegal_move():
    moves = {4: Numbers((1, 2)), 7: Keep((1,)), 9: Roll((1,) * 8)}
    outcome = replay(RollackaGame.start(["Ann"]), moves)
    assert [step.id for step in outcome.steps] == [4]
    assert outcome.fault == "Ann must throw before setting dice aside"
    assert (outcome.game.numbers, outcome.game.roll) == ((1, 2), ())
