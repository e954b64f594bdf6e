import pytest

from rules.errors import IllegalMoveError
from rules.games.rollacka import Rollacka
from rules.games.rollacka.moves import Numbers
from rules.interface import Keep, Roll
from rules.referee import SeenDie
from rules.referee.changes import second_thought
from rules.referee.search import ENDED_UNSEEN
from tests.rules.scenes import OPEN_TABLE, Table, unsure

ZONE = (0.5, 0.1)
TIDY = {"kept in view": 60, "at once": 60}  # a table's habits, well into a game


def seated(players=("Ann", "Bo"), where="in-view", numbers=(2, 5), habits=None):
    moves = [Numbers(numbers)] if numbers else []
    return Table(Rollacka(players=players, aside=where), moves, habits)


@pytest.fixture
def table():
    """Ann has thrown 2 5 1 3 4 4 6 6."""
    return seated().throw("25134466")


def turn(table):
    """What is set aside and what is thrown; 0 is a die that nobody has seen."""
    return "".join(map(str, sorted(table.game.aside))), "".join(map(str, sorted(table.game.roll)))


def test_the_numbers_wait_for_a_double_to_be_thrown_again():
    table = seated(numbers=()).throw("33").leave("3").throw("3")
    assert table.game.numbers == ()
    assert table.referee.board.instruction == "The two numbers must differ: throw one die again"
    assert table.leave("3").throw("5").game.numbers == (3, 5)


@pytest.mark.parametrize("slid", ["", "25"])
def test_what_lies_there_when_the_rest_land_was_kept(table, slid):
    table.leave("25").move(slid, ZONE).throw("111116")
    assert (turn(table), table.doubts) == (("25", "111116"), [])


def test_dice_put_in_the_zone_were_kept():
    table = seated(where="zone").throw("25134466")
    table.leave("251").move("251", ZONE).throw("11116")
    assert (turn(table), table.doubts) == (("125", "11116"), [])


def test_dice_taken_out_of_view_before_the_rest_were_kept():
    table = seated(where="out-of-view").throw("25134466")
    table.pick_up("251").show().clear().throw("11116")
    assert (turn(table), table.doubts) == (("125", "11116"), [])


def test_dice_taken_out_of_view_with_the_rest_are_asked_about():
    table = seated(where="out-of-view").throw("25134466").clear().throw("111111")
    assert turn(table) == ("25", "111111")
    assert table.clear().asked == "What did Ann keep?"
    offered = [(c.label, c.outcome) for c in table.referee.question.choices if c.likely]
    assert offered[:2] == [("Ann keeps 2 5", "Ann +6"), ("Ann keeps 1 2", "Ann +9")]
    assert len(offered) == 3
    assert table.answer("Ann keeps 1 2").game.totals["Ann"] == 9


def test_a_turn_stays_provisional_until_the_table_is_cleared(table):
    table.leave("251").show()
    assert (table.game.provisional.total, table.game.totals["Ann"]) == (24, 0)
    assert (table.clear().game.player, table.game.totals["Ann"]) == ("Bo", 24)


def test_the_same_faces_thrown_twice_are_two_throws(table):
    table.leave("").throw("25134466")
    assert (table.game.player, turn(table)) == ("Bo", ("", "12344566"))


def test_a_kept_die_that_is_knocked_over_keeps_its_face(table):
    table.leave("25").throw("111116").leave("2511111")
    table.move("5", OPEN_TABLE, "knocked", face=3).throw("1")
    assert (turn(table), table.game.provisional.total, table.doubts) == (("1111125", "1"), 6, [])


def test_a_player_can_change_their_mind_before_throwing(table):
    table.move("3", ZONE).show().move("3", OPEN_TABLE).show().leave("25").throw("111111")
    assert (turn(table), table.doubts) == (("25", "111111"), [])


def test_set_aside_dice_that_are_thrown_again_are_never_scored_in_silence(table):
    assert table.leave("25").throw("111111").leave("111111").throw("36").doubts


def test_dice_that_fit_nothing_are_pointed_out_at_once(table):
    table.leave("25").throw("111111").throw("36")
    assert turn(table) == ("25", "111111")
    assert table.referee.board.instruction.startswith("I have not counted 2 dice")


@pytest.mark.parametrize("faces", ["2513446", "251344666"])
def test_too_few_or_too_many_dice_that_are_thrown_afresh_leave_a_mark(faces):
    table = seated().throw(faces).clear().throw("11111111")
    assert table.doubts
    table.clear().throw("33333333").clear().throw("1111111").clear().throw("3333333").clear()
    assert (table.game.totals, table.doubts) == ({"Ann": 15, "Bo": 45}, [])


