"""What every game provides. docs/adding-a-game.md walks through it."""

from rules.interface.arrangements import ARRANGEMENTS, BREAKS
from rules.interface.board import Advice, Board, DieView, Tabletop
from rules.interface.game import Due, Game, GameT, Step
from rules.interface.layout import ASIDE, PLAY_AREA, THROWN, Layout, Place, Where, Zone
from rules.interface.lookup import Lookup
from rules.interface.moves import (
    Chance,
    DiceMove,
    Keep,
    Move,
    Put,
    Roll,
    Throw,
    WholeTurn,
    faces_in,
)
from rules.interface.scorecard import Reason, Row, Sheet
from rules.interface.setup import Setup

__all__ = [
    "ARRANGEMENTS",
    "ASIDE",
    "BREAKS",
    "PLAY_AREA",
    "THROWN",
    "Advice",
    "Board",
    "Chance",
    "DiceMove",
    "DieView",
    "Due",
    "Game",
    "GameT",
    "Keep",
    "Layout",
    "Lookup",
    "Move",
    "Place",
    "Put",
    "Reason",
    "Roll",
    "Row",
    "Setup",
    "Sheet",
    "Step",
    "Tabletop",
    "Throw",
    "Where",
    "WholeTurn",
    "Zone",
    "faces_in",
]
