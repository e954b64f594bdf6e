"""A quick sample of what `python -m tests.simulation` measures in full."""

import pytest

from tests.simulation import roll_for_it, rollacka
from tests.simulation.roll_for_it import RollForIt
from tests.simulation.rollacka import Rollacka
from tests.simulation.table import TROUBLED

SAMPLES = [(Rollacka, 100), (RollForIt, 30)]
MISHAPS = [(Rollacka, mishap) for mishap in rollacka.MISHAPS]
MISHAPS += [(RollForIt, mishap) for mishap in roll_for_it.MISHAPS]


@pytest.mark.parametrize(("table", "games"), SAMPLES)
def test_clean_games_end_right_with_at_most_one_question_a_game(table, games):
    outcomes = [table(seed).play() for seed in range(games)]
    assert all(outcome.right for outcome in outcomes)
    assert sum(outcome.questions for outcome in outcomes) <= games


@pytest.mark.parametrize(("table", "games"), SAMPLES)
def test_troubled_games_end_right_once_questions_are_answered(table, games):
    outcomes = [table(seed, **TROUBLED).play() for seed in range(games)]
    assert sum(outcome.right for outcome in outcomes) >= 0.99 * games
    assert not any(outcome.stuck for outcome in outcomes)
    troubles = sum(outcome.troubles.total() for outcome in outcomes)
    assert sum(outcome.questions for outcome in outcomes) <= 1.5 * troubles


@pytest.mark.parametrize(("table", "mishap"), MISHAPS)
def test_each_mishap_by_itself_leaves_the_scores_right(table, mishap):
    met = 0
    for seed in range(100):
        outcome = table(seed, mishaps=[mishap], mishap_rate=0.05).play()
        assert outcome.right, seed
        if (met := met + outcome.troubles[mishap]) >= 5:
            break
    assert met >= 5
