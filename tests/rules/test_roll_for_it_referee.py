import pytest

from rules.gaps import THROWN_UNSEEN
from rules.roll_for_it import Game
from rules.roll_for_it.memory import Layout, memory
from rules.roll_for_it.moves import DeckEmpty, Place
from rules.roll_for_it.referee import Referee
from rules.ruling import DID_NOT_COUNT
from rules.umpire import MISSING_DIE
from tests.rules.scenes import OPEN_TABLE, Table

A, B, C = (0.15, 0.3), (0.5, 0.3), (0.85, 0.3)
RED, BLUE = {"tint": (-1, -1, 1), "colour": "red"}, {"tint": (1, 0, -1), "colour": "blue"}
PAPER = {"tint": (1, 1, 1)}


def seated(bo=BLUE, deck=()):
    """Ann starts, and the cards are 1 1, 3 6 6 and 1 2 2 4."""
    table = Table(Referee(Layout.suggested("ABC"), deck), Game.start(["Ann", "Bo"]))
    for faces, slot in [] if deck else [("11", A), ("366", B), ("1224", C)]:
        table.throw(faces, "placed", at=slot, **PAPER)
    return table.throw("55", **RED).pick_up("55").throw("45", **bo).pick_up("45")


@pytest.fixture
def table():
    return seated()


def marks(table):
    return list(memory(table.umpire.position).marks.values())


def clear_card(table, slot):
    table.dice = [die for die in table.dice if die.centre_xy != slot]
    return table


def test_cards_are_read_and_the_opening_throws_teach_colours(table):
    assert [card.points for card in table.game.cards.values()] == [2, 5, 10]
    assert (table.game.player, table.game.thrown, table.asked) == ("Ann", False, [])
    assert memory(table.umpire.position).colours == {0: "red", 1: "blue"}


def test_look_alike_colours_fall_back_on_turn_order():
    table = seated(bo=RED)
    assert memory(table.umpire.position).look_alikes() == [(0, 1)]
    table.throw("555555", **RED).pick_up("555555").throw("555555", **RED)
    assert (table.game.player, table.asked) == ("Bo", [])


def test_too_many_look_alike_dice_are_asked_about_by_their_number():
    table = seated(bo=RED).throw("365555", **RED).move("36", B).show().pick_up("5555")
    table.throw("555555", **RED).pick_up("555555").throw("444444", **RED)
    assert table.asked == ["I see 6 dice thrown, but Ann has 4 dice free."]


def test_a_placement_is_provisional_until_the_next_player_throws(table):
    table.throw("365555", **RED).move("36", B).show().move("3", OPEN_TABLE).show()
    assert (table.game.at("B", 0), memory(table.umpire.position).pending) == ((), {"B": (6,)})
    table.pick_up("35555").throw("555555", **BLUE)
    assert (table.game.at("B", 0), table.game.player) == ((6,), "Bo")


def test_a_die_that_lands_at_a_card_is_not_placed(table):
    table.add("3", at=B, **RED).throw("55555", **RED).pick_up("55555").throw("555555", **BLUE)
    assert (table.game.free_dice(0), table.game.player, table.asked) == (6, "Bo", [])


@pytest.mark.parametrize("pause", [True, False])
def test_a_card_is_won_replaced_and_played_on(table, pause):
    table.throw("114555", **RED).move("11", A)
    if pause:
        assert table.show().game.totals["Ann"] == 2
    clear_card(table, A).throw("235", "placed", at=A, **PAPER)
    table.dice.sort(key=lambda die: die.colour)
    table.move("5", A).show()
    assert (table.game.totals["Ann"], table.game.cards["A"].faces) == (2, (2, 3, 5))
    assert (memory(table.umpire.position).pending, table.asked) == ({"A": (5,)}, [])


@pytest.mark.parametrize(
    ("faces", "mark"), [("5", "Card B has no 5"), ("33", "One 3 too many at card B")]
)
def test_a_wrong_placement_is_marked_until_it_is_put_right(table, faces, mark):
    assert marks(table.throw("335555", **RED).move(faces, B).show()) == [mark]
    assert (marks(table.move(faces, OPEN_TABLE).show()), table.asked) == ([], [])


@pytest.fixture
def placed(table):
    """Ann has 3 6 at card B, and it is her turn again."""
    table.throw("365555", **RED).move("36", B).pick_up("5555")
    return table.throw("555555", **BLUE).pick_up("555555")


def test_a_die_moved_between_cards_is_marked(placed):
    assert "belongs at card B" in marks(placed.move("3", C).show())[0]


def test_all_six_thrown_is_a_take_back(placed):
    placed.pick_up("36").throw("444444", **RED)
    assert (placed.game.free_dice(0), len(placed.game.roll), placed.asked) == (6, 6, [])


