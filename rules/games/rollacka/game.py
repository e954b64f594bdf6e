"""The state of a Rollacka game. `push` gives the next state and leaves this one as it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from rules.dice import (
    UNKNOWN,
    Faces,
    check_count,
    check_set_aside,
    handfuls,
)
from rules.errors import IllegalMoveError, MalformedError
from rules.games.rollacka.moves import Bonus, Numbers
from rules.games.rollacka.scorecard import BONUS_ROUNDS, DICE_PER_ROUND, Scorecard, Turn
from rules.interface import ASIDE, THROWN, Due, Keep, Move, Place, Roll, WholeTurn, faces_in
from rules.interface.game import with_item
from rules.interface.rounds import GameOfRounds
from rules.phrases import _
from rules.players import check_names, seat_of

MOST_PLAYERS = 12
ROUNDS = len(DICE_PER_ROUND)
NUMBERS = Place("numbers")
WORTH_KEEPING = 3  # a further throw averages 3.5


@dataclass(frozen=True)
class RollackaGame(GameOfRounds):
    most_players = MOST_PLAYERS
    lowest_wins = True
    between_turns: ClassVar = {"aside": (), "roll": ()}
    one_is_enough: bool
    written: tuple[Scorecard, ...]  # see `cards`
    numbers: Faces = ()
    aside: Faces = ()
    roll: Faces = ()  # thrown, with none of it set aside yet

    @classmethod
    def start(
        cls, players: Sequence[str], one_is_enough: bool = False, rounds: int = ROUNDS
    ) -> "RollackaGame":
        check_names(players, 1, MOST_PLAYERS)
        if not 1 <= rounds <= ROUNDS:
            raise MalformedError(
                _("a game has 1 to {most} rounds, not {rounds}", most=ROUNDS, rounds=rounds)
            )
        return cls(tuple(players), one_is_enough, (Scorecard(),) * len(players), rounds=rounds)

    @property
    def round(self) -> int:
        """One past the last when the game is finished."""
        return len(self.written[self.seat].turns) + 1

    @property
    def played_out(self) -> bool:
        return self.table_round > self.rounds

    @property
    def begun(self) -> bool:
        return bool(self.numbers)

    @property
    def mid_turn(self) -> bool:
        return bool(self.roll or self.aside)

    def turns_of(self, seat: int) -> int:
        return len(self.written[seat].turns)

    @property
    def dice_in_play(self) -> int:
        """How many dice are in the throw that is due, or in the one that lies on the table."""
        if self.finished:
            return 0
        return DICE_PER_ROUND[self.round - 1] - len(self.aside) if self.numbers else 2

    @property
    def cards(self) -> tuple[Scorecard, ...]:
        """The scorecards as they count: at the end, unspent bonuses go to the highest boxes."""
        if not self.finished:
            return self.written
        return tuple(c if s in self.left else c.settled() for s, c in enumerate(self.written))

    @property
    def scores(self) -> list[int]:
        return [card.total for card in self.cards]

    @property
    def provisional(self) -> Turn | None:
        """What this turn scores if every die now lying is kept."""
        return self._score(self.aside + self.roll) if self.roll else None

    def due(self) -> list[Due]:
        if self.roll or self.finished:
            return []
        return [Due(Roll(()) if self.numbers else Numbers(()), self.dice_in_play)]

    def lying(self) -> dict[Place, Faces]:
        return {NUMBERS: self.numbers, ASIDE: self.aside, THROWN: self.roll}

    def legal_moves(self) -> list[Keep]:
        return _keeps(tuple(sorted(self.roll)))

    def scoring_moves(self) -> list[Keep]:
        return [Keep(tuple(sorted(self.roll)))] if self.roll else []

    def ending_move(self) -> Keep | None:
        return Keep(self.roll) if self.roll else None

    def surprise(self, move: Move) -> float:
        """Keeping high dice that could be thrown again, or throwing a number again."""
        kept = faces_in(move)
        high = sorted(
            f - WORTH_KEEPING for f in kept if f > WORTH_KEEPING and f not in self.numbers
        )
        forced = len(kept) == 1 and kept[0] == min(self.roll)
        numbers_left = sum(self.roll.count(face) - kept.count(face) for face in self.numbers)
        most = 3 if len(kept) == len(self.roll) else 4.5  # there are many ways to keep only some
        return min(most, (0 if forced else 0.7 * sum(high)) + numbers_left)

    def after_joining(self, seat: int) -> "RollackaGame":
        return self if seat < len(self.written) else self._with_card(seat, Scorecard())

    def after_stopping(self) -> "RollackaGame":
        written = tuple(card.up_to(self.rounds_counted) for card in self.written)
        return replace(self, written=written, **self.between_turns)

    def may_follow_the_end(self, move: Move) -> bool:
        return isinstance(move, Bonus) or super().may_follow_the_end(move)

    def play(self, move: Move) -> "RollackaGame":
        match move:
            case Bonus():
                return self._spend(move)
            case Numbers(faces):
                return self._fix_numbers(faces)
            case Roll(faces):
                return self._throw(faces)
            case Keep(faces):
                return self._keep(faces)
            case WholeTurn(faces):
                return self._whole_turn(faces)
        raise IllegalMoveError(_("that is not a move of Rollacka"))

    def _fix_numbers(self, faces: Faces) -> "RollackaGame":
        if self.numbers:
            raise IllegalMoveError(_("the Rollacka numbers are thrown once and hold all game"))
        if len(faces) != 2:
            raise IllegalMoveError(
                _("the numbers are thrown with 2 dice, not {count}", count=len(faces))
            )
        if faces[0] == faces[1] != UNKNOWN:
            raise IllegalMoveError(_("the two numbers must differ: throw one die again"))
        return replace(self, numbers=faces)

    def _throw(self, faces: Faces) -> "RollackaGame":
        if not self.numbers:
            raise IllegalMoveError(_("the two Rollacka numbers must be thrown first"))
        if self.roll:
            raise IllegalMoveError(
                _("{name} must set at least one die aside first", name=self.player)
            )
        check_count(self.player, faces, self.dice_in_play)
        return replace(self, roll=faces)

    def _keep(self, faces: Faces) -> "RollackaGame":
        check_set_aside(self.player, faces, self.roll)
        aside = self.aside + faces
        if len(faces) < len(self.roll):
            return replace(self, aside=aside, roll=())
        card = Scorecard((*self.written[self.seat].turns, self._score(aside)))
        return self._with_card(self.seat, card).passing_on()

    def _whole_turn(self, faces: Faces) -> "RollackaGame":
        if self.mid_turn:
            raise IllegalMoveError(
                _("{name}'s turn has begun, so it goes on throw by throw", name=self.player)
            )
        if UNKNOWN in faces:
            raise IllegalMoveError(_("a whole turn needs the face of every die"))
        return self._throw(faces)._keep(faces)

    def _spend(self, bonus: Bonus) -> "RollackaGame":
        seat = seat_of(self.players, bonus.player)
        name, card = self.players[seat], self.written[seat]
        if not card.bonuses:
            raise IllegalMoveError(_("{name} has no bonus to spend", name=name))
        if not 1 <= bonus.round <= BONUS_ROUNDS:
            raise IllegalMoveError(
                _(
                    "a bonus clears a box in rounds 1 to {bonus_rounds} only",
                    bonus_rounds=BONUS_ROUNDS,
                )
            )
        if (bonus.face, bonus.round) not in card.clearable:
            raise IllegalMoveError(
                _(
                    "{name} has no box worth {face} in round {round}",
                    name=name,
                    face=bonus.face,
                    round=bonus.round,
                )
            )
        return self._with_card(seat, card.clear(bonus.face, bonus.round, bonus.box))

    def _score(self, faces: Faces) -> Turn:
        return Turn.score(faces, self.numbers, self.one_is_enough, self.turn)

    def _with_card(self, seat: int, card: Scorecard) -> "RollackaGame":
        return replace(self, written=with_item(self.written, seat, card))


@lru_cache(maxsize=500)
def _keeps(roll: Faces) -> list[Keep]:
    return [Keep(faces) for faces in handfuls(roll)]
