"""Scenes and taps together, on a real log."""

from contextlib import closing

import pytest

from rules.errors import IllegalMoveError
from rules.rollacka import Bonus, Keep, Numbers, Roll
from rules.ruling import Made
from rules.scene import Scene, SeenDie
from rules.umpire import MISSING_DIE, NOT_A_DIE, Choice
from server.games.rollacka import RollackaSetup
from server.play.logbook import Logbook
from server.play.match import Match
from server.play.scenes import Sighting
from server.storage.store import Store
from server.storage.stored_game import StoredGame


@pytest.fixture
def match(tmp_path):
    with closing(Store(tmp_path)) as store:
        setup = RollackaSetup(players=["Ann"])
        match = Match(Logbook(store, store.new_game(setup)))
        match.play(Numbers((2, 5)))
        yield match


def see(match, lying=(), thrown="", first_track=1):
    """`lying` maps tracks to faces; thrown dice get tracks from `first_track` on."""
    dice = [SeenDie(track, face, "untouched") for track, face in dict(lying).items()]
    dice += [SeenDie(track, int(face), "tumbled") for track, face in enumerate(thrown, first_track)]
    match.see(Sighting(Scene(0, tuple(dice)), b"picture", "test"))


def test_a_correction_sticks_when_the_camera_goes_on_misreading_the_die(match):
    see(match, thrown="35666666")
    match.correct(1, 2)
    see(match, {1: 3, 2: 5}, "111111", 11)
    assert (match.book.game.aside, match.questions) == ((2, 5), [])


def test_correcting_a_die_already_set_aside_mends_its_throw_and_its_keep(match):
    see(match, thrown="35666666")
    see(match, {1: 3, 2: 5}, "111111", 11)
    match.correct(1, 2)
    assert match.book.game.provisional.total == 6
    assert [entry.change.action for entry in match.book.entries[-2:]] == ["amend", "amend"]
    match.undo()
    assert match.book.game.provisional.total == 14


def test_a_die_can_be_corrected_after_done(match):
    see(match, thrown="35111111")
    match.play(Keep(match.book.game.roll))
    match.correct(1, 2)
    assert match.book.game.totals == {"Ann": 6}


def test_a_correction_that_would_undo_a_spent_bonus_is_refused(match):
    for faces in [(6,) * 8, (2, 5, 2, 5, 2, 5, 2)]:
        match.play(Roll(faces))
        match.play(Keep(faces))
    track = match.umpire.position.made[-1].tracks[0]
    match.play(Bonus("Ann", 1, 6))
    revision = match.book.revision
    with pytest.raises(IllegalMoveError, match="no bonus"):
        match.correct(track, 1)
    assert match.book.revision == revision


def test_saying_that_something_is_not_a_die_completes_the_throw(match):
    see(match, thrown="251111116")
    assert "9 dice thrown" in match.questions[0].text
    match.correct(9, NOT_A_DIE)
    assert (match.book.game.provisional.total, match.questions) == (6, [])


def test_naming_the_kept_dice_by_hand_records_the_waiting_throw(match):
    see(match, thrown="25666666")
    see(match, thrown="111111", first_track=11)
    match.play(Keep((2, 5)))
    assert (match.book.game.roll, match.questions) == ((1,) * 6, [])


def test_undo_reopens_a_turn_that_a_cleared_table_ended(match):
    see(match, thrown="25111111")
    see(match)
    assert match.book.game.round == 2
    match.undo()
    assert (match.book.game.round, len(match.book.game.roll)) == (1, 8)


def test_another_answer_replaces_the_best_guess_and_undo_asks_again(match):
    see(match, thrown="25111111")
    see(match, {1: 2}, "3333333", 11)
    see(match)
    (question,) = match.questions
    match.answer(question.id, question.choices[1])
    assert [turn.total for turn in match.book.game.cards[0].turns] == [6, 21]
    match.undo()
    assert (match.book.game.totals, match.questions) == ({"Ann": 23}, [question])


def test_a_late_answer_puts_its_throw_before_the_later_ones(match):
    see(match, thrown="2566666")
    see(match)
    see(match, thrown="1111111", first_track=11)
    match.answer(match.questions[0].id, Choice(MISSING_DIE, 6))
    assert [move.kind for move in match.book.moves.values()] == ["numbers", "roll", "keep", "roll"]


def test_undo_brings_back_a_throw_that_did_not_count(match):
    see(match, thrown="25111111")
    match.void_last_throw()
    match.undo()
    see(match, {1: 2, 2: 5}, "333333", 11)
    assert (match.book.game.aside, match.book.game.roll) == ((2, 5), (3,) * 6)


def test_undo_brings_back_a_thing_that_was_not_a_die(match):
    see(match, thrown="2511111166")
    (question,) = match.questions
    match.correct(9, NOT_A_DIE)  # which changes no move
    match.undo()
    assert (match.book.game.numbers, match.questions) == ((2, 5), [question])
    match.redo()
    match.correct(10, NOT_A_DIE)
    assert match.book.game.provisional.total == 6


def test_a_correction_is_undone_beneath_the_cameras_later_moves(match):
    see(match, thrown="25666666")
    match.correct(3, 4)
    correction = match.book.revision
    see(match, {1: 2, 2: 5}, "111111", 11)
    match.undo(correction)
    moves = [Roll((2, 5, 6, 6, 6, 6, 6, 6)), Keep((2, 5)), Roll((1,) * 6)]
    assert list(match.book.moves.values())[1:] == moves
    assert match.umpire.face_of(3) == 6
    match.redo()
    assert list(match.book.moves.values())[1:] == [Roll((2, 5, 4, 6, 6, 6, 6, 6)), *moves[1:]]


def test_an_undo_that_the_cameras_move_rests_on_takes_nothing(match):
    see(match, thrown="25666666")
    match.play(Keep(match.book.game.roll))
    done = match.book.revision
    see(match, thrown="1111111", first_track=11)
    with pytest.raises(IllegalMoveError, match="camera's “Ann throws 1 1 1 1 1 1 1” has just"):
        match.undo(done)
    assert match.book.revision == done + 1


def test_no_revision_is_stored_unless_the_game_plays_through(match):
    with pytest.raises(IllegalMoveError, match="move 1 would no longer fit"):
        match.book.write([Made(Keep((1,)))], "camera", "move")
    stored = StoredGame(match.book.archive, match.book.id)
    assert (stored.revision, stored.entries) == (1, match.book.entries)


def test_a_question_left_open_is_brought_up_after_a_restart(match):
    see(match, thrown="25111111")
    see(match, {1: 2}, "3333333", 11)
    again = Match(match.book)
    (reminder,) = again.questions
    assert "“What did Ann keep?” and went with “Ann kept 2”" in reminder.text
    again.answer(reminder.id, reminder.choices[0])
    assert Match(match.book).questions == []