def test_a_die_that_lands_late_or_is_thrown_again_completes_the_throw():
    table = seated().throw("2511144")
    assert table.referee.board.instruction.startswith("I cannot see every die")
    assert (turn(table.throw("6")), table.doubts) == (("", "11124456"), [])


def test_a_hidden_die_that_is_thrown_again_needs_no_question():
    table = seated().throw("2511111").throw("4").leave("25").throw("111111")
    hidden = seated().throw("2566666").leave("25").throw("111111").clear()
    assert (hidden.game.totals, hidden.doubts) == (table.clear().game.totals, [])
    assert hidden.referee.moves[1] == Roll((2, 5, 6, 6, 6, 6, 6, 0))


def test_a_hidden_die_that_is_kept_is_never_invented():
    table = seated().throw("2566666").leave("25").throw("11111").clear().throw("33333333")
    assert (table.game.totals["Ann"], table.asked[:29]) == (5, "I did not see one of the dice")
    assert table.answer("It showed", 6).asked == "What did Ann keep?"  # few would keep a 6
    table.answer("Ann keeps 2 5 6")
    assert (table.game.totals["Ann"], table.game.player, table.doubts) == (11, "Bo", [])


def test_a_tilted_die_thrown_again_alone_belongs_to_the_same_throw():
    table = seated(where="zone").throw("25134466").pick_up("6").throw("1")
    assert (turn(table), table.asked) == (("", "11234456"), None)


def test_the_next_throw_shows_that_a_die_was_only_tilted():
    table = seated().throw("25111116").pick_up("6").throw("4")
    assert turn(table) == ("1111125", "4")
    assert (turn(table.leave("25").throw("333333")), table.doubts) == (("25", "333333"), [])


def test_a_hand_over_every_die_is_not_a_cleared_table(table):
    covered, table.dice = table.dice, []
    assert table.show(covered=tuple(covered)).game.player == "Ann"


def test_fidgeting_between_turns_is_ignored():
    table = seated(habits=TIDY).throw("25111111").clear().throw("3").clear().throw("11111111")
    assert (table.game.player, turn(table), table.doubts) == ("Bo", ("", "11111111"), [])


def test_a_throw_out_of_turn_is_taken_back_with_one_tap(table):
    table.clear().throw("66666666").clear().tell("void")
    assert (table.game.player, table.game.totals) == ("Bo", {"Ann": 24, "Bo": 0})


def test_a_throw_for_fun_is_taken_back_when_the_round_shows_it():
    table = seated().throw("25111111").clear().throw("66666666").clear()
    assert table.game.totals == {"Ann": 6, "Bo": 48}
    table.throw("25333333").clear().throw("1111111")
    assert (table.game.totals, table.game.round) == ({"Ann": 6, "Bo": 18}, 2)


def test_a_throw_that_the_camera_missed_is_made_up_of_the_dice_that_turn_up(table):
    table.leave("25").show().throw("1111", "placed").throw("13")
    assert sorted("".join(turn(table))) == sorted("11112513")


def test_a_throw_that_the_camera_missed_is_entered_by_hand(table):
    table.leave("25").add("111166", "untouched").tell("play", Keep((2, 5)))
    table.tell("play", Roll((1, 1, 1, 1, 6, 6))).show().leave("251111").throw("13")
    assert (table.game.provisional.total, table.doubts) == (8, [])


def test_a_die_put_down_with_a_face_that_was_not_thrown_is_asked_about():
    table = seated().throw("12344466").leave("1").throw("5", "placed").throw("222222").clear()
    assert table.asked
    assert table.referee.probabilities[0] < 0.8


def test_a_kept_die_whose_face_is_unsure_may_be_another_of_the_throw():
    table = seated().throw("12344466").leave("1").throw("4", "placed", **unsure(4, 2))
    assert table.throw("333333").clear().asked == "What did Ann keep?"
    assert table.answer("Ann keeps 1 2").game.totals["Ann"] == 21


def test_a_tap_on_done_says_that_the_throw_counted():
    table = seated().throw("2511111")
    table.tell("play", table.game.ending_move())
    assert table.doubts == [table.asked]
    assert table.asked.startswith("I did not see one of the dice")


def test_a_table_cleared_in_two_quick_handfuls_raises_no_doubt():
    table = seated().throw("25111116").pick_up("6").show().clear()
    assert (table.game.totals["Ann"], table.doubts) == (11, [])


