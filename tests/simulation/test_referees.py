"""A sample of what `python -m tests.simulation` measures in full."""

import pytest

from tests.simulation import roll_for_it
from tests.simulation.farkle import Farkle
from tests.simulation.players import Players
from tests.simulation.roll_for_it import RollForIt
from tests.simulation.rollacka import Rollacka
from tests.simulation.table import TROUBLED
from tests.simulation.yahtzee import Yahtzee

pytestmark = pytest.mark.slow

GAMES = [Rollacka, RollForIt, Yahtzee, Farkle]
QUESTIONS = {Rollacka: 1, RollForIt: 1, Yahtzee: 3, Farkle: 14}  # most of Farkle's are on hot dice
SEEDS = range(3)  # each way of setting aside, and both kinds of deck
MISHAPS = [(Rollacka, mishap) for mishap in Rollacka.every_mishap]
MISHAPS += [(RollForIt, mishap) for mishap in roll_for_it.MISHAPS]


def sample(game, answering=True, **conditions):
    tables = (game(seed, seats=2 + seed % 2, **conditions).recorded() for seed in SEEDS)
    return [Players(table, answering).play() for table in tables]


@pytest.mark.parametrize("game", GAMES)
def test_clean_games_end_right_with_few_questions(game):
    outcomes = sample(game)
    assert all(outcome.right for outcome in outcomes)
    assert sum(outcome.questions for outcome in outcomes) <= QUESTIONS[game] * len(outcomes)


@pytest.mark.parametrize("game", GAMES)
def test_troubled_games_end_right_once_questions_are_answered(game):
    outcomes = sample(game, **TROUBLED)
    assert all(outcome.right and not outcome.stuck for outcome in outcomes)
    troubles = sum(outcome.troubles for outcome in outcomes)
    assert sum(outcome.questions for outcome in outcomes) <= 1.5 * troubles


@pytest.mark.parametrize("game", GAMES)
def test_with_nobody_answering_a_wrong_score_is_marked_unless_its_fault_left_no_trace(game):
    outcomes = sample(game, answering=False, **TROUBLED)
    assert not any(outcome.stuck for outcome in outcomes)
    assert all(outcome.right or outcome.marks_left or outcome.traceless for outcome in outcomes)
    assert any(outcome.right for outcome in outcomes) or game is Farkle  # some banks need an answer


@pytest.mark.parametrize(("game", "mishap"), MISHAPS)
def test_each_mishap_by_itself_leaves_the_scores_right(game, mishap):
    # Recording is cheap and refereeing is not, so only a game with the mishap in it is refereed.
    first = MISHAPS.index((game, mishap))
    for seed in range(first, first + 100):
        table = game(seed, seats=2, mishaps=[mishap], mishap_rate=0.05).recorded()
        if table.troubles[mishap] >= 2:
            assert Players(table).play().right, seed
            return
    pytest.fail("the mishap does not happen")
