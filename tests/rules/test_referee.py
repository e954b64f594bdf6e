import random
from dataclasses import replace
from functools import reduce
from itertools import count

import pytest

from rules.rollacka import Game, Keep, Numbers, Roll
from rules.rollacka.referee import Referee
from rules.scene import Scene, SeenDie


class Table:
    """Dice moved as people move them, with the referee's best guesses played."""

    def __init__(self, players=("Ann", "Bo"), numbers=(2, 5)):
        self.game, self.referee = Game.start(players), Referee()
        if numbers:
            self.game = self.game.push(Numbers(numbers))
        self.dice, self.tracks, self.questions = [], count(1), []

    def show(self, covered=()):
        ruling = self.referee.judge(self.game, Scene(0, tuple(self.dice), tuple(covered)))
        self.game = reduce(Game.push, ruling.moves, self.game)
        self.questions += [ruling.question] if ruling.question else []
        self.dice = [replace(die, motion="untouched") for die in self.dice]
        return ruling

    def leave(self, faces, motion="untouched"):
        """Picks up all but these."""
        pool, self.dice = self.dice, []
        for face in map(int, faces):
            die = next(die for die in pool if die.face == face)
            pool.remove(die)
            self.dice.append(replace(die, motion=motion))
        return self

    def throw(self, faces, motion="tumbled", sure=True):
        self.dice += [SeenDie(next(self.tracks), int(face), motion, sure) for face in faces]
        return self.show()


def test_the_numbers_wait_for_a_double_to_be_thrown_again():
    table = Table(numbers=())
    assert "double" in table.throw("33").question.text
    assert table.leave("3").throw("3").moves == ()
    assert table.leave("3").throw("5").moves == (Numbers((3, 5)),)


@pytest.mark.parametrize("motion", ["untouched", "carried"])
def test_what_lies_there_when_the_rest_land_was_kept(motion):
    table = Table()
    table.throw("55346643")
    assert table.leave("55", motion).throw("211463").moves == (
        Keep((5, 5)),
        Roll((2, 1, 1, 4, 6, 3)),
    )
    assert table.questions == []


def test_a_turn_stays_provisional_until_the_table_is_cleared():
    table = Table()
    table.throw("25111111")
    assert table.leave("251", "carried").show().moves == ()
    assert (table.game.provisional.total, table.game.totals["Ann"]) == (6, 0)
    table.leave("").show()
    assert (table.game.player, table.game.totals["Ann"]) == ("Bo", 6)


def test_the_next_turns_throw_ends_the_turn_even_with_the_same_faces():
    table = Table()
    table.throw("25111111")
    table.leave("").throw("25111111")
    assert (table.game.player, table.game.totals["Ann"], len(table.game.roll)) == ("Bo", 6, 8)


def test_a_hand_over_every_die_is_not_a_cleared_table():
    table = Table()
    table.throw("25111111")
    covered, table.dice = table.dice, []
    assert table.show(covered).moves == ()


def test_a_fallen_die_thrown_again_completes_the_throw():
    table = Table()
    assert "7 dice thrown, but Ann has 8" in table.throw("2511111").question.text
    assert table.throw("6").moves == (Roll((2, 5, 1, 1, 1, 1, 1, 6)),)


def test_a_die_set_aside_cannot_be_thrown_again():
    table = Table()
    table.throw("66111111")
    table.leave("66").throw("111111")
    ruling = table.leave("111111").throw("25")
    assert ruling.moves == ()
    assert "does not fit Ann's turn" in ruling.question.text


def test_a_turn_with_an_unrecorded_throw_is_not_scored_silently():
    table = Table()
    table.throw("25666666")
    table.leave("25").throw("11111")
    assert "could not follow" in table.leave("").show().question.text


def test_a_doubtful_reading_is_pointed_out():
    assert "not sure" in Table().throw("25111111", sure=False).question.text


def test_one_die_kept_or_one_die_spare_is_asked_only_when_both_make_sense():
    plain = Table(players=("Ann",))
    plain.throw("26666666")
    assert plain.leave("2").throw("1111111").moves[0] == Keep((2,))
    assert plain.questions == []

    unclear = Table(players=("Ann",))
    unclear.throw("25111111")
    options = unclear.leave("2").throw("3333333").question.options
    assert [len(option.moves[0].faces) for option in options[:2]] == [1, 8]


def test_a_spare_die_in_view_is_not_counted_as_kept():
    table = Table(players=("Ann",))
    table.throw("25666666")
    table.leave("25").throw("111116")
    table.leave("6").throw("2666666")
    assert table.leave("62").throw("555555").moves[0] == Keep((2,))
    assert table.questions == []


def test_dice_lying_there_when_the_camera_starts_are_no_throw():
    table = Table()
    ruling = table.throw("25111111", "found")
    assert ruling.moves == ()
    assert ruling.question.options[1].moves == (Roll((2, 5, 1, 1, 1, 1, 1, 1)),)


def test_a_thousand_clean_games_end_right():
    for seed in range(1000):
        rng = random.Random(seed)
        table = Table(players=("Ann", "Bo", "Cy")[: rng.randint(1, 3)])
        truth = table.game
        while not truth.finished:
            roll = tuple(rng.randint(1, 6) for _ in range(truth.dice_in_play))
            table.throw(roll)
            kept = tuple(face for face in roll if face in (1, 2, 5)) or (min(roll),)
            truth = truth.push(Roll(roll)).push(Keep(kept))
            table.leave(truth.aside, rng.choice(["untouched", "carried"]))
            if truth.finished or rng.random() < 0.5:
                table.show()
        assert (table.game.finished, table.game.totals) == (True, truth.totals), seed
        assert all(question.text.startswith("What did") for question in table.questions), seed
        assert len(table.questions) <= 2, seed
