"""One player's card, and what dice score in each of its boxes."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from rules.dice import Faces, outcomes
from rules.games.keeping.definition import Bonus, SheetDefinition
from rules.phrases import term


@lru_cache(maxsize=100_000)
def matched(rules: SheetDefinition, name: str, faces: Faces) -> Faces | None:
    """Those of the dice that make that box best, if they make it."""
    box, sign = rules.named[name], -1 if rules.lowest_wins else 1
    ways = box.matches(faces)
    return max(ways, key=lambda way: sign * box.worth(faces, way, rules.values), default=None)


@lru_cache(maxsize=100_000)
def points(rules: SheetDefinition, name: str, faces: Faces, joker: bool = False) -> int:
    """Without anything for a first throw. A joker scores in full in a lower box."""
    way = matched(rules, name, faces)
    if joker and rules.joker and rules.joker.rule == "highest":
        return most(rules, name)
    if joker and way is None and name not in rules.upper:
        way = faces
    return 0 if way is None else rules.named[name].worth(faces, way, rules.values)


@lru_cache(maxsize=2000)
def most(rules: SheetDefinition, name: str) -> int:
    return max(points(rules, name, faces) for faces, _ in outcomes(rules.dice))


def usual(rules: SheetDefinition, name: str) -> int:
    given = rules.named[name].usual
    return most(rules, name) // 2 if given is None else given


def box_name(rules: SheetDefinition, name: str) -> str:
    """Within a sentence."""
    words = box.words if (box := rules.named.get(name)) else name.replace("-", " ")
    return term(rules.title) if words == rules.title.casefold() else words


@dataclass(frozen=True)
class Entry:
    box: str
    faces: Faces
    points: int
    bonus: int  # for a joker
    turn: int  # how many of anyone's had ended before it


@dataclass(frozen=True)
class Card:
    rules: SheetDefinition
    entries: tuple[Entry, ...] = ()  # in the order of their turns

    @cached_property
    def filled(self) -> dict[str, Entry]:
        """The last entry of each box that has no line left."""
        used, named = Counter(entry.box for entry in self.entries), self.rules.named
        return {e.box: e for e in self.entries if used[e.box] == named[e.box].repeat}

    @cached_property
    def empty(self) -> list[str]:
        return [name for name in self.rules.named if name not in self.filled]

    @cached_property
    def total(self) -> int:
        bonuses = sum(map(self.earned, self.rules.bonuses))
        return bonuses + sum(entry.points + entry.bonus for entry in self.entries)

    @property
    def rows(self) -> dict[str, Entry]:
        return {self.row(entry.box, at): entry for at, entry in enumerate(self.entries)}

    def row(self, box: str, entries: int | None = None) -> str:
        """That box's first line to be free, after that many entries or all."""
        return row_id(box, sum(entry.box == box for entry in self.entries[:entries]))

    def towards(self, bonus: Bonus) -> int:
        boxes = self.rules.boxes_of(bonus)
        return sum(entry.points for entry in self.entries if entry.box in boxes)

    def earned(self, bonus: Bonus) -> int:
        return bonus.points * (self.towards(bonus) >= bonus.target)

    def is_joker(self, faces: Faces) -> bool:
        """Whether they make the joker's box again. Its rule says what follows."""
        joker = self.rules.joker
        return bool(joker and joker.box in self.filled and matched(self.rules, joker.box, faces))

    def open_to(self, faces: Faces) -> list[str]:
        """The boxes that these dice may go in."""
        if self._joker_rule(faces) != "forced":
            return self.empty
        lower = [name for name in self.empty if name not in self.rules.upper]
        return self._own_boxes(faces) or lower or self.empty

    def likeliest(self, faces: Faces) -> str:
        """The box that gains most on its usual score."""
        gains = {b: self.entry(b, faces).points - usual(self.rules, b) for b in self.open_to(faces)}
        return (min if self.rules.lowest_wins else max)(gains, key=gains.__getitem__)

    def forgone(self, box: str, faces: Faces) -> int:
        """By a player who goes for the most points or for the likeliest box, whichever is less."""
        sign = -1 if self.rules.lowest_wins else 1
        worth = {b: sign * self.entry(b, faces).points for b in (box, *self.open_to(faces))}
        gains = {b: points - sign * usual(self.rules, b) for b, points in worth.items()}
        return min(max(each.values()) - each[box] for each in (worth, gains))

    def entry(self, box: str, faces: Faces, turn: int = 0, first: bool = False) -> Entry:
        rules, rule, joker = self.rules, self._joker_rule(faces), self.rules.joker
        in_full = rule != "off" and not (rule == "free" and self._own_boxes(faces))
        more = rules.named[box].first_throw if first and matched(rules, box, faces) else 0
        earns = joker and self.is_joker(faces) and self.filled[joker.box].points
        bonus = joker.bonus if joker and earns else 0
        return Entry(box, faces, points(rules, box, faces, in_full) + more, bonus, turn)

    def filling(self, box: str, faces: Faces, turn: int = 0, first: bool = False) -> "Card":
        return replace(self, entries=(*self.entries, self.entry(box, faces, turn, first)))

    def _joker_rule(self, faces: Faces) -> str:
        return self.rules.joker.rule if self.rules.joker and self.is_joker(faces) else "off"

    def _own_boxes(self, faces: Faces) -> list[str]:
        return [name for name in self.empty if self.rules.upper.get(name, -1) in faces]


def row_id(box: str, earlier: int) -> str:
    return f"{box}.{earlier + 1}" if earlier else box
