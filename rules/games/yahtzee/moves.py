"""The moves that Yahtzee has besides throwing and keeping."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.dice import Faces
from rules.games.yahtzee.card import TITLES, UPPER, Box
from rules.interface.moves import Move, Put

ENDINGS = ("", "s", "'s", "\u2019s")
# As printed on cards, or commonly typed. A hyphen stands for any joint, or none.
SPELLINGS: dict[str, Box] = {
    **{box: box for box in TITLES},
    **{f"{face}{end}": box for face, box in enumerate(UPPER, 1) for end in ENDINGS},
    "aces": "ones",
    "3-of-a-kind": "three-of-a-kind",
    "4-of-a-kind": "four-of-a-kind",
    **dict.fromkeys(("sm-straight", "sm.-straight", "low-straight"), "small-straight"),
    **dict.fromkeys(("lg-straight", "lg.-straight", "high-straight"), "large-straight"),
}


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

    box: Annotated[Box, Field(json_schema_extra={"labels": [*TITLES.values()]})]
    player: Annotated[str | None, Field(json_schema_extra={"format": "player"})] = None
    kind: Literal["score"] = "score"

    lines = ("score {box} {player}", "score {box}")
    spellings: ClassVar = {"box": SPELLINGS}
    wording = "{name} fills {box}"
    label = "A box filled"
