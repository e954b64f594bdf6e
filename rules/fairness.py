"""Whether some faces come up more often than chance allows: Pearson's chi-squared test."""

from collections.abc import Iterable, Sequence
from math import erfc, exp, pi, sqrt

from rules.dice import FACES
from rules.interface import Move, Throw
from rules.interface.board import View
from rules.phrases import Words, _

FEWEST_DICE = 120  # with fewer, even a face that comes up 28% of the time could go unnoticed
LEVEL = 0.05
NONCENTRALITY = 12.83  # at which the test, with five degrees of freedom, notices 4 times in 5


class Fairness(View):
    counts: list[int]  # of faces 1 to 6
    p_value: float | None = None  # none while there are too few to tell
    verdict: Words


def thrown_faces(moves: Iterable[Move]) -> list[int]:
    """Dice that are kept, placed or pictured on cards were thrown before, or never."""
    return [face for move in moves if isinstance(move, Throw) for face in move.faces if face]


def face_counts(faces: Sequence[int]) -> list[int]:
    return [faces.count(face) for face in FACES]


def fairness(counts: list[int]) -> Fairness:
    dice = sum(counts)
    if dice < FEWEST_DICE:
        verdict = _(
            "Too few to tell: {dice} dice thrown, of {fewest} needed.",
            dice=dice,
            fewest=FEWEST_DICE,
        )
        return Fairness(counts=counts, verdict=verdict)
    chance = _tail(sum((count - dice / 6) ** 2 for count in counts) / (dice / 6))
    if chance < LEVEL:
        verdict = _("Suspicious: fair dice would be this uneven less than once in a million.")
        if chance > 1e-6:
            verdict = _(
                "Suspicious: fair dice would be this uneven 1 time in {times:,.0f}.",
                times=1 / chance,
            )
    else:
        noticed = 1 / 6 + sqrt(NONCENTRALITY / 7.2 / dice)
        verdict = _(
            "No sign of bias in {dice:,} dice. A fair face comes up 17% of the time; one that "
            "came up {noticed:.0%} of the time would probably have shown.",
            dice=dice,
            noticed=noticed,
        )
    return Fairness(counts=counts, p_value=chance, verdict=verdict)


def _tail(statistic: float) -> float:
    """Of the chi-squared distribution with five degrees of freedom, which has a closed form."""
    half = statistic / 2
    return erfc(sqrt(half)) + 2 * sqrt(half / pi) * exp(-half) * (1 + statistic / 3)
