"""Each game's place in the application."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from rules.games import GAMES, module_of
from rules.lines import Record
from server.games.setup import Setup

KINDS: dict[str, type[Setup]] = {name: module_of(name, __name__).SETUP for name in GAMES}
_ANY_KIND: Any = reduce(or_, KINDS.values())
SETUPS: TypeAdapter[Setup] = TypeAdapter(Annotated[_ANY_KIND, Field(discriminator="game")])


def setup_of(record: Record[Any]) -> Setup:
    return SETUPS.validate_python({"players": record.game.players, **record.options})


__all__ = ["KINDS", "SETUPS", "Setup", "setup_of"]
