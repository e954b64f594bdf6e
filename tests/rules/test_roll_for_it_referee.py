from dataclasses import replace

import pytest

from rules.games.roll_for_it import RollForIt
from rules.games.roll_for_it.cards import shuffled_deck
from rules.games.roll_for_it.moves import Deal, DeckEmpty, End, Placement
from rules.interface import Roll
from rules.referee.changes import second_thought
from rules.referee.referee import UNEXPLAINED
from tests.rules.scenes import OPEN_TABLE, Table

A, B, C = (0.15, 0.3), (0.5, 0.3), (0.85, 0.3)
RED, BLUE = {"tint": (-1, -1, 1), "colour": "red"}, {"tint": (1, 0, -1), "colour": "blue"}
PAPER = {"tint": (1, 1, 1)}


def seated(ann=RED, bo=BLUE, cards=("11", "366", "1224"), deck_seed=None):
    """Ann starts."""
    table = Table(RollForIt(players=["Ann", "Bo"], deck_seed=deck_seed))
    for faces, slot in zip(cards, (A, B, C), strict=False):
        table.throw(faces, "placed", at=slot, **PAPER)
    return table.throw("55", **ann).pick_up("55").throw("45", **bo).pick_up("45")


@pytest.fixture
def table():
    return seated()


def marks(table):
    return list(table.referee.board.marks.values())


def provisional(table):
    slots = table.referee.board.slots
    return {s.slot: p.provisional for s in slots for p in s.placed if p.provisional}


def clear(table, place):
    table.dice = [die for die in table.dice if die.centre_xy != place]
    return table


def test_cards_are_read_and_the_opening_throws_teach_colours(table):
    assert [card.points for card in table.game.cards.values()] == [2, 5, 10]
    assert (table.game.player, table.game.thrown, table.doubts) == ("Ann", False, [])
    assert [player.colour for player in table.referee.board.players] == ["red", "blue"]


@pytest.mark.parametrize(
    "deck", [{"cards": ("113", "366", "1224")}, {"cards": (), "deck_seed": 96}]
)
def test_wrong_dice_laid_at_a_card_one_by_one_do_not_undo_their_throw(deck):
    table = seated(**deck).throw("123456", **RED)
    for face in "123456":
        table.move(face, A).show()
    assert (table.referee.moves[-1], len(marks(table))) == (Roll((1, 2, 3, 4, 5, 6)), 4)


def test_a_referee_that_has_lost_track_says_so():
    table = seated()
    for _ in range(3):
        clear(table, OPEN_TABLE).throw("55555555", **RED)
    assert table.doubts == [UNEXPLAINED]


def test_a_card_is_won_with_a_die_whose_track_was_lost_on_the_way(table):
    table.throw("115555", **RED).pick_up("1").move("1", A).throw("1", "placed", at=A, **RED)
    assert (table.game.totals["Ann"], table.doubts) == (2, [])


def test_a_card_won_and_replaced_between_two_scenes_takes_the_dice_that_left(table):
    table.throw("111555", **RED)
    table.dice = [die for die in clear(table, A).dice if die not in table.newest("11")]
    assert table.throw("46", "placed", at=A, **PAPER).game.totals["Ann"] == 2


def test_look_alike_colours_fall_back_on_turn_order():
    table = seated(bo=RED)
    assert table.referee.board.notice.startswith("The dice of Ann and Bo look alike")
    table.throw("555555", **RED).pick_up("555555").throw("555555", **RED)
    assert (table.game.player, table.doubts) == ("Bo", [])


def test_too_many_look_alike_dice_are_not_taken_for_that_players():
    table = seated(bo=RED).throw("365555", **RED).move("36", B).show().pick_up("5555")
    table.throw("555555", **RED).pick_up("555555").throw("444444", **RED)
    assert (table.game.player, table.game.at("B", 0)) == ("Bo", (3, 6))


def test_a_placement_is_provisional_until_the_next_player_throws(table):
    table.throw("365555", **RED).move("36", B).show().move("3", OPEN_TABLE).show()
    assert (table.game.at("B", 0), provisional(table)) == ((), {"B": (6,)})
    table.pick_up("35555").throw("555555", **BLUE)
    assert (table.game.at("B", 0), table.game.player) == ((6,), "Bo")


def test_ending_a_turn_by_a_tap_makes_its_placements(table):
    table.throw("365555", **RED).move("36", B).show().tell("play", End())
    assert (table.game.at("B", 0), table.game.player) == ((3, 6), "Bo")


