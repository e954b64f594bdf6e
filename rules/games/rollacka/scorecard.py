"""One player's scorecard."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.dice import UNKNOWN, Faces

DICE_PER_ROUND = (8, 7, 6, 5, 4, 3, 2, 8)
BONUS_ROUNDS = 6


@dataclass(frozen=True)
class Box:
    face: int
    free: bool  # a Rollacka number that counts 0
    cleared: bool = False  # by a bonus

    @property
    def points(self) -> int:
        return 0 if self.free or self.cleared else self.face


@dataclass(frozen=True)
class Turn:
    boxes: tuple[Box, ...]

    @classmethod
    def score(cls, faces: Faces, numbers: Faces, one_is_enough: bool) -> "Turn":
        free = set(numbers) <= set(faces) or (one_is_enough and set(faces) <= set(numbers))
        return cls(tuple(Box(face, free and face in numbers and face != UNKNOWN) for face in faces))

    @property
    def total(self) -> int:
        return sum(box.points for box in self.boxes)

    @property
    def is_rollacka(self) -> bool:
        return all(box.free for box in self.boxes)


@dataclass(frozen=True)
class Scorecard:
    turns: tuple[Turn, ...] = ()

    @cached_property
    def total(self) -> int:
        return sum(turn.total for turn in self.turns)

    @property
    def bonuses(self) -> int:
        """Earned and not yet spent."""
        spent = sum(box.cleared for turn in self.turns for box in turn.boxes)
        return sum(turn.is_rollacka for turn in self.turns) - spent

    @property
    def clearable(self) -> set[tuple[int, int]]:
        """The points and round of each box that a bonus could clear."""
        rounds = enumerate(self.turns[:BONUS_ROUNDS], start=1)
        return {(box.points, round_) for round_, turn in rounds for box in turn.boxes if box.points}

    def clear(self, points: int, round_: int) -> "Scorecard":
        turns, boxes = list(self.turns), list(self.turns[round_ - 1].boxes)
        at = [box.points for box in boxes].index(points)
        boxes[at] = replace(boxes[at], cleared=True)
        turns[round_ - 1] = Turn(tuple(boxes))
        return Scorecard(tuple(turns))

    def settled(self) -> "Scorecard":
        """With every unspent bonus on the highest box left."""
        card = self
        while card.bonuses and card.clearable:
            card = card.clear(*max(card.clearable))
        return card
