"""Saying whose turn it is, adjusting points, and giving a past turn to another player."""

import pytest

from rules.errors import RuleError
from rules.log.entries import Change, Entry, drafted, moves_in_force
from rules.log.handover import handover
from rules.log.mending import play_through
from rules.log.replay import replay
from rules.records.record import read_record

ROLLACKA = "game rollacka; players Ann, Bo, Cy; rule rounds 2; numbers 2 5"
YAHTZEE = "game yahtzee; players Ann, Bo, Cy"
FARKLE = "game farkle; players Ann, Bo, Cy; rule winning-score 2000"
CARDS = "game roll-for-it; players Ann, Bo, Cy; card A 1 1; card B 2 2; card C 3 3"
PAD = "game score-pad; players Ann, Bo, Cy"


def read(*lines):
    return read_record("; ".join(lines).replace("; ", "\n"))


def bank(face):
    return f"roll {face} {face} {face} 2 3 3; stop {face} {face} {face}"


def order_of_play(game):
    while not game.finished:
        yield f"{game.player} {game.round}"
        game = game.push(game.due()[0].move.showing((1,) * game.dice_in_play))
        game = game.push(game.ending_move())


@pytest.mark.parametrize(
    ("lines", "order"),
    [
        ("turn 1 1 1 1 1 1 1 1; up Cy", "Cy 1, Ann 2, Bo 1, Bo 2, Cy 2"),
        ("roll 1 1 1 1 1 1 1 1; keep 1; up Bo", "Bo 1, Cy 1, Ann 1, Ann 2, Bo 2, Cy 2"),
        ("turn 1 1 1 1 1 1 1 1; up Ann", "Ann 2, Bo 1, Bo 2, Cy 1, Cy 2"),
        ("up Cy; up Ann", "Ann 1, Bo 1, Cy 1, Ann 2, Bo 2, Cy 2"),
    ],
)
def test_those_passed_over_catch_up_when_their_turn_next_comes(lines, order):
    assert ", ".join(order_of_play(read(ROLLACKA, lines).game)) == order


@pytest.mark.parametrize(
    ("start", "throw"),
    [
        (ROLLACKA, "roll 1 1 1 1 1 1 1 1"),
        (YAHTZEE, "roll 1 1 1 1 1"),
        (FARKLE, "roll 1 1 1 2 3 4; keep 1 1 1"),
        (CARDS, "roll 1 2 3 4 5 6"),
        (PAD, "roll 4"),
    ],
)
def test_every_game_can_be_overruled(start, throw):
    game = read(start, throw, "up Cy", "adjust 7 Bo", "adjust -2 Bo").game
    assert (game.player, game.mid_turn) == ("Cy", False)
    assert game.totals == {"Ann": 0, "Bo": 5, "Cy": 0}
    assert read(start, throw, "up Ann").game == read(start, throw).game


def test_a_round_that_someone_was_passed_over_in_does_not_count_in_an_early_finish():
    turns = "turn 1 1 1 1 1 1 1 1; up Cy; turn 3 3 3 3 3 3 3 3"
    assert read(ROLLACKA, turns, "finish").game.verdict == "Nobody wins"


def test_an_adjustment_ends_a_game_as_other_points_would_and_may_follow_its_end():
    assert read(CARDS, "adjust 40 Bo").game.winners == ["Bo"]
    farkle = (FARKLE, "adjust 2000 Ann", "roll 2 2 3 3 4 6", bank(5), bank(6))
    assert read(*farkle).game.winners == ["Ann"]
    assert read(*farkle, "adjust 1500 Cy").game.winners == ["Cy"]
    assert not read(*farkle, "adjust -1 Ann").game.finished
    assert read(FARKLE, "roll 6 6 6 2 3 4; adjust 2000 Ann; stop 6 6 6").game.totals["Ann"] == 2600
    assert read(PAD, "adjust 3 Cy", "seat 1 Cy").game.totals == {"Cy": 3, "Ann": 0, "Bo": 0}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ((PAD, "leave Bo", "up Bo"), "line 4: Bo has left"),
        ((PAD, "up Di"), "line 3: .*Di"),
        ((PAD, "adjust 1000000 Bo"), "line 3: at most 999999"),
        ((FARKLE, "adjust 2000 Bo", "up Bo"), "Bo has had their last turn"),
        ((ROLLACKA, "turn 1 1 1 1 1 1 1 1; up Ann; turn 1 1 1 1 1 1 1; up Ann"), "every turn"),
    ],
)
def test_a_refusal_names_its_cause(lines, message):
    with pytest.raises(RuleError, match=message):
        read(*lines)


