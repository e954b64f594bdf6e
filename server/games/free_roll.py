"""Free rolls on the display."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Literal, Self

from pydantic import TypeAdapter

from rules.dice import count_dice, spell
from rules.errors import IllegalMoveError
from rules.free_roll import Game, Roll, story, write_record
from rules.free_roll.referee import At, Referee, lying
from rules.story import Story
from server.games.setup import Board, DieView, Setup, dice_views


class FreeRollBoard(Board):
    lying: list[DieView]
    sums: tuple[int, ...]  # of the latest throws


class FreeRollSetup(Setup):
    moves = TypeAdapter(Roll)
    title = "Free roll"
    story: ClassVar[Story] = story

    game: Literal["free-roll"] = "free-roll"

    @classmethod
    def chosen(cls, options: Mapping[str, object]) -> Self:
        return cls(players=list(Game.players))

    def start(self) -> Game:
        return Game()

    def referee(self) -> Referee:
        return Referee()

    def board(self, position: At) -> FreeRollBoard:
        dice = sorted(lying(position), key=lambda die: die[1])
        return FreeRollBoard(
            stage=self.title,
            headline=f"Sum: {sum(face for _, face in dice)}" if dice else "Throw any dice",
            instruction=count_dice(len(dice)) if dice else "I show their faces and their sum",
            throw="roll",
            lying=dice_views(dice),
            sums=position.game.sums,
        )

    def calls(self, before: Game, move: Roll, after: Game) -> Iterator[str]:
        yield f"{spell(sorted(move.faces))}. That makes {sum(move.faces)}."

    def done(self, game: Game) -> object:
        raise IllegalMoveError("free rolls have no turns")

    def record(self, game: Game, moves: Iterable[Roll]) -> str:
        return write_record(moves)


SETUP = FreeRollSetup
