"""A game in plain words, for settling disputes and for paper."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rules.replay import Step


@dataclass(frozen=True)
class Reason:
    """Why one score is what it is."""

    title: str
    step: int  # the throw behind it
    rule: str
    sum: str


@dataclass(frozen=True)
class Row:
    label: str
    boxes: tuple[int, ...]
    points: int
    note: str = ""


@dataclass(frozen=True)
class Sheet:
    """A scorecard."""

    unit: str  # what a row is
    note: str
    rows: Mapping[str, Sequence[Row]]  # by player


class Story(Protocol):
    def describe(self, before: Any, move: Any) -> str: ...

    def reasons(self, steps: Sequence[Step[Any]]) -> Iterable[tuple[str, Reason]]:
        """For each score on the display, by the name that the game's view gives it."""

    def sheet(self, game: Any, moves: Iterable[Any], /) -> Sheet: ...

    def blank_moves(self, game: Any) -> Mapping[str, Any]:
        """The moves that a person can insert, to be filled in, by what to call them."""


def spell_sum(points: Sequence[int]) -> str:
    return f"{' + '.join(map(str, points))} = {sum(points)}" if points[1:] else str(sum(points))
