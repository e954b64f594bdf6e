import pytest

from rules.games import GAMES
from rules.games.keeping.moves import Score
from tests.rules.scenes import Table, unsure

ASIDE = (0.5, 0.1)
KEEP = "What did Ann keep?"


@pytest.fixture
def table():
    """Ann has thrown 6 6 1 2 4."""
    return Table(GAMES["yahtzee"].chosen(["Ann", "Bo"], {})).throw("66124")


def hands(table):
    game = table.game
    return [(game.players[h.seat], "".join(map(str, sorted(h.faces)))) for h in game.hands]


def test_held_dice_may_be_thrown_again(table):
    table.move("66", ASIDE).show().leave("66").throw("345")
    table.move("345", ASIDE).show().leave("3456").throw("2")
    assert (hands(table), table.game.throws, table.doubts) == ([("Ann", "23456")], 3, [])


def test_play_goes_on_while_a_box_waits(table):
    table.leave("66").throw("612").leave("666").throw("22").clear().throw("11345")
    assert hands(table) == [("Ann", "22666"), ("Bo", "11345")]
    table.tell("play", Score("full-house", "Ann")).leave("345").throw("26")
    assert (table.game.totals, hands(table)) == ({"Ann": 25, "Bo": 0}, [("Bo", "23456")])
    assert table.doubts == []


def test_a_tap_ends_the_turn_after_any_throw(table):
    table.tell("play", Score("sixes", "Ann")).clear().throw("11345")
    assert (hands(table), table.doubts) == ([("Bo", "11345")], [])


def test_a_made_hand_that_is_picked_up_ended_the_turn(table):
    table.leave("66").throw("622").clear().throw("11345")
    assert (hands(table), table.doubts) == ([("Ann", "22666"), ("Bo", "11345")], [])


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Ann", [("Ann", "11345")]),
        ("Bo", [("Ann", "12466"), ("Bo", "11345")]),
    ],
)
def test_five_dice_after_a_poor_hand_are_in_doubt_if_no_arm_is_seen(table, answer, expected):
    assert table.clear().throw("11345").doubts == ["Who threw 1 1 3 4 5?"]
    assert (hands(table.answer(answer)), table.doubts) == (expected, [])


def test_a_die_whose_track_is_lost_does_not_use_up_a_throw(table):
    table.leave("66").throw("615").pick_up("6").add("6", "placed").show()
    table.leave("666").throw("63")
    assert hands(table) == [("Ann", "36666")]


@pytest.mark.parametrize(("dice", "points"), [("22346", 14), ("26", 19)])
def test_a_tapped_box_leaves_it_to_the_next_throw_whose_the_dice_were(table, dice, points):
    assert table.clear().throw("11345").tell("play", Score("chance", "Ann")).doubts
    table.leave("345" * (len(dice) == 2)).throw(dice)
    assert (table.game.totals["Ann"], table.game.player) == (points, "Bo")


def test_a_late_box_settles_that_the_turn_had_ended(table):
    assert table.leave("66").throw("614").clear().throw("11345").doubts
    table.tell("play", Score("sixes", "Ann"))
    assert (hands(table), table.doubts) == ([("Bo", "11345")], [])


@pytest.mark.parametrize(("bearing", "thrower"), [(0.1, "Ann"), (3, "Bo")])
def test_the_arm_says_whose_five_dice_they_are(bearing, thrower):
    table = Table(GAMES["yahtzee"].chosen(["Ann", "Bo"], {}))
    for own in (0, 3.1):
        table.by(own).throw("66124").leave("66").throw("612").leave("666").throw("22").clear()
    table.by(0).throw("66124").clear().by(bearing).throw("11345")
    assert table.game.player == thrower


def test_a_question_about_a_keep_shows_the_throw_that_it_was_made_from(table):
    table.pick_up("66").show().clear().throw("125").clear()
    second_throw = table.referee.seen.number - 1
    assert {d.text: d.scene for d in table.throw("55").referee.doubts}[KEEP] == second_throw


def test_the_box_that_is_tapped_speaks_for_a_doubtful_face():
    table = Table(GAMES["yahtzee"].chosen(["Ann", "Bo"], {})).add("6", **unsure(6, 3))
    table.throw("2233").tell("play", Score("full-house", "Ann"))
    assert table.game.totals["Ann"] == 25


def test_a_die_that_outstays_a_tapped_turn_does_not_settle_that_it_was_thrown(table):
    table.leave("66").throw("612").leave("666").throw("154")
    table.tell("play", Score("chance", "Ann")).leave("4").throw("11123")
    assert "What did Ann throw?" in table.doubts


def test_a_box_that_is_tapped_after_the_next_throw_says_what_the_dice_were(table):
    table.leave("66").throw("664").leave("6666").throw("2", **unsure(2, 6))
    assert table.clear().throw("11223").doubts == ["Was the marked die a 2?"]
    table.tell("play", Score("yahtzee", "Ann"))
    assert table.game.totals["Ann"] == 50
