"""Scenes and taps together, on a real log."""

from contextlib import closing

import pytest

from rules.dice import UNKNOWN
from rules.errors import IllegalMoveError
from rules.games import GAMES
from rules.games.rollacka import Rollacka
from rules.games.rollacka.moves import Bonus, Numbers
from rules.interface import Keep, Roll
from rules.interface.arrangements import Join, Leave, Pause, Rename, Resume
from rules.log.entries import Change
from rules.referee import Scene, SeenDie
from rules.referee.tracks import NOT_A_DIE
from server.storage.store import Store
from server.storage.stored_game import StoredGame
from server.table.play.logbook import Logbook
from server.table.play.match import Match
from server.table.play.scenes import Sighting
from server.table.play.table import Table
from server.table.play.views import game_view
from tests.rules.scenes import unsure


@pytest.fixture
def match(tmp_path):
    with closing(Store(tmp_path)) as store:
        setup = Rollacka(players=["Ann"])
        match = Match(Logbook(store, store.new_game(setup)))
        match.play(Numbers((2, 5)))
        yield match


def see(match, lying=(), thrown="", first_track=1, after_s=1):
    """`lying` maps tracks to faces; thrown dice get tracks from `first_track` on."""
    dice = [SeenDie(track, face, "untouched") for track, face in dict(lying).items()]
    dice += [
        SeenDie(track, int(face), "tumbled", thrown=1)
        for track, face in enumerate(thrown, first_track)
    ]
    time = match.referee.seen.scene.time + after_s
    match.see(Sighting(Scene(time, tuple(dice)), b"picture", "test"))


def test_a_correction_sticks_when_the_camera_goes_on_misreading_the_die(match):
    see(match, thrown="35666666")
    match.correct(1, 2)
    see(match, {1: 3, 2: 5}, "111111", 11)
    assert (match.book.game.aside, match.referee.doubts) == ((2, 5), [])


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
    track = match.referee.position.last.dice[0]
    match.play(Bonus("Ann", 1, 6))
    revision = match.book.revision
    with pytest.raises(IllegalMoveError, match="no bonus"):
        match.correct(track, 1)
    assert match.book.revision == revision


def test_saying_that_something_is_not_a_die_completes_the_throw(match):
    see(match, thrown="251111116")
    assert match.referee.doubts
    match.correct(9, NOT_A_DIE)
    assert (match.book.game.provisional.total, match.referee.doubts) == (6, [])


def test_a_throw_entered_by_hand_fills_in_the_dice_that_were_not_seen(match):
    see(match, thrown="2566666")
    match.play(Roll((1, 2, 5, 6, 6, 6, 6, 6)))
    assert (match.book.game.provisional.total, match.referee.doubts) == (31, [])


def test_undo_reopens_a_turn_that_a_cleared_table_ended(match):
    see(match, thrown="25111111")
    see(match)
    assert match.book.game.round == 2
    match.undo()
    assert (match.book.game.round, len(match.book.game.roll)) == (1, 8)


def doubtful_turn(match):
    """Ann scores 8, or 6 if her 3 was a 1."""
    three = SeenDie(9, 3, "tumbled", thrown=1, **unsure(3, 1))
    others = [SeenDie(n, int(face), "tumbled", thrown=1) for n, face in enumerate("2511111", 1)]
    match.see(Sighting(Scene(0, (three, *others)), b"picture", "test"))
    see(match)
    return match.referee.question


def test_another_answer_replaces_the_best_guess_and_undo_asks_again(match):
    question = doubtful_turn(match)
    match.answer(question.id, question.choices[1])
    assert (match.book.game.totals, match.referee.doubts) == ({"Ann": 6}, [])
    match.undo()
    assert (match.book.game.totals, match.referee.question) == ({"Ann": 8}, question)


def test_a_late_answer_puts_its_throw_before_the_later_ones(match):
    see(match, thrown="25111116")
    see(match, dict(enumerate((2, 5, 1, 1, 1, 1, 1), 1)))
    see(match, after_s=3)
    see(match, thrown="1111111", first_track=11)
    see(match)
    see(match, thrown="111111", first_track=21)
    question = match.referee.question
    keep = next(choice for choice in question.choices if choice.label == "Ann keeps 1 1 1 1 1 2 5")
    match.answer(question.id, keep)
    throws = [move.faces for move in match.book.moves.values() if isinstance(move, Roll)]
    assert throws[1:] == [(UNKNOWN,), (1,) * 7, (1,) * 6]


