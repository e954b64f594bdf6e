"""The referees' figures: python -m tests.simulation [scenes|films|cards] [COUNT [FIRST_SEED]]"""

import sys

from rich.progress import track

from tests.simulation import films
from tests.simulation.roll_for_it import RollForIt
from tests.simulation.rollacka import Rollacka
from tests.simulation.table import TROUBLED


def seeds(count, first, name):
    return track(range(first, first + count), name, transient=True)


def scenes(games=1000, first=0):
    for table in (Rollacka, RollForIt):
        for play, conditions in [("clean", {}), ("troubled", TROUBLED)]:
            name = f"{table.__name__}, {play}"
            outcomes = [table(seed, **conditions).play() for seed in seeds(games, first, name)]
            wrong = [seed for seed, outcome in enumerate(outcomes, first) if not outcome.right]
            questions = [outcome.questions for outcome in outcomes]
            print(
                f"{name}: {games - len(wrong)} of {games} right,",
                f"{sum(outcome.stuck for outcome in outcomes)} stuck,",
                f"{sum(questions)} questions (at most {max(questions)} a game)",
                f"for {sum(outcome.troubles.total() for outcome in outcomes)} troubles.",
                f"Wrong seeds: {wrong}",
                flush=True,
            )


def filmed(games=10, first=0):
    for game in ("rollacka", "roll-for-it"):
        played = (films.play(game, seed) for seed in seeds(games, first, game))
        right, questions = zip(*played, strict=True)
        print(f"{game}: {sum(right)} of {games} right; questions in each: {questions}", flush=True)


def cards(count=1000, first=0):
    right, sure = zip(*map(films.read_card, seeds(count, first, "cards")), strict=True)
    silent = sum(accepted and not correct for correct, accepted in zip(right, sure, strict=True))
    print(f"{sum(right)} of {count} cards right, {sum(sure)} accepted, {silent} of those wrong")


kind, *counts = sys.argv[1:] or ["scenes"]
{"scenes": scenes, "films": filmed, "cards": cards}[kind](*map(int, counts))
