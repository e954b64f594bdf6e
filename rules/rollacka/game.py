"""The state of a Rollacka game. `push` gives the next state and leaves this one as it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.dice import Faces, check_faces, count_dice, handfuls, spell, without
from rules.errors import IllegalMoveError
from rules.players import check_names, seat_of
from rules.rollacka.moves import Bonus, Keep, Move, Numbers, Roll
from rules.rollacka.scorecard import BONUS_ROUNDS, DICE_PER_ROUND, Scorecard, Turn

MOST_PLAYERS = 12


@dataclass(frozen=True)
class Game:
    players: tuple[str, ...]  # in playing order
    one_is_enough: bool
    written: tuple[Scorecard, ...]  # see `cards`
    numbers: Faces = ()
    aside: Faces = ()
    roll: Faces = ()  # thrown, with none of it set aside yet

    @classmethod
    def start(cls, players: Sequence[str], one_is_enough: bool = False) -> "Game":
        check_names(players, 1, MOST_PLAYERS)
        return cls(tuple(players), one_is_enough, (Scorecard(),) * len(players))

    @property
    def round(self) -> int:
        """From 1; one past the last when the game is finished."""
        return len(self.written[-1].turns) + 1

    @property
    def seat(self) -> int:
        return sum(len(card.turns) for card in self.written) % len(self.players)

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def finished(self) -> bool:
        return self.round > len(DICE_PER_ROUND)

    @property
    def dice_in_play(self) -> int:
        """How many dice are in the throw that is due, or in the one that lies on the table."""
        if self.finished:
            return 0
        return DICE_PER_ROUND[self.round - 1] - len(self.aside) if self.numbers else 2

    @property
    def cards(self) -> tuple[Scorecard, ...]:
        """The scorecards as they count: at the end, unspent bonuses go to the highest boxes."""
        return tuple(card.settled() if self.finished else card for card in self.written)

    @property
    def totals(self) -> dict[str, int]:
        return {name: card.total for name, card in zip(self.players, self.cards, strict=True)}

    @property
    def winners(self) -> list[str]:
        lowest = min(self.totals.values())
        return [name for name, total in self.totals.items() if self.finished and total == lowest]

    @property
    def provisional(self) -> Turn | None:
        """What this turn scores if every die now lying is kept."""
        return self._score(self.aside + self.roll) if self.roll else None

    def choices(self) -> list[Keep]:
        return [Keep(faces) for faces in handfuls(self.roll)]

    def push(self, move: Move) -> "Game":
        if isinstance(move, Bonus):
            return self._spend(move)
        check_faces(move.faces)
        if self.finished:
            raise IllegalMoveError("the game is over")
        match move:
            case Numbers(faces):
                return self._fix_numbers(faces)
            case Roll(faces):
                return self._throw(faces)
            case Keep(faces):
                return self._keep(faces)

    def _fix_numbers(self, faces: Faces) -> "Game":
        if self.numbers:
            raise IllegalMoveError("the Rollacka numbers are thrown once and hold all game")
        if len(faces) != 2:
            raise IllegalMoveError(f"the numbers are thrown with 2 dice, not {len(faces)}")
        if faces[0] == faces[1]:
            raise IllegalMoveError("the two numbers must differ: throw one die again")
        return replace(self, numbers=faces)

    def _throw(self, faces: Faces) -> "Game":
        if not self.numbers:
            raise IllegalMoveError("the two Rollacka numbers must be thrown first")
        if self.roll:
            raise IllegalMoveError(f"{self.player} must set at least one die aside first")
        if len(faces) != self.dice_in_play:
            due = count_dice(self.dice_in_play)
            raise IllegalMoveError(f"{self.player} must throw {due}, not {len(faces)}")
        return replace(self, roll=faces)

    def _keep(self, faces: Faces) -> "Game":
        if not self.roll:
            raise IllegalMoveError(f"{self.player} must throw before setting dice aside")
        if not faces:
            raise IllegalMoveError("at least one die must be set aside")
        if without(faces, self.roll):
            raise IllegalMoveError(f"{spell(faces)} cannot be kept from {spell(self.roll)}")
        aside = self.aside + faces
        if len(faces) < len(self.roll):
            return replace(self, aside=aside, roll=())
        card = Scorecard((*self.written[self.seat].turns, self._score(aside)))
        return replace(self._with_card(self.seat, card), aside=(), roll=())

    def _spend(self, bonus: Bonus) -> "Game":
        seat = seat_of(self.players, bonus.player)
        name, card = self.players[seat], self.written[seat]
        if not card.bonuses:
            raise IllegalMoveError(f"{name} has no bonus to spend")
        if not 1 <= bonus.round <= BONUS_ROUNDS:
            raise IllegalMoveError(f"a bonus clears a box in rounds 1 to {BONUS_ROUNDS} only")
        if (bonus.face, bonus.round) not in card.clearable:
            raise IllegalMoveError(f"{name} has no box worth {bonus.face} in round {bonus.round}")
        return self._with_card(seat, card.clear(bonus.face, bonus.round))

    def _score(self, faces: Faces) -> Turn:
        return Turn.score(faces, self.numbers, self.one_is_enough)

    def _with_card(self, seat: int, card: Scorecard) -> "Game":
        return replace(self, written=(*self.written[:seat], card, *self.written[seat + 1 :]))
