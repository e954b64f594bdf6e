"""No game at all: the faces on the table and their sum, for whatever else is being played."""

from rules.free_roll.game import Game, Roll
from rules.free_roll.record import read_record, write_record

__all__ = ["Game", "Roll", "read_record", "write_record"]
