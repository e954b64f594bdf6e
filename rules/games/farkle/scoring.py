"""What the dice of one throw score."""

from collections import Counter
from functools import cache

from rules.dice import UNKNOWN, Faces, handfuls, outcomes

DICE = 6
SINGLES = {1: 100, 5: 50}
ALL_SIX = {(1,) * 6: 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}  # by how many are alike


@cache
def points(faces: Faces, three_ones: int) -> int:
    """The most that they score together, or 0 unless every one of them counts."""
    counts = Counter(faces)
    if UNKNOWN in counts:
        return 0
    sets = [_alike(face, count, three_ones) for face, count in counts.items()]
    return max(ALL_SIX.get(tuple(sorted(counts.values())), 0), sum(sets) if all(sets) else 0)


@cache
def best(faces: Faces, three_ones: int) -> Faces:
    """Those of them that score the most."""
    return max([(), *handfuls(faces)], key=lambda kept: points(kept, three_ones))


def worth(faces: Faces, three_ones: int) -> int:
    return points(best(faces, three_ones), three_ones)


@cache
def may_all_count(faces: Faces) -> bool:
    """For some faces of the dice that nobody saw."""
    if UNKNOWN not in faces:
        return points(faces, three_ones=300) > 0
    rest = sorted(faces)[1:]
    return any(may_all_count(tuple(sorted([*rest, face]))) for face in range(1, 7))


@cache
def risk(dice: int) -> float:
    """The chance that a throw of that many scores nothing, which no house rule changes."""
    return sum(chance for faces, chance in outcomes(dice) if not worth(faces, three_ones=300))


def _alike(face: int, count: int, three_ones: int) -> int:
    triple = three_ones if face == 1 else 100 * face
    whole = {3: triple, 4: 1000, 5: 2000, 6: 3000}
    single = SINGLES.get(face, 0)
    with_singles = (worth + single * (count - n) for n, worth in whole.items() if n <= count)
    return max([single * count, *with_singles]) if single else whole.get(count, 0)
