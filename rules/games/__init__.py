"""The games there are. A new one is added to `GAMES`, and to no other shared file."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated, TypeAlias, cast

from pydantic import Field, GetPydanticSchema, TypeAdapter

from rules.errors import MalformedError
from rules.games.farkle import Farkle
from rules.games.free_roll import FreeRoll
from rules.games.roll_for_it import RollForIt
from rules.games.rollacka import Rollacka
from rules.games.score_pad import ScorePad
from rules.games.yahtzee import Yahtzee
from rules.interface import Board, Move, Setup

# A setup is only ever handed games that it started, so shared code can forget whose they are.
GAMES = {
    kind.name(): cast(type[Setup], kind)
    for kind in (Rollacka, RollForIt, Yahtzee, Farkle, ScorePad, FreeRoll)
}
DEFAULT_GAME = next(iter(GAMES))


def game_name(typed: str) -> str:
    name = "-".join(typed.casefold().replace("!", "").split())
    if name not in GAMES:
        raise MalformedError(f"unknown game “{name}”; Dicekeeper knows {', '.join(GAMES)}")
    return name


def _one_of(classes: Iterable[object], tag: str | None = None) -> GetPydanticSchema:
    """Makes a base class the union of these, in JSON and in OpenAPI."""
    union = Annotated[reduce(or_, classes), Field(discriminator=tag)]  # type: ignore[valid-type]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(union))


AnySetup: TypeAlias = Annotated[Setup, _one_of(GAMES.values(), "game")]
AnyMove: TypeAlias = Annotated[Move, _one_of((m for g in GAMES.values() for m in g.moves), "kind")]
AnyBoard: TypeAlias = Annotated[Board, _one_of(game.board_type for game in GAMES.values())]
SETUPS: TypeAdapter[Setup] = TypeAdapter(AnySetup)
MOVES: TypeAdapter[Move] = TypeAdapter(AnyMove)
