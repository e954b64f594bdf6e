"""The moves of Roll For It!. A slot is where a card lies: A to C, or to D."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.dice import Faces


@dataclass(frozen=True)
class Opening:
    """One player's two dice, thrown to see who starts."""

    faces: Faces
    kind: Literal["opening"] = "opening"


@dataclass(frozen=True)
class Deal:
    slot: str
    faces: Faces
    points: int | None = None  # by default they follow from the number of dice
    kind: Literal["card"] = "card"


@dataclass(frozen=True)
class Points:
    slot: str
    points: int
    kind: Literal["points"] = "points"


@dataclass(frozen=True)
class DeckEmpty:
    kind: Literal["deck-empty"] = "deck-empty"


@dataclass(frozen=True)
class TakeBack:
    kind: Literal["takeback"] = "takeback"


@dataclass(frozen=True)
class Roll:
    faces: Faces
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True)
class Place:
    slot: str
    faces: Faces
    kind: Literal["place"] = "place"


@dataclass(frozen=True)
class End:
    kind: Literal["end"] = "end"


@dataclass(frozen=True)
class Lying:
    """Says which dice a player has at a card, when the players go on from the table as it is."""

    slot: str
    player: str
    faces: Faces
    kind: Literal["lying"] = "lying"


Move: TypeAlias = Opening | Deal | Points | DeckEmpty | TakeBack | Roll | Place | End | Lying