def test_part_of_a_take_back_is_pointed_out(placed):
    placed.pick_up("3").throw("44444", **RED)
    assert placed.asked == ["Ann must take back all their dice or none."]
    assert marks(placed) == ["Taking back means taking this one too"]


def test_a_throw_out_of_turn_is_asked_about(table):
    table.throw("123456", **BLUE)
    assert table.asked == ["Those look like Bo's dice, but it is Ann's turn."]
    table.answer(DID_NOT_COUNT)
    assert (table.game.player, table.game.thrown) == ("Ann", False)


def test_a_die_that_does_not_fit_can_reveal_a_misread_card(table):
    table.throw("555555", **RED).move("5", B).show().answer(MISSING_DIE, 5)
    assert (table.game.cards["B"].faces, marks(table)) == ((3, 5, 6, 6), [])


def test_print_that_passes_for_a_die_is_no_part_of_its_card(table):
    table.throw("115555", **RED).move("11", A).show()
    clear_card(table, A).add("6", at=A, tint=(1, 1, -0.5)).throw("235", at=A, **PAPER)
    assert (table.game.cards["A"].faces, table.asked) == ((2, 3, 5), [])


def test_the_on_screen_deck_deals_itself_until_it_is_empty():
    table = seated(deck=((1, 1), (2, 2), (3, 3), (4, 4)))
    table.throw("112255", **RED).move("11", A).move("22", B).show()
    assert [card and card.faces for card in table.game.cards.values()] == [(4, 4), None, (3, 3)]
    assert table.game.deck_empty


@pytest.mark.parametrize("brought", ["", "6"])
def test_a_placement_by_tap_counts_once_whether_or_not_its_die_follows(table, brought):
    table.throw("665555", **RED).umpire.play(Place("B", (6,)))
    table.move(brought, B).show()
    clear_card(table, OPEN_TABLE).throw("555555", **BLUE).pick_up("555555").throw("55555", **RED)
    assert (table.game.at("B", 0), len(table.game.roll), table.asked) == ((6,), 5, [])


def test_going_on_from_the_table_takes_the_dice_at_the_cards_as_they_lie(placed):
    placed.pick_up("3").add("2", "placed", at=C, **BLUE).show().umpire.go_on()
    assert (placed.game.at("B", 0), placed.game.at("C", 1)) == ((6,), (2,))


def test_a_card_after_the_deck_was_called_empty_is_asked_about(table):
    table.throw("115555", **RED).move("11", A).show()
    table.umpire.play(DeckEmpty())
    clear_card(table, A).show().throw("445", "placed", at=A, **PAPER)
    assert table.asked == ["I could not follow that: the deck is empty. Please check the timeline."]


@pytest.mark.parametrize("cleared_first", [True, False])
def test_a_card_with_one_die_seen_is_asked_about_even_beside_white_dice(cleared_first):
    table = seated(bo=PAPER).throw("115555", **RED).move("11", A)
    clear_card(table.show() if cleared_first else table, A).throw("4", "placed", at=A, **PAPER)
    assert table.asked[0].startswith("I read 4 on card A, which is no card")
    table.answer(MISSING_DIE, 6)
    assert (table.game.cards["A"].faces, table.game.totals["Ann"]) == ((4, 6), 2)


def test_a_white_die_that_lands_by_a_picture_of_its_face_is_still_a_thrown_die():
    table = Table(Referee(Layout.suggested("ABC")), Game.start(["Ann", "Bo"]))
    for faces, slot in [("11", A), ("366", B), ("1224", C)]:
        table.throw(faces, "placed", at=slot, size=0.03, **PAPER)
    table.throw("55", **PAPER).pick_up("55").throw("45", **BLUE).pick_up("45")
    table.add("3", at=B, **PAPER).throw("55555", **PAPER)
    assert (sorted(table.game.roll), table.asked) == ([3, 5, 5, 5, 5, 5], [])


def test_a_throw_made_unseen_counts_once_the_players_say_so(table):
    table.add("123456", "found", **RED).show(after_gap=True)
    assert (table.game.thrown, table.asked) == (False, [THROWN_UNSEEN])
    table.answer("Yes")
    assert sorted(table.game.roll) == [1, 2, 3, 4, 5, 6]


def test_a_throw_beside_a_first_card_that_could_not_be_read_asks_for_the_card():
    table = Table(Referee(Layout.suggested("ABC")), Game.start(["Ann", "Bo"]))
    for faces, slot in [("44566", A), ("366", B), ("1224", C)]:
        table.throw(faces, "placed", at=slot, **PAPER)
    table.throw("55", **RED).pick_up("55").throw("45", **BLUE).pick_up("45").throw("123456", **RED)
    assert "What is the card in slot A?" in table.asked