BOXES = "; ".join(
    f"turn {n} {n} {n} {n} 6; score {box} {name}"
    for n, box, name in [(1, "ones", "Ann"), (2, "twos", "Bo"), (3, "threes", "Cy")]
)
BANKS = f"{bank(5)}; {bank(6)}; roll 1 1 1 1 2 3; stop 1 1 1 1"


def given_to_cy(record, onwards, swap=False):
    played = read(*record)
    start = played.setup.start()
    log = [Entry(n, n, "person", Change("move", move)) for n, move in enumerate(played.moves, 1)]
    changes = handover(replay(start, moves_in_force(log)).steps, 1, "Cy", onwards, swap)
    return replay(start, moves_in_force(drafted(log, changes)))


@pytest.mark.parametrize(
    ("record", "onwards", "totals", "up"),
    [
        ((FARKLE, BANKS), True, [1500, 0, 600], "Bo"),
        ((FARKLE, BANKS), False, [500, 0, 1600], "Ann"),
        ((YAHTZEE, BOXES), True, [16, 0, 8], "Bo"),
        ((YAHTZEE, BOXES), False, [4, 0, 20], "Ann"),
        ((YAHTZEE, f"{BOXES}; turn 1 1 1 1 6; score sixes"), False, [10, 0, 20], "Bo"),
        ((PAD, "add 1 Ann; add 2 Bo; add 50 Bo; add 4 Cy"), True, [5, 50, 2], "Bo"),
        ((PAD, "add 1 Ann; add 2 Bo; up Ann; add 4 Ann"), True, [5, 0, 2], "Bo"),
    ],
)
def test_bos_first_turn_is_given_to_cy(record, onwards, totals, up):
    mended = given_to_cy(record, onwards)
    assert (mended.fault, [*mended.game.totals.values()], mended.game.player) == ("", totals, up)


@pytest.mark.parametrize(
    ("record", "totals", "up"),
    [
        ((FARKLE, BANKS), [500, 1000, 600], "Ann"),
        ((YAHTZEE, BOXES), [4, 12, 8], "Ann"),
        ((ROLLACKA, *(f"turn 2 5{f' {face}' * 6}" for face in (1, 3, 4))), [6, 24, 18], "Ann"),
        ((PAD, "add 1 Ann; add 2 Bo"), [1, 0, 2], "Bo"),
    ],
)
def test_cy_played_before_bo(record, totals, up):
    mended = given_to_cy(record, onwards=False, swap=True)
    assert (mended.fault, [*mended.game.totals.values()], mended.game.player) == ("", totals, up)


def test_the_turns_after_one_that_needs_a_mend_stay_their_players():
    played = read(
        YAHTZEE, *["turn 3 3 3 5 5; score chance"] * 2, "turn 2 2 2 5 5; score full-house"
    )
    start = played.setup.start()
    log = [Entry(n, n, "person", Change("move", move)) for n, move in enumerate(played.moves, 1)]
    changes = handover(replay(start, moves_in_force(log)).steps, 1, "Ann", onwards=False)
    mended = play_through(start, moves_in_force(drafted(log, changes)), moves_in_force(log))
    assert mended[-1].after.scores[1:] == [0, 25]
