"""Games of a set number of rounds, in which people play the rounds that they have missed."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from rules.errors import IllegalMoveError
from rules.interface.game import Game
from rules.phrases import _, ngettext


@dataclass(frozen=True, kw_only=True)
class GameOfRounds(Game):
    rounds: int
    passed_over: frozenset[int] = frozenset()  # seats that were there, but were not given a turn

    @abstractmethod
    def turns_of(self, seat: int) -> int:
        """How many that player has had."""

    @property
    def rounds_counted(self) -> int:
        """By everyone but a latecomer who has not caught up, who takes no round from the others."""
        completed = max(self.table_round - 1, min(map(self.turns_of, self.present)))
        return min([completed, *map(self.turns_of, self.passed_over - self.left)])

    @property
    def ranked(self) -> list[int]:
        """Not before a first turn, nor a latecomer until they have caught up."""
        due = max(1, self.rounds_counted)
        return [seat for seat in self.present if self.turns_of(seat) >= due]

    def to_throw(self, dice: int) -> str:
        """What the player in turn is told."""
        if self.round < self.table_round and not self.mid_turn:
            return ngettext(
                "Throw {n} die, to catch up on round {round}",
                "Throw {n} dice, to catch up on round {round}",
                dice,
                round=self.round,
            )
        return ngettext("Throw {n} die", "Throw {n} dice", dice)

    def passing_on(self) -> Self:
        """A player stays up until they have caught up. One who was passed over waits their turn."""
        round_ = min(self.table_round, self.rounds)
        behind = [seat for seat in self.present if self.turns_of(seat) < round_]
        last = round_ == self.rounds
        due = [s for s in behind if s >= self.seat]
        due = due or [s for s in behind if last or s not in self.passed_over]
        seat, round_ = (due[0], round_) if due else (self.present[0], round_ + 1)
        return self.turned_to(seat, round_)

    def with_up(self, seat: int) -> Self:
        if self.turns_of(seat) >= self.rounds:
            raise IllegalMoveError(_("{name} has had every turn", name=self.players[seat]))
        round_ = max(self.table_round, self.turns_of(seat) + 1)
        present = self.present * 2
        start = present.index(self.seat)
        passed = self.passed_over.union(present[start : present.index(seat, start)])
        return replace(self.turned_to(seat, round_), passed_over=passed)
