"""The moves that Yahtzee has besides throwing and keeping."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Faces
from rules.games.yahtzee.card import Box
from rules.interface.moves import Move, PlayerName, Put


@dataclass(frozen=True)
class Stand(Put):
    """Ends the turn on those five dice, so that play can go on before their box is chosen."""

    faces: Faces
    kind: Literal["stand"] = "stand"

    lines = ("stand {faces}",)
    wording = "{name} ends with {faces}"
    label = "The end of a turn, with its box to come"
    question = "What did {name} do next?"
    clears = True


@dataclass(frozen=True)
class Score(Move):
    """Fills a box with the dice that have waited longest: that player's, or else anyone's."""

    box: Box
    player: PlayerName | None = None
    kind: Literal["score"] = "score"

    lines = ("score {box} {player}", "score {box}")
    wording = "{name} fills {box}"
    label = "A box filled"
