"""The Rollacka coach's figures, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.dice import Faces, spell
from rules.games.rollacka import coach
from rules.games.rollacka.game import RollackaGame
from rules.interface import Advice, Step
from rules.phrases import _, listed, ngettext


class KeepAdvice(Advice):
    keep: Faces
    expected: float
    choices: list[coach.Choice]  # every one, best first


def advice(game: RollackaGame) -> KeepAdvice:
    best, *others = options = coach.choices(game)
    text = (
        _(
            "Set aside {dice}: the turn should come to {expected:.1f} on average.",
            dice=_named(best.keep),
            expected=best.expected,
        )
        if best.keep
        else _(
            "With the best play, the turn should come to {expected:.1f} on average.",
            expected=best.expected,
        )
    )
    if len(best.keep) == game.dice_in_play:
        text = _("Keep all, and stop on {expected:.0f}.", expected=best.expected)
    return KeepAdvice(
        text=text,
        details=[
            _(
                "{play}: {gap:.2f} more",
                play=_named(c.keep).capitalize(),
                gap=c.expected - best.expected,
            )
            for c in others
        ],
        keep=best.keep,
        expected=round(best.expected, 4),
        choices=options,
    )


def _named(faces: Faces) -> str:
    """As in "one 2 and two 5s", since "keep 5" reads as five dice."""
    counts = sorted(Counter(faces).items())
    return listed(ngettext("one {face}", "{n:words} {face}s", n, face=face) for face, n in counts)


def review(steps: Sequence[Step[RollackaGame]]) -> dict[str, list[str]]:
    reviews = zip(steps[-1].after.players, coach.review(steps), strict=True)
    return {name: list(_lines(review)) for name, review in reviews if review.turns_seen}


def _lines(review: coach.Review) -> Iterator[str]:
    shares = _("Luck {luck:+.1f}, choices {choices:+.1f}.", **vars(review))
    if review.bonuses:
        shares = _("Luck {luck:+.1f}, choices {choices:+.1f}, bonuses -{bonuses}.", **vars(review))
    yield _("The best play averages {par:.1f}.", par=review.par) + " " + shares
    if slip := review.costliest:
        yield (
            _(
                "Costliest move: in round {round}, keeping {kept} of {faces}. Keeping {best} was "
                "{cost:.2f} better.",
                round=slip.round,
                kept=spell(slip.kept),
                faces=spell(sorted(slip.roll)),
                best=spell(slip.best),
                cost=slip.cost,
            )
        )
    else:
        yield _("Every choice was the best one.")