def test_a_last_die_that_left_alone_may_have_been_thrown_unseen():
    table = seated(habits=TIDY).throw("25111116").pick_up("6").show().wait(3).clear()
    assert table.throw("33333333").asked == "What did Ann keep?"
    table.answer("Ann keeps 1 1 1 1 1 2 5").answer("It showed", 3)
    assert (table.game.totals["Ann"], table.doubts) == (8, [])


def test_going_on_from_the_table_counts_the_dice_as_they_lie(table):
    table.leave("25").add("111111", "untouched").show().tell("go_on")
    assert table.game.provisional.total == 6
    with pytest.raises(IllegalMoveError, match="I see 3 dice, which does not fit Ann's turn"):
        table.leave("251").show().tell("go_on")


def test_a_doubtful_face_is_asked_about_only_if_it_scores():
    thrown_again = seated().add("6", **unsure(6, 4)).throw("2511111").leave("2511111").throw("1")
    assert thrown_again.clear().doubts == []
    kept = seated().add("3", **unsure(3, 1)).throw("2511111")
    assert (kept.doubts, kept.asked) == (["Was the marked die a 3?"], None)
    assert kept.clear().asked == "Was the marked die a 3?"
    assert kept.answer("It showed", 1).game.totals["Ann"] == 6


def test_a_second_look_settles_a_doubtful_face():
    table = seated().add("3", **unsure(3, 1)).throw("2566666").leave("325")
    table.move("3", ZONE, face=1, sure=True, probabilities=()).show().throw("11111").clear()
    assert (table.game.totals["Ann"], table.doubts) == (6, [])


def test_the_rules_settle_a_doubtful_face():
    assert seated(numbers=()).add("3", **unsure(3, 2)).throw("3").game.numbers == (2, 3)


def test_the_number_of_dice_settles_a_doubtful_extra_one():
    table = seated().add("6", sure=False, probabilities=(0.1,) * 6).throw("25111111")
    assert (turn(table), table.doubts) == (("", "11111125"), [])


def test_a_faint_sign_of_a_die_is_never_counted_without_asking():
    table = seated().add("2511111").show(doubtful=(SeenDie(0, 1, "found", sure=False),))
    assert (turn(table), table.clear().asked) == (
        ("", "11111125"),
        "Was the die that I missed a 1?",
    )


def test_an_extra_die_is_not_dropped_just_because_its_face_is_unclear():
    assert seated().add("6", **unsure(6, 1)).throw("11111125").clear().doubts


def test_one_die_left_at_a_rounds_end_was_kept_until_later_throws_show_it_spare():
    table = seated(["Ann"]).throw("25111111").leave("2").throw("3333333").leave("2").show()
    assert (table.game.round, table.game.totals) == (1, {"Ann": 0})
    table = seated(["Ann"]).throw("25111111").leave("2").throw("3333333").clear()
    before = table.referee.best
    table.throw("111111")
    assert (table.game.round, table.game.totals) == (3, {"Ann": 27})
    said = second_thought(before, table.referee.best)
    assert said == "I have changed Ann's score: a spare die was left lying."


def test_a_spare_die_in_view_is_not_counted_as_kept():
    table = seated(["Ann"]).throw("25666666").leave("25").throw("111113")
    table.leave("3").throw("2444444").leave("32").throw("555555").leave("3").throw("111111")
    assert (table.game.round, table.game.totals, turn(table)) == (3, {"Ann": 8}, ("", "111111"))


def test_dice_lying_there_when_the_camera_starts_are_no_throw_unless_play_goes_on_from_them():
    table = seated().throw("25111111", "found")
    assert turn(table) == ("", "")
    assert turn(table.leave("25").throw("333333")) == ("25", "333333")


def test_a_turn_goes_on_after_the_camera_has_been_changed(table):
    table.leave("").throw("25134466", "found").leave("25").throw("111111")
    assert (turn(table), table.doubts) == (("25", "111111"), [])


def test_numbers_that_were_missed_are_asked_for_and_play_goes_on():
    table = seated(["Ann"], numbers=()).throw("11111125").leave("25").throw("111111")
    assert table.asked.startswith("I did not see 2 of the dice in “The numbers are ? ?”")
    table.tell("play", Numbers((2, 5)))
    assert (table.game.provisional.total, table.doubts) == (6, [])


def test_a_die_turned_over_by_hand_keeps_its_face_and_is_in_doubt(table):
    assert table.move("3", OPEN_TABLE, face=1).show().doubts
    assert turn(table) == ("", "12344566")


def test_a_throw_made_while_the_view_was_blocked_counts(table):
    table.leave("25").add("555555", "found").show(after_gap=True)
    assert turn(table) == ("25", "555555")


def test_a_turn_that_ends_unseen_is_never_scored_in_silence(table):
    assert ENDED_UNSEEN in table.leave("").show(after_gap=True).doubts


