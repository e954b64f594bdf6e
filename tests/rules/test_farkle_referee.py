import pytest

from rules.games import GAMES
from tests.rules.scenes import OPEN_TABLE, Table, unsure

ASIDE = (0.5, 0.1)
HOT = "Who threw 1 2 2 3 4 6?"


@pytest.fixture
def table():
    """Ann has thrown 5 5 5 1 2 3."""
    return Table(GAMES["farkle"].chosen(["Ann", "Bo"], {})).throw("555123")


def state(table):
    game = table.game
    return game.player, game.at_stake, list(game.totals.values())


def test_clearing_the_table_banks_all_that_scores(table):
    assert (state(table.clear()), table.doubts) == (("Bo", 0, [600, 0]), [])


def test_fewer_dice_are_a_further_throw(table):
    table.leave("555").throw("146")
    assert (state(table), table.doubts) == (("Ann", 500, [0, 0]), [])


def test_a_throw_that_scores_nothing_loses_the_turn(table):
    table.leave("5551").throw("46")
    assert (state(table), table.doubts) == (("Bo", 0, [0, 0]), [])


def test_a_die_of_a_lost_turn_may_land_again_where_it_lay(table):
    table.leave("5551").throw("46").leave("4").move("4", OPEN_TABLE, "untouched", thrown=0.3)
    assert sorted(table.throw("11235").game.roll) == [1, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("Ann", ("Ann", 750, [0, 0])), ("Bo", ("Bo", 0, [750, 0]))],
)
def test_six_set_aside_and_then_six_thrown_are_asked_about_at_once(table, answer, expected):
    table.leave("5551").throw("15").move("15", ASIDE).show().wait(3).clear().throw("122346")
    assert (state(table), table.asked) == (("Ann", 750, [0, 0]), HOT)
    assert (state(table.answer(answer)), table.doubts) == (expected, [])


def test_who_threw_is_asked_with_the_picture_of_that_throw(table):
    asked = table.leave("5551").throw("15").clear().throw("122346").referee.question
    assert asked.scene == table.referee.seen.number
    assert set(asked.tracks) == {die.track for die in table.dice}


@pytest.mark.parametrize("third", [0, 3])
def test_who_threw_waits_for_the_next_arm_which_settles_it(third):
    table = Table(GAMES["farkle"].chosen(["Ann", "Bo"], {}))
    table.by(0).throw("666234").clear().by(3).throw("666234").clear()
    table.by(0).throw("123456").clear().arm = None
    assert (table.throw("555234").clear().doubts, table.asked) == (["Who threw 2 3 4 5 5 5?"], None)
    table.by(third).throw("122346")
    assert (table.doubts, table.game.totals["Bo"]) == ([], 600 if third else 1100)


def test_each_such_throw_keeps_its_own_doubt(table):
    table.leave("5551").throw("15").clear().throw("222333").clear().throw("122346")
    assert table.doubts == ["Who threw 2 2 2 3 3 3?", HOT]


def test_six_again_need_no_question_while_a_first_bank_is_out_of_reach():
    table = (
        Table(GAMES["farkle"].chosen(["Ann", "Bo"], {})).throw("222346").leave("222").throw("556")
    )
    table.leave("22255").throw("5").clear().throw("122346")
    assert (state(table), table.doubts) == (("Ann", 350, [0, 0]), [])


def test_a_last_die_that_may_have_been_thrown_to_the_same_face_is_marked(table):
    table.leave("5551").throw("53").move("5", ASIDE).show()
    table.move("3", OPEN_TABLE, thrown=0.27).show().clear()
    assert table.doubts == ["Did Ann bank, or throw again?"]


def test_a_face_that_a_person_gives_changes_the_moves_since(table):
    table.leave("555").add("22").throw("5", **unsure(5, 4)).clear().throw("122346")
    assert state(table) == ("Bo", 0, [550, 0])
    table.answer("It showed", 2)
    assert (state(table), table.asked) == (("Ann", 700, [0, 0]), HOT)


@pytest.mark.parametrize(
    ("bearing", "expected"), [(0, ("Ann", 750, [0, 0])), (3, ("Bo", 0, [750, 0]))]
)
def test_the_arm_says_whether_hot_dice_were_banked(bearing, expected):
    table = Table(GAMES["farkle"].chosen(["Ann", "Bo"], {})).by(0).throw("555123")
    table.leave("5551").throw("15").clear().by(bearing).throw("122346")
    assert (state(table), table.asked) == (expected, None)


def test_arms_that_stay_out_of_step_with_the_turns_are_pointed_out():
    table = Table(GAMES["farkle"].chosen(["Ann", "Bo", "Cy"], {"opening_score": 0}))
    for bearing in (0, 2, 4, 0, 2, 4, 2):  # Ann's third turn is never seen
        table.by(bearing).throw("555123").clear()
    assert table.doubts == []
    assert table.by(4).throw("555123").asked.startswith("I may have lost track of whose turn")


def test_a_throw_may_have_been_made_while_the_camera_could_not_see(table):
    table.leave("5551").show().leave("").show(after_gap=True).throw("122346")
    assert table.referee.probabilities[0] < 0.8


def test_one_who_throws_for_another_does_not_take_their_turn():
    table = Table(GAMES["farkle"].chosen(["Ann", "Bo"], {"opening_score": 0}))
    for bearing in (0, 3, 0, 0, 0, 3):
        table.by(bearing).throw("555123").clear()
    assert state(table) == ("Ann", 0, [1800, 1800])


def test_people_who_have_changed_places_are_asked_once():
    table = Table(GAMES["farkle"].chosen(["Ann", "Bo", "Cy"], {"opening_score": 0}))
    for bearing in (0, 2, 4, 0, 2, 4, 2, 4):
        table.by(bearing).throw("555123").clear()
    table.answer("OK")
    for bearing in (0, 2, 4, 0, 2, 4):
        table.by(bearing).throw("555123").clear()
    assert (table.doubts, table.referee.best.tally["for another"]) == ([], 2)


def test_an_unsure_die_that_was_kept_may_have_any_face_that_scores():
    chances = (0.03, 0.03, 0.6, 0.03, 0.28, 0.03)
    table = Table(GAMES["farkle"].chosen(["Ann", "Bo"], {"opening_score": 0})).add("24466")
    table.throw("3", sure=False, probabilities=chances).leave("3").throw("11236").clear()
    assert table.asked == "Was the marked die a 5?"


def test_the_moves_after_a_missed_die_are_found_again_once_its_face_is_given(table):
    table.leave("5551").throw("5").clear().by(0).throw("122346").clear()
    assert table.answer("It showed", 2, about="I did not see").game.totals["Ann"] == 650
