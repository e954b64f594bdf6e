"""One player's card, and what five dice score in each of its boxes."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias, get_args

from rules.dice import Faces

Box: TypeAlias = Literal[
    "ones", "twos", "threes", "fours", "fives", "sixes",
    "three-of-a-kind", "four-of-a-kind", "full-house",
    "small-straight", "large-straight", "yahtzee", "chance",
]  # fmt: skip
BOXES: tuple[Box, ...] = get_args(Box)
UPPER, LOWER = BOXES[:6], BOXES[6:]
FIXED: dict[Box, int] = {
    "full-house": 25,
    "small-straight": 30,
    "large-straight": 40,
    "yahtzee": 50,
}
TITLES = {box: box.replace("-", " ").capitalize() for box in BOXES}
UPPER_TARGET, UPPER_BONUS, YAHTZEE_BONUS = 63, 35, 100
# Roughly what each box comes to in a well played game.
USUAL = dict(zip(BOXES, (2, 5, 9, 12, 16, 19, 22, 13, 23, 29, 33, 17, 22), strict=True))


def fits(box: Box, faces: Faces) -> bool:
    alike = sorted(Counter(faces).values())
    match box:
        case "three-of-a-kind" | "four-of-a-kind" | "yahtzee":
            return alike[-1] >= {"three-of-a-kind": 3, "four-of-a-kind": 4, "yahtzee": 5}[box]
        case "full-house":
            return alike == [2, 3]
        case "small-straight" | "large-straight":
            run = 4 if box == "small-straight" else 5
            return any(set(range(low, low + run)) <= set(faces) for low in (1, 2, 3))
    return True


def points(box: Box, faces: Faces, joker: bool = False) -> int:
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * faces.count(face)
    return FIXED.get(box, sum(faces)) if joker or fits(box, faces) else 0


@dataclass(frozen=True)
class Entry:
    box: Box
    faces: Faces
    points: int
    bonus: int  # for a further Yahtzee
    turn: int  # how many of anyone's had ended before it


@dataclass(frozen=True)
class Card:
    entries: tuple[Entry, ...] = ()  # in the order of their turns

    @cached_property
    def filled(self) -> dict[Box, Entry]:
        return {entry.box: entry for entry in self.entries}

    @property
    def upper(self) -> int:
        return sum(entry.points for entry in self.entries if entry.box in UPPER)

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS * (self.upper >= UPPER_TARGET)

    @cached_property
    def total(self) -> int:
        return self.upper_bonus + sum(entry.points + entry.bonus for entry in self.entries)

    def is_joker(self, faces: Faces) -> bool:
        return "yahtzee" in self.filled and fits("yahtzee", faces)

    def open_to(self, faces: Faces) -> list[Box]:
        """The boxes that these dice may go in."""
        empty = [box for box in BOXES if box not in self.filled]
        if not self.is_joker(faces):
            return empty
        own = UPPER[faces[0] - 1]
        return [own] if own in empty else [box for box in empty if box in LOWER] or empty

    def filling(self, box: Box, faces: Faces, turn: int = 0) -> "Card":
        return Card((*self.entries, self.entry(box, faces, turn)))

    def likeliest(self, faces: Faces) -> Box:
        """The box that gains most on its usual score."""
        return max(self.open_to(faces), key=lambda box: self.entry(box, faces).points - USUAL[box])

    def entry(self, box: Box, faces: Faces, turn: int = 0) -> Entry:
        joker = self.is_joker(faces)
        bonus = YAHTZEE_BONUS * (joker and self.filled["yahtzee"].points > 0)
        return Entry(box, faces, points(box, faces, joker), bonus, turn)