def test_dice_only_picked_up_unseen_raise_no_question(table):
    table.leave("25").show(after_gap=True).throw("111111")
    assert (turn(table), table.doubts) == (("25", "111111"), [])


def test_the_number_of_dice_settles_one_that_landed_where_its_twin_had_lain(table):
    table.leave("6").move("6", OPEN_TABLE, "untouched", thrown=0.3)
    table.tell("play", Keep((1, 2, 3, 4, 4, 5, 6, 6))).throw("1111125")
    assert (table.game.player, turn(table), table.doubts) == ("Bo", ("", "11111256"), [])


def test_twins_that_the_tracker_both_takes_for_one_die_are_both_kept():
    table = seated().throw("25113466")
    (named,) = table.newest("1")
    table.pick_up("11").add("1", "carried", ZONE, was=((named.track, 0.99),))
    table.show(covered=(named,))
    table.add("1", "carried", ZONE, was=((named.track, 0.99),)).show()
    table.leave("2511").throw("3446")
    assert (turn(table), table.doubts) == (("1125", "3446"), [])


def test_no_later_story_undoes_a_tap():
    table = seated().throw("25111111").clear().throw("66666666").tell("play", Keep((6,) * 8))
    table.clear().throw("25333333").clear().throw("1111111").clear()
    assert table.referee.moves[3:5] == [Roll((6,) * 8), Keep((6,) * 8)]


def test_unanswered_questions_give_way_to_marks():
    table = seated(["Ann"]).add("3", **unsure(3, 1)).throw("2511111").clear()
    table.add("4", **unsure(4, 6)).throw("251111").clear()
    assert (table.asked, len(table.doubts)) == ("Was the marked die a 4?", 2)
    for dice in (6, 5, 4):
        table.throw("1" * dice).clear()
    assert (table.asked, len(table.doubts)) == (None, 2)
    for dice in (3, 2, 8):
        table.throw("1" * dice).clear()
    assert (table.game.finished, table.asked) == (True, "Was the marked die a 4?")


def test_where_kept_dice_go_is_learnt_and_remembered():
    table = seated().throw("25134466").pick_up("251").show().clear().throw("22566")
    table.pick_up("225").show().clear().throw("11").clear().throw("11111111")
    assert (table.game.totals["Ann"], table.doubts) == (3, [])
    remembered = seated(habits=table.referee.habits).throw("25111113").pick_up("25").show().clear()
    stranger = seated(habits=TIDY).throw("25111113").pick_up("25").show().clear()
    assert (remembered.game.player, stranger.game.player) == ("Ann", "Bo")


def test_dice_that_are_swept_together_are_the_same_dice(table):
    table.leave("25").throw("111113").move("111113", OPEN_TABLE, thrown=0.4).show().clear()
    assert table.throw("33333333").game.totals == {"Ann": 8, "Bo": 0}


def test_a_score_is_as_probable_as_the_reading_that_it_rests_on():
    table = seated().add("3", **unsure(3, 1)).throw("2511111").clear()
    assert table.referee.probabilities == [pytest.approx(0.57, abs=0.03), 1]


def offered(doubt):
    return [(c.label, c.face, c.outcome) for c in doubt.choices if c.likely]


def test_a_question_about_a_die_offers_its_likeliest_faces_with_their_points():
    table = seated().add("3", **unsure(3, 1)).throw("2511111").clear()
    assert offered(table.referee.question)[:2] == [
        ("Yes, a 3", 3, "+8"),
        ("It showed", 1, "+6"),
    ]
    assert len(offered(table.referee.question)) <= 3
    assert table.answer("It showed", 6).game.totals["Ann"] == 11


def test_a_throw_of_one_die_too_few_is_put_right_by_one_answer():
    table = seated(habits=TIDY).throw("2511111").clear().throw("33333333").clear()
    table.answer("There was no other die", about="I did not see")
    assert (table.game.totals, table.referee.position.unknown) == ({"Ann": 24, "Bo": 0}, ())


def test_a_throw_that_a_rival_passes_over_can_be_said_not_to_count():
    table = seated().throw("2511111").clear().throw("33333333").clear()
    assert "Was this a new throw by Ann?" in table.doubts
    assert table.answer("Nothing that counts").game.totals == {"Ann": 24, "Bo": 0}


def test_dice_that_fit_nothing_offer_to_go_on_from_the_table(table):
    table.leave("25").throw("111111").leave("111111").throw("36").show()
    table.answer("Use the dice as they lie", about="I could not make sense")
    assert (turn(table), table.doubts) == (("", "11111136"), [])
