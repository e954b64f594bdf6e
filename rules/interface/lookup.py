"""A coach whose advice rests on a table that is slow to work out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeAlias

from rules.interface.board import Advice
from rules.interface.game import GameT

Progress: TypeAlias = Callable[[float], object]  # is told the share that is done


@dataclass(frozen=True)
class Lookup(Generic[GameT]):
    """The server builds the table once, and keeps it."""

    name: str  # of its file, so a table that means something else needs another
    build: Callable[[Progress], bytes]
    advice: Callable[[GameT, bytes], Advice]
