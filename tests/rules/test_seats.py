"""What an arm says of whose it is."""

import math
import random
from functools import reduce
from statistics import fmean

import pytest

from rules.referee.seats import Arm, Seats
from tests.simulation.hands import Hands

PALE, DARK, RED, BLUE = (0.1, 0.2, -0.2), (-0.15, 0.3, -0.3), (0, 1.2, 0), (0, -0.3, 0.9)


def learnt(*arms, seats=None):
    """One for each seat, in order."""
    return reduce(lambda known, throw: known.learning(*throw), enumerate(arms), seats or Seats())


def test_one_throw_tells_the_same_arm_from_a_new_one():
    seats = Seats().learning(1, Arm(3.1, PALE))
    unlearnt, same, beyond = seats.likelihoods(Arm(-3.1, PALE), range(3))
    assert same > 10
    assert unlearnt == beyond == 1
    assert 0.01 < seats.likelihoods(Arm(1.5, PALE), [1])[0] < 0.3
    assert {seats} == {Seats().learning(1, Arm(3.1, PALE))}


def test_where_people_sit_close_a_newcomer_is_not_taken_for_the_last_to_throw():
    def odds_of_the_last(step):
        seats = learnt(*(Arm(step * seat, PALE) for seat in range(4)))
        last, newcomer = seats.likelihoods(Arm(step * 3 + 0.2, PALE), [3, 4])
        return last / newcomer

    assert odds_of_the_last(step=0.25) < 1.5
    assert odds_of_the_last(step=1.2) > 10


def test_a_like_look_does_not_make_up_for_another_place():
    assert learnt(Arm(0, PALE + PALE)).likelihoods(Arm(1.6, PALE + PALE), [0])[0] < 1


def test_neighbours_are_told_apart_by_their_looks():
    left, right = learnt(Arm(1.8, PALE), Arm(1.3, DARK)).likelihoods(Arm(1.6, DARK), [0, 1])
    assert right > 5 * left


def test_a_rough_bearing_says_less():
    seats = learnt(Arm(0))
    near, off = ([seats.likelihoods(Arm(at, (), by), [0])[0] for by in (0.1, 0.6)] for at in (0, 1))
    assert near[0] > near[1] > off[1] > off[0]


def test_people_who_change_places_are_known_again_after_one_throw():
    before, after = ([Arm(a, PALE + RED), Arm(b, DARK + BLUE)] for a, b in ((0, 3), (3, 0)))
    seats = reduce(lambda seats, _: learnt(*before, seats=seats), range(20), Seats())
    own, other = seats.likelihoods(after[0], [0, 1])
    assert own > other / 5  # which the order of turns outweighs
    own, other = seats.learning(0, after[0]).likelihoods(after[0], [0, 1])
    assert own > 20 * other


@pytest.mark.parametrize("one_side", [False, True])
def test_the_likeliest_seat_is_right_about_as_often_as_it_says(one_side):
    said, right = [], []
    for seed in range(40):
        hands, seats = Hands(random.Random(seed), 3, one_side), Seats()
        for throw in range(18):
            hands.withdraw(seat := throw // 2 % 3)
            if arm := hands.arm:
                ratios = seats.likelihoods(arm, range(3))
                said.append(max(ratios) / math.fsum(ratios))
                right.append(ratios.index(max(ratios)) == seat)
                seats = seats.learning(seat, arm)
    assert fmean(right) > 0.8
    assert -0.12 < fmean(said) - fmean(right) < 0.02
