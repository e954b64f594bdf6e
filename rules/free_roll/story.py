"""Free rolls in plain words."""

from collections.abc import Iterable, Sequence

from rules.dice import spell
from rules.free_roll.game import Game, Roll
from rules.replay import Step
from rules.story import Reason, Row, Sheet


def describe(before: Game, move: Roll) -> str:
    return f"Thrown: {spell(sorted(move.faces))}, which makes {sum(move.faces)}"


def reasons(steps: Sequence[Step[Game]]) -> list[tuple[str, Reason]]:
    return []


def sheet(game: Game, played: Iterable[Roll]) -> Sheet:
    rows = [Row(str(number), (), sum(roll.faces)) for number, roll in enumerate(played, start=1)]
    return Sheet("Throw", "The total is the last throw's", {game.player: rows})


def blank_moves(game: Game) -> dict[str, Roll]:
    return {"A throw": Roll(())}
