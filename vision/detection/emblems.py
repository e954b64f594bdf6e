"""Some dice carry an emblem in place of the 1 or the 6, and nothing on that face says which."""

from collections.abc import Sequence
from dataclasses import replace

from vision.detection.reading import Die


def with_emblems_guessed(dice: Sequence[Die]) -> list[Die]:
    """If like dice show a plain 6, the emblem is their 1, and the reverse. It stays unsure."""

    def guessed(die: Die) -> Die:
        one, *middle, six = die.probabilities.tolist()
        if die.sure or one + six < sum(middle) or min(one, six) < 0.1 * max(one, six):
            return die
        plain = [other.face for other in dice if other.sure and other.colour == die.colour]
        if plain.count(1) == plain.count(6):
            return die
        probabilities = die.probabilities.copy()
        probabilities[[0, 5]] = sorted([one, six], reverse=plain.count(6) > plain.count(1))
        return replace(die, probabilities=probabilities)

    return list(map(guessed, dice))
