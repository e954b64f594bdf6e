"""For games in which any number of dice may be thrown."""

from rules.interface.board import DieView, Tabletop
from rules.interface.layout import THROWN

MOST_DICE = 200


def dice_on_show(table: Tabletop) -> list[DieView]:
    """All that the camera sees, kept ones too, unless the last throw was entered by hand."""
    by_hand = any(die.track < 0 for die in table.at(THROWN))
    return sorted(table.at(THROWN) if by_hand else table.last_in_view, key=lambda die: die.face)
