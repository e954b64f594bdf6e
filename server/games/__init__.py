"""Each game's place in the application. A new game is registered in `AnySetup`."""

from typing import Annotated, TypeAlias

from pydantic import Field, TypeAdapter

from server.games.roll_for_it import RollForItSetup
from server.games.rollacka import RollackaSetup
from server.games.setup import Setup

AnySetup: TypeAlias = RollackaSetup | RollForItSetup

SETUPS: TypeAdapter[AnySetup] = TypeAdapter(Annotated[AnySetup, Field(discriminator="game")])

__all__ = ["SETUPS", "Setup"]
