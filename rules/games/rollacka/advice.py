"""The Rollacka coach's figures, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.dice import Faces, spell
from rules.games.rollacka import coach
from rules.games.rollacka.game import RollackaGame
from rules.interface import Advice, Step

HOW_MANY = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


class KeepAdvice(Advice):
    keep: Faces
    expected: float
    choices: list[coach.Choice]  # every one, best first


def advice(game: RollackaGame) -> KeepAdvice:
    best, *others = options = coach.choices(game)
    outlook = f"the turn should come to {best.expected:.1f} on average"
    text = (
        f"Set aside {_named(best.keep)}: {outlook}."
        if best.keep
        else f"With the best play, {outlook}."
    )
    if len(best.keep) == game.dice_in_play:
        text = f"Keep all, and stop on {best.expected:.0f}."
    return KeepAdvice(
        text=text,
        details=[
            f"{_named(c.keep).capitalize()}: {c.expected - best.expected:.2f} more" for c in others
        ],
        keep=best.keep,
        expected=round(best.expected, 4),
        choices=options,
    )


def _named(faces: Faces) -> str:
    """As in "one 2 and two 5s", since "keep 5" reads as five dice."""
    counts = sorted(Counter(faces).items())
    *others, last = (f"{HOW_MANY[n]} {face}{'s' * (n > 1)}" for face, n in counts)
    return f"{', '.join(others)} and {last}" if others else last


def review(steps: Sequence[Step[RollackaGame]]) -> dict[str, list[str]]:
    reviews = zip(steps[-1].after.players, coach.review(steps), strict=True)
    return {name: list(_lines(review)) for name, review in reviews if review.turns_seen}


def _lines(review: coach.Review) -> Iterator[str]:
    bonuses = f", bonuses -{review.bonuses}" if review.bonuses else ""
    yield (
        f"The best play averages {review.par:.1f}. Luck {review.luck:+.1f}, "
        f"choices {review.choices:+.1f}{bonuses}."
    )
    if slip := review.costliest:
        yield (
            f"Costliest move: in round {slip.round}, keeping {spell(slip.kept)} of "
            f"{spell(sorted(slip.roll))}. Keeping {spell(slip.best)} was {slip.cost:.2f} better."
        )
    else:
        yield "Every choice was the best one."
