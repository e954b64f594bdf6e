"""One player's scorecard."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.dice import UNKNOWN, Faces
from rules.interface.game import with_item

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
    number: int = field(default=0, compare=False)  # how many of anyone's had ended before it

    @classmethod
    def score(cls, faces: Faces, numbers: Faces, one_is_enough: bool, number: int = 0) -> "Turn":
        free = set(numbers) <= set(faces) or (one_is_enough and set(faces) <= set(numbers))
        return cls(
            tuple(Box(face, free and face in numbers and face != UNKNOWN) for face in faces), number
        )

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

    def clear(self, points: int, round_: int, box: int | None = None) -> "Scorecard":
        """That box, counted from 1, if it is worth so much; or else the first that is."""
        boxes = self.turns[round_ - 1].boxes
        alike = [at for at, other in enumerate(boxes) if other.points == points]
        return self._with_box(round_ - 1, box - 1 if box and box - 1 in alike else alike[0], True)

    def up_to(self, rounds: int) -> "Scorecard":
        """A bonus earned in a later round goes too, and gives back the least that one cleared."""
        card = Scorecard(self.turns[:rounds])
        while card.bonuses < 0:
            _, turn, at = min(
                (box.face, number, at)
                for number, played in enumerate(card.turns)
                for at, box in enumerate(played.boxes)
                if box.cleared
            )
            card = card._with_box(turn, at, False)
        return card

    def _with_box(self, turn: int, at: int, cleared: bool) -> "Scorecard":
        old = self.turns[turn]
        boxes = with_item(old.boxes, at, replace(old.boxes[at], cleared=cleared))
        return Scorecard(with_item(self.turns, turn, replace(old, boxes=boxes)))

    def settled(self) -> "Scorecard":
        """With every unspent bonus on the highest box left."""
        card = self
        while card.bonuses and card.clearable:
            card = card.clear(*max(card.clearable))
        return card