def test_a_die_that_lands_at_a_card_is_not_placed(table):
    table.add("3", at=B, **RED).throw("55555", **RED).pick_up("55555").throw("555555", **BLUE)
    assert (table.game.free_dice(0), table.game.player, table.doubts) == (6, "Bo", [])


@pytest.mark.parametrize("pause", [True, False])
def test_a_card_is_won_replaced_and_played_on(table, pause):
    table.throw("114555", **RED).move("11", A)
    if pause:
        assert table.show().game.totals["Ann"] == 2
    clear(table, A).throw("235", "placed", at=A, **PAPER)
    table.dice.sort(key=lambda die: die.colour)
    table.move("5", A).show()
    assert (table.game.totals["Ann"], table.game.cards["A"].faces) == (2, (2, 3, 5))
    assert (provisional(table), table.doubts) == ({"A": (5,)}, [])


@pytest.mark.parametrize(
    ("faces", "mark"), [("5", "Card B has no 5"), ("33", "One 3 too many at card B")]
)
def test_a_wrong_placement_is_marked_until_it_is_put_right(table, faces, mark):
    assert marks(table.throw("335555", **RED).move(faces, B).show()) == [mark]
    assert (marks(table.move(faces, OPEN_TABLE).show()), table.doubts) == ([], [])


@pytest.fixture
def placed(table):
    """Ann has 3 6 at card B, and it is her turn again."""
    table.throw("365555", **RED).move("36", B).pick_up("5555")
    return table.throw("555555", **BLUE).pick_up("555555")


def test_a_die_moved_between_cards_is_marked(placed):
    assert "belongs at card B" in marks(placed.move("3", C).show())[0]


def test_all_six_thrown_is_a_take_back(placed):
    placed.pick_up("36").throw("444444", **RED)
    assert (placed.game.free_dice(0), len(placed.game.roll), placed.doubts) == (6, 6, [])


def test_part_of_a_take_back_is_pointed_out(placed):
    placed.pick_up("3").throw("44444", **RED)
    assert (placed.game.player, marks(placed)) == ("Ann", ["Taking back means taking this one too"])


def test_a_throw_out_of_turn_is_taken_back_with_one_tap(table):
    assert table.throw("123456", **BLUE).game.player == "Bo"
    assert (table.tell("void").game.player, table.game.thrown) == ("Ann", False)


@pytest.mark.parametrize("order", [["1", "36"], ["36", "1"], ["136"]])
def test_a_card_taken_with_a_1_beside_it_had_a_1(order):
    table = seated(cards=("11", "36", "1224")).throw("136555", **RED)
    for faces in order:
        table.move(faces, B).show()
    clear(table, B).show().throw("45", "placed", at=B, **PAPER)
    assert (table.game.totals["Ann"], table.game.cards["B"].faces) == (5, (4, 5))


def test_a_card_that_is_matched_but_stays_had_another_picture():
    table = seated(cards=("11", "36", "1224")).throw("365555", **RED).move("36", B).show()
    assert table.game.totals["Ann"] == 2
    before = table.referee.best
    clear(table, OPEN_TABLE).throw("555555", **BLUE).pick_up("555555").throw("1555", **RED)
    assert table.game.totals["Ann"] == 0
    assert second_thought(before, table.referee.best).endswith("I had misread a card.")
    assert table.move("1", B).show().game.totals["Ann"] == 5


def test_a_die_left_where_it_does_not_fit_reveals_a_misread_card(table):
    table.throw("555555", **RED).move("5", B).show()
    clear(table, OPEN_TABLE).throw("444444", **BLUE).pick_up("444444").throw("44444", **RED)
    assert (table.game.cards["B"].faces, marks(table)) == ((3, 5, 6, 6), [])


def test_print_that_passes_for_a_die_is_no_part_of_its_card(table):
    table.throw("115555", **RED).move("11", A).show()
    clear(table, A).add("6", at=A, tint=(1, 1, -0.5)).throw("235", at=A, **PAPER)
    assert (table.game.cards["A"].faces, table.doubts) == ((2, 3, 5), [])