def test_a_second_thought_says_why_and_the_log_keeps_both(match):
    see(match, thrown="25111111")
    see(match, {1: 2}, "3333333", 11)
    see(match)
    see(match, thrown="111111", first_track=21)
    view = game_view(match.book, match.referee)
    assert view.calls[0] == view.second_thought.text
    assert view.calls[0] == "I have changed Ann's score: a spare die was left lying."
    keeps = [e.change.move for e in match.book.entries if isinstance(e.change.move, Keep)]
    assert keeps == [Keep((2,)), Keep((3,) * 7), Keep((1, 1, 1, 1, 1, 1, 2, 5))]


def test_undo_brings_back_a_throw_that_did_not_count(match):
    see(match, thrown="25111111")
    match.void_last_throw()
    match.undo()
    see(match, {1: 2, 2: 5}, "333333", 11)
    assert (match.book.game.aside, match.book.game.roll) == ((2, 5), (3,) * 6)


def test_undo_brings_back_a_thing_that_was_not_a_die(match):
    see(match, thrown="2511111166")
    match.correct(9, NOT_A_DIE)
    match.undo()
    assert (match.book.game.numbers, len(match.referee.uncounted)) == ((2, 5), 10)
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
    assert match.referee.seen.told == {}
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
    with pytest.raises(IllegalMoveError, match="move 2 would no longer fit"):
        match.book.write([(Change("move", Keep((1,))), None)], (), {}, "camera", "move")
    stored = StoredGame(match.book.archive, match.book.id)
    assert (stored.revision, stored.entries) == (1, match.book.entries)


def test_a_restart_loses_no_doubt(match):
    doubtful_turn(match)
    book = Logbook(match.book.archive, match.book.id)
    again = Match(book)
    (question,) = game_view(book, again.referee).questions
    assert (question.text, question.has_picture) == ("Was the marked die a 3?", True)
    again.answer(question.id, question.choices[1])
    assert (book.game.totals, Match(book).referee.doubts) == ({"Ann": 6}, [])


def test_an_amendment_settles_only_the_doubts_that_it_touches(match):
    doubtful_turn(match)
    numbers, roll, keep = match.book.moves
    match.amend([Change("amend", Numbers((5, 2)), numbers)])
    assert match.referee.question.text == "Was the marked die a 3?"
    faces = (2, 5, 1, 1, 1, 1, 1, 4)
    match.amend([Change("amend", Roll(faces), roll), Change("amend", Keep(faces), keep)])
    assert (match.book.game.totals, match.referee.doubts) == ({"Ann": 9}, [])


def test_a_question_stored_by_the_first_release_is_still_brought_up(match):
    match.book.archive.save_setting("doubts-1", '["Please check the score."]')
    again = Match(Logbook(match.book.archive, 1))
    question = again.referee.question
    assert question.text == "Please check the score."
    again.answer(question.id, question.choices[0])
    assert Match(Logbook(match.book.archive, 1)).referee.doubts == []


def test_the_camera_sits_out_a_pause_and_follows_comings_and_goings(match):
    match.play(Pause())
    see(match, thrown="66666666")
    see(match)
    for move in (Resume(), Rename(1, "Zoe"), Join("Guest"), Leave("Zoe")):
        match.play(move)
    player = match.book.game.player
    see(match, thrown="25111111", first_track=11)
    match.end_turn()
    assert {name: total for name, total in match.book.game.totals.items() if total} == {player: 6}
    assert player != "Zoe"


@pytest.mark.parametrize("thrown", [0.05, 1])
def test_dice_from_before_the_game_can_be_used_as_they_lie(tmp_path, thrown):
    with closing(Store(tmp_path)) as store:
        table, faces = Table(store), (1, 2, 3, 3, 5)
        dice = [SeenDie(n, face, "tumbled", thrown=thrown) for n, face in enumerate(faces, 1)]
        table.see(Sighting(Scene(0, tuple(dice)), b"picture", "test"))
        table.new_game(GAMES["yahtzee"].chosen(["Ann"], {}))
        table.edit(table.view.id, None, "", table.go_on)
        with table.looking_at() as stored:
            assert list(stored.moves.values()) == [Roll(faces)]
