"""Farkle again, written without the package's help: every way to split the dice is tried."""

from functools import cache
from itertools import combinations, permutations

FACES = range(1, 7)


@cache
def table(three_ones):
    rows = [((1,), 100), ((5,), 50), (tuple(FACES), 1500)]
    for face in FACES:
        rows.append(((face,) * 3, three_ones if face == 1 else 100 * face))
        rows += [((face,) * 4, 1000), ((face,) * 5, 2000), ((face,) * 6, 3000)]
    rows += [((a, b, c) * 2, 1500) for a, b, c in combinations(FACES, 3)]
    rows += [((a, a, a, a, b, b), 1500) for a, b in permutations(FACES, 2)]
    rows += [((a, b) * 3, 2500) for a, b in combinations(FACES, 2)]
    return rows


@cache
def pencil_points(dice, three_ones=300):
    """None unless every die counts."""
    ways = [] if dice else [0]
    for row, points in table(three_ones):
        if all(row.count(face) <= dice.count(face) for face in row):
            rest = tuple(f for f in FACES for _ in range(dice.count(f) - row.count(f)))
            if (more := pencil_points(rest, three_ones)) is not None:
                ways.append(points + more)
    return max(ways, default=None)


def parts(dice):
    return sorted({part for n in range(len(dice)) for part in combinations(sorted(dice), n + 1)})


def pencil_keeps(dice, three_ones=300):
    """Each handful that may be set aside, with its points."""
    return {part: points for part in parts(dice) if (points := pencil_points(part, three_ones))}


class Paper:
    """The scores, and the queue of those who are to play."""

    def __init__(self, players, three_ones, opening, target):
        self.three_ones, self.opening, self.target = three_ones, opening, target
        self.totals = dict.fromkeys(players, 0)
        self.gone, self.done = set(), None  # `done` have had their last turn
        self.up, self.stake, self.dice = players[0], 0, 6

    @property
    def waiting(self):
        names = list(self.totals)
        after = names.index(self.up) + 1
        return [
            n for n in names[after:] + names[:after] if n not in self.gone | (self.done or set())
        ]

    @property
    def winners(self):
        present = {name: total for name, total in self.totals.items() if name not in self.gone}
        best = [name for name, total in present.items() if total == max(present.values())]
        return [] if self.waiting else best

    def may_bank(self, more=0):
        return self.totals[self.up] > 0 or self.stake + more >= self.opening

    def keep(self, dice):
        self.stake += pencil_points(dice, self.three_ones)
        self.dice = self.dice - len(dice) or 6

    def end_turn(self, banks):
        self.totals[self.up] += self.stake * banks
        if self.done is not None or self.totals[self.up] >= self.target:
            self.done = (self.done or set()) | {self.up}
        self.up, self.stake, self.dice = (self.waiting or [self.up])[0], 0, 6

    def join(self, name):
        self.totals.setdefault(name, 0)
        self.gone.discard(name)

    def leave(self, name):
        self.gone.add(name)
        if name == self.up:
            self.done = self.done and self.done | {name}
            self.up, self.stake, self.dice = (self.waiting or [name])[0], 0, 6
