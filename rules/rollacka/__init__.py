"""Rollacka: eight dice, eight rounds, lowest total wins."""

from rules.rollacka.game import Game
from rules.rollacka.moves import Bonus, Keep, Move, Numbers, Roll
from rules.rollacka.record import read_record, write_record

__all__ = ["Bonus", "Game", "Keep", "Move", "Numbers", "Roll", "read_record", "write_record"]
