"""Some dice carry an emblem in place of the 1 or the 6, and nothing on that face says which."""

from collections.abc import Sequence
from dataclasses import replace

from vision.detection.reading import Die, Reading


def with_emblems_guessed(dice: Sequence[Die]) -> list[Die]:
    """If like dice show a plain 6, the emblem is their 1, and the reverse. It stays unsure."""

    def guessed(die: Die) -> Die:
        if not _shows_emblem(die):
            return die
        plain = [other.face for other in dice if other.sure and other.colour == die.colour]
        if plain.count(1) == plain.count(6):
            return die
        probabilities = die.probabilities.copy()
        probabilities[[0, 5]] = sorted(
            probabilities[[0, 5]], reverse=plain.count(6) > plain.count(1)
        )
        return replace(die, probabilities=probabilities)

    return list(map(guessed, dice))


def without_digits(reading: Reading) -> Reading:
    """Where no die shows pips, they are dice of another kind, and get no face."""
    if all(map(_shows_emblem, reading.dice)):
        return Reading((), reading.dice + reading.doubtful)
    return reading


def _shows_emblem(die: Die) -> bool:
    """The reader wavers between 1 and 6 over any picture or digit."""
    one, *middle, six = die.probabilities.tolist()
    return not die.sure and one + six >= sum(middle) and min(one, six) >= 0.1 * max(one, six)
