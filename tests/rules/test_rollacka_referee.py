import pytest

from rules.errors import IllegalMoveError
from rules.gaps import CHANGED_UNSEEN, THROWN_UNSEEN
from rules.rollacka import Game, Keep, Numbers, Roll
from rules.rollacka.referee import Referee
from rules.rollacka.throws import Aside
from rules.ruling import DID_NOT_COUNT
from rules.scene import SeenDie
from rules.umpire import MISSING_DIE
from tests.rules.scenes import OPEN_TABLE, Table

ZONE = (0.5, 0.1)


def seated(players=("Ann", "Bo"), where="in-view", numbers=(2, 5)):
    return Table(Referee(Aside(where)), Game.start(players), [Numbers(numbers)] if numbers else [])


@pytest.fixture
def table():
    """Ann has thrown 2 5 1 3 4 4 6 6."""
    return seated().throw("25134466")


def turn(table):
    return "".join(map(str, sorted(table.game.aside))), "".join(map(str, sorted(table.game.roll)))


def test_the_numbers_wait_for_a_double_to_be_thrown_again():
    table = seated(numbers=()).throw("33").leave("3").throw("3")
    assert (table.game.numbers, table.umpire.position.hint[:8]) == ((), "A double")
    assert table.leave("3").throw("5").game.numbers == (3, 5)


@pytest.mark.parametrize("slid", ["", "25"])
def test_what_lies_there_when_the_rest_land_was_kept(table, slid):
    table.leave("25").move(slid, ZONE).throw("111116")
    assert (turn(table), table.asked) == (("25", "111116"), [])


def test_dice_put_in_the_zone_were_kept():
    table = seated(where="zone").throw("25134466")
    table.leave("251").move("251", ZONE).throw("11116")
    assert (turn(table), table.asked) == (("125", "11116"), [])


def test_dice_taken_out_of_view_before_the_rest_were_kept():
    table = seated(where="out-of-view").throw("25134466")
    table.pick_up("251").show().leave("").show().throw("11116")
    assert (turn(table), table.asked) == (("125", "11116"), [])


def test_a_turn_stays_provisional_until_the_table_is_cleared(table):
    table.leave("251").show()
    assert (table.game.provisional.total, table.game.totals["Ann"]) == (24, 0)
    table.leave("").show()
    assert (table.game.player, table.game.totals["Ann"]) == ("Bo", 24)


def test_the_same_faces_thrown_twice_are_two_throws(table):
    table.leave("").throw("25134466")
    assert (table.game.player, turn(table)) == ("Bo", ("", "12344566"))


def test_a_kept_die_that_is_knocked_over_keeps_its_face(table):
    table.leave("25").throw("111116").leave("2511111")
    table.move("5", OPEN_TABLE, "knocked", face=3).throw("1")
    assert (turn(table), table.game.provisional.total, table.asked) == (("1111125", "1"), 6, [])


def test_a_player_can_change_their_mind_before_throwing(table):
    table.move("3", ZONE).show().move("3", OPEN_TABLE).show().leave("25").throw("111111")
    assert (turn(table), table.asked) == (("25", "111111"), [])


def test_a_set_aside_die_thrown_again_is_asked_about(table):
    table.leave("66").throw("111111").leave("111111").throw("25")
    assert "does not fit Ann's turn" in table.asked[0]
    table.answer(DID_NOT_COUNT)
    assert turn(table) == ("66", "111111")


@pytest.mark.parametrize("faces", ["2513446", "251344666"])
def test_too_few_or_too_many_dice_are_not_recorded_and_play_goes_on(faces):
    table = seated().throw(faces).leave("").show().throw("11111111")
    assert (table.game.player, turn(table)) == ("Ann", ("", "11111111"))
    assert table.asked[0].startswith(f"I see {len(faces)} dice thrown")


def test_a_die_that_lands_late_or_is_thrown_again_completes_the_throw():
    table = seated().throw("2511111").throw("6")
    assert (turn(table), table.asked) == (("", "11111256"), [])


def test_a_hidden_die_is_added_by_an_answer_after_play_has_gone_on():
    table = seated().throw("2511111").leave("").show().throw("33333333")
    table.answer(MISSING_DIE, 6)
    assert (table.game.totals["Ann"], table.game.player, table.asked) == (11, "Bo", [])


def test_a_tilted_die_thrown_again_alone_belongs_to_the_same_throw():
    table = seated(where="zone").throw("25134466").pick_up("6").throw("1")
    assert (turn(table), table.asked) == (("", "11234456"), [])


def test_a_hand_over_every_die_is_not_a_cleared_table(table):
    covered, table.dice = table.dice, []
    assert table.show(covered=tuple(covered)).game.player == "Ann"


def test_fidgeting_between_turns_is_ignored(table):
    table.leave("").show().throw("3").leave("").show().throw("11111111")
    assert (table.game.player, turn(table), table.asked) == ("Bo", ("", "11111111"), [])