def test_the_on_screen_deck_deals_itself():
    first, _, _, fourth = shuffled_deck(96, boxes=1)[:4]
    table, faces = seated(cards=(), deck_seed=96), "".join(map(str, first))
    table.throw(faces.ljust(6, "5"), **RED).move(faces, A).show()
    assert (table.game.cards["A"].faces, table.game.totals["Ann"]) == (fourth, 5)
    assert replace(table.game, cards={"A": None}, dealt=30).automatic_move() == DeckEmpty()


@pytest.mark.parametrize("brought", ["", "6"])
def test_a_placement_by_tap_counts_once_whether_or_not_its_die_follows(table, brought):
    table.throw("665555", **RED).tell("play", Placement("B", (6,)))
    table.move(brought, B).show()
    clear(table, OPEN_TABLE).throw("555555", **BLUE).pick_up("555555").throw("55555", **RED)
    assert (table.game.at("B", 0), len(table.game.roll), table.doubts) == ((6,), 5, [])


def test_going_on_from_the_table_takes_the_dice_at_the_cards_as_they_lie(placed):
    placed.pick_up("3").add("2", "placed", at=C, **BLUE).show().tell("go_on")
    assert (placed.game.at("B", 0), placed.game.at("C", 1)) == ((6,), (2,))


def test_a_card_after_the_deck_was_called_empty_does_not_count(table):
    table.throw("115555", **RED).move("11", A).show().tell("play", DeckEmpty())
    clear(table, A).show().throw("445", "placed", at=A, **PAPER)
    assert (table.game.cards["A"], table.game.totals["Ann"]) == (None, 2)


@pytest.mark.parametrize("cleared_first", [True, False])
def test_a_card_with_one_die_seen_has_another_that_can_be_entered(cleared_first):
    table = seated().throw("115555", **RED).move("11", A).show()
    clear(clear(table, A).show() if cleared_first else table, A).throw("4", "placed", at=A, **PAPER)
    clear(table, OPEN_TABLE).throw("555555", **BLUE)
    assert table.game.cards["A"].faces == (4, 0)
    table.tell("correct", table.referee.board.slots[0].pictured[1].track, 6)
    assert (table.game.cards["A"].faces, table.game.totals["Ann"]) == ((4, 6), 2)


def test_a_white_die_that_lands_by_a_picture_of_its_face_is_still_a_thrown_die():
    table = seated(ann=PAPER).add("3", at=B, **PAPER).throw("55555", **PAPER)
    assert (sorted(table.game.roll), table.doubts) == ([3, 5, 5, 5, 5, 5], [])


def test_a_throw_made_while_the_view_was_blocked_counts(table):
    table.add("123456", "found", **RED).show(after_gap=True)
    assert table.referee.moves[-1] == Roll((1, 2, 3, 4, 5, 6))


def test_a_missed_throw_is_made_good_by_the_dice_placed_from_it(table):
    table.throw("36", "placed", at=B, **RED).throw("555555", **BLUE)
    assert (table.game.at("B", 0), table.game.player) == ((3, 6), "Bo")


def test_play_goes_on_without_a_card_that_cannot_be_read():
    table = seated(cards=("11", "366"))
    for colour in (RED, BLUE, RED):
        clear(table, OPEN_TABLE).throw("555555", **colour)
    assert (table.game.turn, table.asked) == (2, "I cannot read card C. Please enter it.")
    table.tell("play", Deal("C", (4, 5)))
    assert (table.game.cards["C"].faces, table.doubts) == ((4, 5), [])


def test_a_white_die_out_of_a_cup_does_not_grow_the_card_that_it_lands_by():
    cup = {"motion": "placed", "thrown": 0.8, **PAPER}
    table = seated().add("4", at=B, **cup).throw("55555", **cup)
    assert (table.game.cards["B"].faces, sorted(table.game.roll)) == ((3, 6, 6), [4, *[5] * 5])


def test_a_card_that_was_won_with_a_misread_picture_is_not_grown_into_the_next():
    table = seated(cards=("11", "126", "1224")).throw("166555", **RED).move("166", B).show()
    clear(table, B).throw("2366", "placed", at=B, **PAPER)
    assert (table.game.totals["Ann"], table.game.cards["B"].faces) == (5, (2, 3, 6, 6))


def test_a_picture_that_leaves_its_card_may_have_been_none():
    table = seated(cards=("11", "1224", "3566")).throw("555555", **RED)
    table.pick_up("555555").pick_up("5").throw("366444", **BLUE).move("366", C).show()
    assert clear(table, C).throw("45", "placed", at=C, **PAPER).game.totals["Bo"] == 5
