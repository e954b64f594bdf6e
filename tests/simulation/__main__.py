"""The referees' figures: python -m tests.simulation [scenes|films|cards] [COUNT [FIRST_SEED]]"""

import sys
from functools import partial

from rich import progress

from tests.simulation import films
from tests.simulation.roll_for_it import RollForIt
from tests.simulation.rollacka import Rollacka
from tests.simulation.table import TROUBLED

track = partial(progress.track, transient=True)


def scenes(seeds):
    for table in (Rollacka, RollForIt):
        for play, conditions in [("clean", {}), ("troubled", TROUBLED)]:
            name = f"{table.__name__}, {play}"
            outcomes = [table(seed, **conditions).play() for seed in track(seeds, name)]
            wrong = [
                seed for seed, outcome in zip(seeds, outcomes, strict=True) if not outcome.right
            ]
            questions = [outcome.questions for outcome in outcomes]
            print(
                f"{name}: {len(seeds) - len(wrong)} of {len(seeds)} right,",
                f"{sum(outcome.stuck for outcome in outcomes)} stuck,",
                f"{sum(questions)} questions (at most {max(questions)} a game)",
                f"for {sum(outcome.troubles.total() for outcome in outcomes)} troubles.",
                f"Wrong seeds: {wrong}",
                flush=True,
            )


def filmed(seeds):
    for game in ("rollacka", "roll-for-it"):
        played = (films.play(game, seed) for seed in track(seeds, game))
        right, questions = zip(*played, strict=True)
        print(
            f"{game}: {sum(right)} of {len(seeds)} right; questions in each: {questions}",
            flush=True,
        )


def cards(seeds):
    right, sure = zip(*map(films.read_card, track(seeds, "cards")), strict=True)
    silent = sum(accepted and not correct for correct, accepted in zip(right, sure, strict=True))
    print(
        f"{sum(right)} of {len(seeds)} cards right, {sum(sure)} accepted, {silent} of those wrong"
    )


def main(kind="scenes", count=None, first=0):
    measure, usual = {"scenes": (scenes, 1000), "films": (filmed, 10), "cards": (cards, 1000)}[kind]
    measure(range(int(first), int(first) + int(count or usual)))


main(*sys.argv[1:])
