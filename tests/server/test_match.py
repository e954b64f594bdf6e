"""Scenes and taps together, on a real log."""

from contextlib import closing

import pytest

from rules.errors import IllegalMoveError
from rules.rollacka import Bonus, Keep, Numbers, Roll
from rules.scene import Scene, SeenDie
from server.logbook import Logbook
from server.match import NOT_A_DIE, Match, Sighting
from server.store import Setup, Store


@pytest.fixture
def match(tmp_path):
    with closing(Store(tmp_path)) as store:
        setup = Setup(players=["Ann"])
        match = Match(Logbook(store, store.new_game(setup), setup))
        match.play(Numbers((2, 5)))
        yield match


def see(match, lying=(), thrown="", first_track=1):
    """`lying` maps tracks to faces; thrown dice get tracks from `first_track` on."""
    dice = [SeenDie(track, face, "untouched") for track, face in dict(lying).items()]
    dice += [SeenDie(track, int(face), "tumbled") for track, face in enumerate(thrown, first_track)]
    match.see(Sighting(Scene(0, tuple(dice)), b"picture", "test"))


def test_a_correction_sticks_when_the_camera_goes_on_misreading_the_die(match):
    see(match, thrown="35666666")
    match.correct_seen(1, 2)
    see(match, {1: 3, 2: 5}, "111111", 11)
    assert (match.book.game.aside, match.asked) == ((2, 5), None)


def test_correcting_a_die_already_set_aside_mends_its_throw_and_its_keep(match):
    see(match, thrown="35666666")
    see(match, {1: 3, 2: 5}, "111111", 11)
    match.correct_seen(1, 2)
    assert match.book.game.provisional.total == 6
    match.undo()
    assert match.book.game.provisional.total == 14


def test_a_die_can_be_corrected_after_done(match):
    see(match, thrown="35111111")
    match.play(Keep(match.book.game.roll))
    match.correct_seen(1, 2)
    assert match.book.game.totals == {"Ann": 6}


def test_a_correction_that_would_undo_a_spent_bonus_is_refused(match):
    for faces in [(6,) * 8, (2, 5, 2, 5, 2, 5, 2)]:
        match.play(Roll(faces))
        match.play(Keep(faces))
    match.play(Bonus("Ann", 1, 6))
    revision = match.book.revision
    with pytest.raises(IllegalMoveError, match="no bonus"):
        match.correct(match.book.last_throw()[0], 1)
    assert match.book.revision == revision


def test_saying_that_something_is_not_a_die_completes_the_throw(match):
    see(match, thrown="251111116")
    assert "9 dice thrown" in match.asked.question.text
    match.correct_seen(9, NOT_A_DIE)
    assert (match.book.game.provisional.total, match.asked) == (6, None)


def test_naming_the_kept_dice_by_hand_records_the_waiting_throw(match):
    see(match, thrown="25666666")
    see(match, thrown="111111", first_track=11)
    match.play(Keep((2, 5)))
    assert match.book.game.roll == (1,) * 6


def test_undo_reopens_a_turn_that_a_cleared_table_ended(match):
    see(match, thrown="25111111")
    see(match)
    assert match.book.game.round == 2
    match.undo()
    assert (match.book.game.round, len(match.book.game.roll)) == (1, 8)


@pytest.mark.parametrize("cleared_first", [False, True])
def test_another_answer_replaces_the_best_guess(match, cleared_first):
    see(match, thrown="25111111")
    see(match, {1: 2}, "3333333", 11)
    if cleared_first:
        see(match)
    match.answer(match.asked.id, 1)
    see(match)
    assert [turn.total for turn in match.book.game.cards[0].turns] == [6, 21]
