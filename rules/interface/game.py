"""The state of a game, whichever it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Self

from typing_extensions import TypeVar

from rules.dice import Faces
from rules.interface.layout import Place
from rules.interface.moves import Chance, Move, Put


class Due(NamedTuple):
    """A move of chance that may come next."""

    move: Chance  # with no faces yet
    dice: int = 0  # how many; 0 if that is not known beforehand
    card: str = ""  # the place at which they will be pictured, if they are not thrown


class Game(ABC):
    """Each is a frozen dataclass. The members after `lying` need only be given where they apply."""

    players: tuple[str, ...]  # in playing order

    @abstractmethod
    def push(self, move: Move) -> Self:
        """The game after that move, or an `IllegalMoveError` that names the rule."""

    @property
    @abstractmethod
    def turn(self) -> int:
        """How many turns have ended."""

    @property
    @abstractmethod
    def totals(self) -> dict[str, int]: ...

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def due(self) -> Sequence[Due]: ...

    @abstractmethod
    def lying(self) -> Mapping[Place, Faces]:
        """What should be lying where."""

    def legal_moves(self) -> Sequence[Move]:
        """Those that the player in turn can choose from."""
        return ()

    def scoring_moves(self) -> Sequence[Put]:
        """The legal moves that count as soon as the table shows them, and await no next throw."""
        return ()

    def ending_move(self) -> Move | None:
        """What the Done button plays."""
        return None

    def automatic_move(self) -> Move | None:
        """One that Dicekeeper makes by itself, as part of the move before."""
        return None

    def surprise(self, move: Move) -> float:
        """How unlike a player a legal move is, in the referee's costs. People play badly too."""
        return 0

    def moves_to(self, lying: Mapping[Place, Faces]) -> Sequence[Move]:
        """Those that make the game agree with the dice in the zones, when it has lost track."""
        return ()

    @property
    def seat(self) -> int:
        return self.turn % len(self.players)

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def winners(self) -> list[str]:
        highest = max(self.totals.values())
        return [name for name, total in self.totals.items() if self.finished and total == highest]

    @property
    def verdict(self) -> str:
        *others, last = self.winners
        return f"{', '.join(others)} and {last} share the win" if others else f"{last} wins"

    def describe(self, move: Move) -> str:
        return move.fill(move.wording, self.player)


GameT = TypeVar("GameT", bound=Game, default=Game)


@dataclass(frozen=True, slots=True)
class Step(Generic[GameT]):
    """A move of the log, with the game on either side of it."""

    id: int
    move: Move
    before: GameT
    after: GameT
