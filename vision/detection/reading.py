"""What was seen in one picture."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats

SURE_CONFIDENCE = 0.85
# Degrees of belief that a thing is a die.
SURELY_A_DIE = 0.5
CONVINCING = 0.72  # a photo with nothing that good shows only clutter
UNMISTAKABLE = 0.8  # a key or a button may be convincing, but is seldom believed as much


@dataclass(frozen=True, eq=False)
class Die:
    box_xyxy: Floats
    probabilities: Floats  # of each class in turn; what they leave of 1 is "not a die"
    colour: str = ""
    belief: float = 1  # that it is a die at all, by its outline, face and size

    @property
    def face(self) -> int:
        return int(self.probabilities.argmax()) + 1

    @property
    def confidence(self) -> float:
        return float(self.probabilities[self.probabilities.argmax()])  # faster than max()

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE_CONFIDENCE

    @property
    def counted(self) -> bool:
        return self.belief >= SURELY_A_DIE

    @property
    def plain(self) -> bool:
        """Both what it is and what it shows."""
        return self.sure and self.belief >= CONVINCING


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    doubtful: tuple[Die, ...] = ()  # left out, though they may be dice

    @property
    def sure(self) -> bool:
        return not self.doubtful and all(die.sure for die in self.dice)


def boxes_of(dice: Iterable[Die]) -> Floats:
    return np.array([die.box_xyxy for die in dice]).reshape(-1, 4)