def test_a_throw_out_of_turn_is_taken_back_with_one_tap(table):
    table.leave("").show().throw("66666666").leave("").show()
    table.umpire.void_last_throw()
    assert (table.game.player, table.game.totals) == ("Bo", {"Ann": 24, "Bo": 0})


def test_a_throw_that_the_camera_missed_is_entered_afterwards(table):
    table.leave("25").add("111166", "untouched").leave("251111").throw("13")
    table.umpire.play(Keep((2, 5)))
    table.umpire.play(Roll((1, 1, 1, 1, 6, 6)))
    table.umpire.go_on()
    assert (table.game.provisional.total, table.asked) == (8, [])


def test_going_on_from_the_table_counts_the_dice_as_they_lie(table):
    table.leave("25").add("111111", "untouched").show().umpire.go_on()
    assert table.game.provisional.total == 6
    table.leave("251").show()
    with pytest.raises(IllegalMoveError, match="I see 3 dice, and Ann's turn takes 8"):
        table.umpire.go_on()


def test_a_doubtful_face_is_asked_about_only_while_it_matters():
    table = seated().add("6", sure=False).throw("2511111")
    assert table.asked == ["Is the marked die a 6?"]
    assert table.leave("2511111").throw("1").asked == []


def test_the_number_of_dice_settles_a_doubtful_extra_one():
    table = seated().add("6", sure=False, probabilities=(0.1,) * 6).throw("25111111")
    assert (turn(table), table.asked) == (("", "11111125"), [])


def test_a_faint_sign_of_a_die_is_never_counted_without_asking():
    table = seated().add("2511111").show(doubtful=(SeenDie(0, 4, "found", sure=False),))
    assert table.umpire.questions[0].choices[0].label == "The unclear thing is a die showing 4"


def test_one_die_kept_or_one_die_spare_is_asked_only_when_both_make_sense():
    plain = seated(["Ann"]).throw("26666666").leave("2").throw("1111111")
    assert (turn(plain), plain.asked) == (("2", "1111111"), [])

    unclear = seated(["Ann"]).throw("25111111").leave("2").throw("3333333")
    assert unclear.asked == ["What did Ann keep?"]
    unclear.answer("Ann kept all; it is Ann's throw")
    assert (unclear.game.round, unclear.game.totals) == (2, {"Ann": 6})


def test_a_spare_die_in_view_is_not_counted_as_kept():
    table = seated(["Ann"]).throw("25666666").leave("25").throw("111113")
    table.leave("3").throw("2444444").leave("32").throw("555555")
    assert (turn(table), table.asked) == (("2", "555555"), [])


def test_dice_lying_there_when_the_camera_starts_are_no_throw_unless_the_players_say_so():
    table = seated().throw("25111111", "found")
    assert turn(table) == ("", "")
    table.answer("Yes")
    assert turn(table) == ("", "11111125")


def test_a_turn_goes_on_after_the_camera_has_been_changed(table):
    table.leave("").throw("25134466", "found").leave("25").throw("111111")
    assert (turn(table), table.asked) == (("25", "111111"), [])


def test_an_extra_die_is_not_dropped_just_because_its_face_is_unclear(table):
    table.add("6", sure=False, probabilities=(0.4, 0, 0, 0, 0, 0.6)).throw("11111125")
    assert any("9 dice thrown" in text for text in table.asked)


def test_numbers_entered_late_go_in_before_the_throw_that_waits_for_them():
    table = Table(Referee(), Game.start(["Ann"])).throw("11111125")
    assert "not seen the two numbers" in table.asked[0]
    table.umpire.play(Numbers((2, 5)))
    assert (table.game.provisional.total, table.asked) == (6, [])


def test_a_die_turned_over_by_hand_is_no_throw_unless_the_players_say_so(table):
    table.pick_up("3").throw("1", "placed", thrown=0.1)
    assert table.asked == ["A 3 now shows 1, and I did not see it roll. Was it thrown?"]
    assert turn(table) == ("", "12344566")
    table.answer("Yes")
    assert turn(table) == ("1244566", "1")


def test_a_throw_made_unseen_is_asked_about(table):
    table.leave("25").add("111111", "found").show(after_gap=True)
    assert (turn(table), table.asked) == (("", "12344566"), [THROWN_UNSEEN])


def test_a_turn_that_ends_unseen_is_never_scored_in_silence(table):
    table.leave("").show(after_gap=True)
    assert table.asked == [CHANGED_UNSEEN]


def test_dice_only_picked_up_unseen_raise_no_question(table):
    table.leave("25").show(after_gap=True).throw("111111")
    assert (turn(table), table.asked) == (("25", "111111"), [])


def test_the_number_of_dice_settles_one_that_landed_where_its_twin_had_lain(table):
    table.leave("6").move("6", OPEN_TABLE, "untouched", thrown=0.3)
    table.umpire.play(Keep((1, 2, 3, 4, 4, 5, 6, 6)))
    table.throw("1111125")
    assert (table.game.player, turn(table), table.asked) == ("Bo", ("", "11111256"), [])
