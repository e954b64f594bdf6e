from rules.free_roll.game import Game
from rules.free_roll.referee import Referee, lying
from tests.rules.scenes import OPEN_TABLE, Table


def test_a_die_knocked_over_shows_its_new_face_and_counts_with_the_throw():
    table = Table(Referee(), Game()).throw("36")
    table.move("3", OPEN_TABLE, "knocked", face=2).move("6", OPEN_TABLE, "knocked").throw("2")
    assert [made.move.faces for made in table.umpire.position.made] == [(3, 6), (2, 2)]
    assert sorted(face for _, face in lying(table.umpire.position)) == [2, 2, 6]
