"""What the application needs from a game, beyond its rules."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from pydantic import BaseModel, TypeAdapter

from rules.dice import Faces
from rules.errors import IllegalMoveError, MalformedError
from rules.games import Game
from rules.replay import Step
from rules.ruling import Held, Position, Referee
from rules.scene import Zone
from rules.story import Story
from rules.umpire import Umpire

PLAY_AREA = "play"


class DieView(BaseModel):
    track: int
    face: int


class Board(BaseModel):
    """A game as the display shows it. Each game adds its own parts."""

    stage: str
    headline: str
    instruction: str
    throw: str | None = None  # the kind of move that a throw would be now
    dice_to_throw: int = 0  # 0 if any number will do
    roll: list[DieView] = []  # thrown, and still to be chosen from
    marks: dict[int, str] = {}  # what is wrong with dice in the picture, by track
    printed: list[int] = []  # the tracks of dice that are only pictures


class Advice(BaseModel):
    """Each game adds the figures behind the words."""

    text: str
    details: list[str] = []


class Setup(BaseModel):
    """The choices made for one game, as they are stored with it."""

    title: ClassVar[str]
    moves: ClassVar[TypeAdapter[Any]]
    story: ClassVar[Story]

    game: str
    players: list[str]  # in playing order
    demo: bool = False
    zones: dict[str, Zone] = {}  # those that the players have adjusted

    @classmethod
    def chosen(cls, options: Mapping[str, object]) -> Self:
        """From what was entered under New game."""
        return cls.model_validate(options)

    @abstractmethod
    def start(self) -> Game: ...

    @abstractmethod
    def referee(self) -> Referee[Any]: ...

    @abstractmethod
    def board(self, position: Position[Any]) -> Board: ...

    @abstractmethod
    def calls(self, before: Any, move: Any, after: Any) -> Iterable[str]:
        """What to say aloud about a move, given the game before and after it."""

    @abstractmethod
    def done(self, game: Any) -> object:
        """The move that ends the turn."""

    @abstractmethod
    def record(self, game: Any, moves: Iterable[Any]) -> str: ...

    def suggested_zones(self) -> dict[str, Zone]:
        return {PLAY_AREA: Zone(0, 0, 1, 1)}

    def deals(self, move: object) -> bool:
        """Whether Dicekeeper makes this move by itself, as part of the one before."""
        return False

    def crowding(self, die_area: float) -> Iterable[str]:
        """Advice on zones too small for dice that each cover that share of the picture."""
        return ()

    def at_end_of_recording(self, umpire: Umpire[Any]) -> None:
        """Makes any move that players leave unmade once a game is decided."""

    def advice(self, game: Any) -> Advice:
        raise IllegalMoveError(f"{self.title} has nothing to advise on")

    def review(self, steps: Sequence[Step[Any]]) -> dict[str, list[str]]:
        """What to tell each player after the game."""
        return {}

    def lying_beside_throw(self, game: Any) -> Faces:
        """Dice that a photo of the throw may show as well."""
        return ()

    def rematch(self) -> Self:
        return self.model_copy(update={"demo": False})

    def with_zones(self, zones: dict[str, Zone]) -> Self:
        if unknown := zones.keys() - (names := self.suggested_zones().keys()):
            raise MalformedError(f"no zone is called {min(unknown)}; there are: {', '.join(names)}")
        return self.model_copy(update={"zones": zones})

    def all_zones(self) -> dict[str, Zone]:
        return {name: self.zones.get(name, zone) for name, zone in self.suggested_zones().items()}


def dice_views(dice: Iterable[Held]) -> list[DieView]:
    return [DieView(track=track, face=face) for track, face in dice]


def verdict(game: Game) -> str:
    *others, last = game.winners
    return f"{', '.join(others)} and {last} share the win" if others else f"{last} wins"
