"""Roll For It!: match dice to cards, first to 40 points."""

from rules.roll_for_it.game import Game
from rules.roll_for_it.moves import Move
from rules.roll_for_it.record import read_record, write_record

__all__ = ["Game", "Move", "read_record", "write_record"]
