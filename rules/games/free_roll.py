"""No game at all: the faces on the table and their sum, for whatever else is being played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from rules.dice import Faces, count_dice, spell
from rules.errors import IllegalMoveError
from rules.interface import (
    BREAKS,
    THROWN,
    Board,
    DieView,
    Due,
    Game,
    Layout,
    Move,
    Place,
    Roll,
    Row,
    Setup,
    Sheet,
    Step,
    Tabletop,
    faces_in,
)
from rules.interface.any_dice import MOST_DICE, dice_on_show
from rules.phrases import _, term

SUMS_KEPT = 10


@dataclass(frozen=True)
class Throws(Game):
    most_players = 0

    players: tuple[str, ...] = (_("The table"),)
    roll: Faces = ()
    sums: tuple[int, ...] = ()  # of the latest throws
    played_out = False

    def play(self, move: Move) -> "Throws":
        if not isinstance(move, Roll) or not 1 <= len(move.faces) <= MOST_DICE:
            raise IllegalMoveError(_("every move is a throw of 1 to {most} dice", most=MOST_DICE))
        sums = (*self.sums, sum(move.faces))[-SUMS_KEPT:]
        return replace(self.passing_on(), roll=move.faces, sums=sums)

    @property
    def scores(self) -> list[int]:
        return [sum(self.roll)]

    def due(self) -> list[Due]:
        return [Due(Roll(()))]

    def lying(self) -> dict[Place, Faces]:
        return {THROWN: self.roll}

    def describe(self, move: Move) -> str:
        if not isinstance(move, Roll):
            return super().describe(move)
        return _(
            "Thrown: {faces}, which makes {sum}",
            faces=spell(sorted(faces_in(move))),
            sum=sum(faces_in(move)),
        )


class FreeRollBoard(Board):
    lying: list[DieView]
    sums: tuple[int, ...]


class FreeRoll(Setup[Throws]):
    title = term("Free roll")
    intro = _("For any other game: just the faces on the table and their sum.")
    guide: ClassVar = {
        _("How it works"): _(
            "Throw any number of dice. Dicekeeper shows their faces and their sum, and keeps no "
            "score."
        ),
        _("With the camera"): _(
            "Throw where the camera can see, and take your hand away. Tap a die that was read "
            "wrongly to put it right."
        ),
    }
    moves = (Roll, *BREAKS)
    board_type = FreeRollBoard
    most_players = 0

    game: Literal["free-roll"] = "free-roll"

    def start(self) -> Throws:
        return Throws()

    def layout(self) -> Layout:
        return Layout(faces_stand=False)

    def board(self, game: Throws, table: Tabletop) -> FreeRollBoard:
        dice = dice_on_show(table)
        return FreeRollBoard(
            stage=self.title,
            headline=_("Sum: {sum}", sum=sum(die.face for die in dice))
            if dice
            else _("Throw any dice"),
            instruction=count_dice(len(dice)) if dice else _("I show their faces and their sum"),
            throw="roll",
            lying=dice,
            sums=game.sums,
        )

    def calls(self, step: Step[Throws]) -> Iterator[str]:
        if isinstance(step.move, Roll):
            yield (
                spell(sorted(step.after.roll))
                + ". "
                + _("That makes {total}.", total=sum(step.after.roll))
            )

    def sheet(self, game: Throws, steps: Sequence[Step[Throws]]) -> Sheet:
        throws = (step.after for step in steps if isinstance(step.move, Roll))
        rows = [Row(str(after.turn), (), sum(after.roll)) for after in throws]
        return Sheet(_("Throw"), _("The total is the last throw's"), {game.player: rows})
