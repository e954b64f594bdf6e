"""The shipped definitions and their house rules: worked examples, a pencil, and the referee."""

# ruff: noqa: E501 (an example a line)

from collections import Counter
from itertools import combinations_with_replacement

import pytest

from rules.dice import without
from rules.errors import RuleError
from rules.games import GAMES
from rules.games.keeping.setup import SHIPPED
from rules.interface import ASIDE, Keep, Roll, Step, Tabletop
from rules.records.record import read_record, write_record
from server.table.demo.any_game import script
from tests.rules.scenes import Table
from tests.rules.yahtzee_pencil import UPPER

FIFTY = "turn 4 4 4 4 4; score yahtzee; turn 1 2 3 4 6; score chance; turn 3 3 3 3 3"
FARKLE = "roll 2 2 3 3 4 6"
OPEN = "rule opening 0"


def played(game, lines):
    """Everything that is said and shown of it is made too."""
    record = read_record(f"game {game}; players Ann, Bo; {lines}".replace("; ", "\n"))
    assert read_record(write_record(record.setup, record.moves)) == record
    setup, now = record.setup, record.setup.start()
    steps = [Step(at, move, now, now := now.push(move)) for at, move in enumerate(record.moves)]
    for step in steps:
        assert setup.board(step.after, Tabletop({})).instruction
        assert all([*setup.calls(step), step.after.standing])
    assert all(reason.rule for _, reason in setup.reasons(steps))
    on_paper = [sum(row.points for row in rows) for rows in setup.sheet(now, steps).rows.values()]
    assert (on_paper, bool(setup.guide)) == (list(now.scores), True)
    return now


def nordic(dice):
    counts = Counter(dice)
    two, three, four, five, six = (
        [f for f in range(6, 0, -1) if counts[f] >= n] for n in range(2, 7)
    )

    def both(big, size, small, other):
        return max((size * a + other * b for a in big for b in small if a != b), default=0)

    return {
        "one-pair": 2 * sum(two[:1]),
        "two-pairs": 2 * sum(two[:2]) * (len(two) > 1),
        "three-pairs": sum(dice) * (len(two) == 3),
        "three-of-a-kind": 3 * sum(three[:1]),
        "four-of-a-kind": 4 * sum(four),
        "five-of-a-kind": 5 * sum(five),
        "small-straight": 15 * all(counts[f] for f in range(1, 6)),
        "large-straight": 20 * all(counts[f] for f in range(2, 7)),
        "full-straight": 21 * (len(counts) == 6),
        "full-house": both(three, 3, two, 2),
        "villa": both(three, 3, three, 3),
        "tower": both(four, 4, two, 2),
        "chance": sum(dice),
        "yatzy": 50 * len(five),
        "maxi-yatzy": 100 * len(six),
    }


def generala(dice):
    alike = sorted(Counter(dice).values())
    return {
        "straight": 20 * (dice in [(1, 2, 3, 4, 5), (2, 3, 4, 5, 6), (1, 3, 4, 5, 6)]),
        "full-house": 30 * (alike == [2, 3]),
        "four-of-a-kind": 40 * (alike[-1] >= 4),
        "generala": 50 * (alike == [5]),
    }


def ship(dice):
    return {"cargo": (sum(dice) - 15) * ({4, 5, 6} <= set(dice))}


@pytest.mark.parametrize(
    ("game", "count", "boxes", "pencil"),
    [
        ("yatzy", 5, 15, nordic),
        ("maxi-yatzy", 6, 20, nordic),
        ("generala", 5, 10, generala),
        ("ship-captain-and-crew", 5, 1, ship),
    ],
)
def test_every_hand_in_every_box(game, count, boxes, pencil):
    (card,) = GAMES[game].chosen(["Ann"], {}).start().cards
    assert len(card.empty) == boxes
    for dice in combinations_with_replacement(range(1, 7), count):
        due = pencil(dice) | {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)}
        assert all(card.entry(box, dice).points == due[box] for box in card.empty), dice


def upper(count, dice):
    """Ann has that many of each face, and Bo has none."""
    hands = (([f] * count + [f % 6 + 1] * (dice - count), [f % 6 + 1] * dice) for f in range(1, 7))
    return "; ".join(
        f"turn {' '.join(map(str, hand))}; score {box}"
        for box, both in zip(UPPER, hands, strict=True)
        for hand in both
    )


@pytest.mark.parametrize(
    ("game", "lines", "totals"),
    [
        ("yahtzee", f"rule yahtzee-bonus 50; {FIFTY}; score threes", [115, 16]),
        ("yahtzee", f"rule jokers free; {FIFTY}; score large-straight", [150, 16]),
        ("yahtzee", f"rule jokers free; turn 1 1 1 1 3; score 3; turn 2 2 2 2 2; score 1; {FIFTY}; score lg straight", [193, 16]),
        ("yahtzee", f"rule jokers off; turn 1 1 1 1 3; score 3; turn 2 2 2 2 2; score 1; {FIFTY}; score lg straight", [153, 16]),
        ("kniffel", f"{FIFTY}; score sixes", [130, 16]),
        ("kniffel", f"{FIFTY}; score chance", [130, 16]),
        ("kniffel", f"rule jokers anywhere; {FIFTY}; score full-house", [125, 16]),
        ("kniffel", f"rule jokers anywhere; {FIFTY}; score sixes", [100, 16]),
        ("kniffel", upper(3, 5), [98, 0]),
        ("yatzy", upper(3, 5), [113, 0]),
        ("yatzy", "turn 2 2 2 2 2; score yatzy; up Ann; turn 2 2 2 2 2; score full house", [50, 0]),
        ("maxi-yatzy", upper(3, 6), [63, 0]),
        ("maxi-yatzy", upper(4, 6), [184, 0]),
        ("maxi-yatzy", f"rule upper-bonus 50; rule upper-target 63; {upper(3, 6)}", [113, 0]),
        ("generala", "roll 3 4 5 6 1; score straight; roll 2 2 2 2 1; keep 2 2 2 2; roll 3; score 4 of a kind", [25, 40]),
        ("generala", "roll 3 3 3 1 1; stand 3 3 3 1 1; turn 3 3 3 1 1; score full-house; score full-house", [35, 30]),
        ("generala", "roll 3 3 3 1 2; score full-house; turn 1 1 1 1 1; score generala", [0, 50]),
        ("ship-captain-and-crew", "roll 6 4 4 2 1; keep 6; roll 5 4 1 1; keep 6 5 4; roll 6 3; stand 6 5 4 6 3; turn 6 6 5 5 3; score cargo", [9, 0]),
        ("ship-captain-and-crew", "rule split-cargo; roll 6 6 5 4 1; keep 6 6 5 4; roll 2; score cargo", [8, 0]),
        ("ship-captain-and-crew", "rule rounds 2" + "; turn 6 5 4 1 2; score cargo" * 3, [6, 3]),
        ("pig", "roll 6; roll 2; bank; roll 5; roll 1; roll 3; bank; adjust -2 Bo", [11, -2]),
        ("farkle", f"{OPEN}; rule straight 0; roll 1 2 3 4 5 6; keep 1 5; bank", [150, 0]),
        ("farkle", "rule three-pairs 750; roll 2 2 3 3 4 4; stop 2 2 3 3 4 4; roll 2 2 2 2 4 4; stop 2 2 2 2 4 4", [750, 1000]),
        ("farkle", f"{OPEN}; rule three-pairs 0; roll 2 2 3 3 4 4; roll 5 2 2 3 3 4; stop 5", [0, 50]),
        ("farkle", "rule two-triples 0; roll 2 2 2 4 4 4; keep 2 2 2 4 4 4; bank", [600, 0]),
        ("farkle", "rule of-a-kind doubles; roll 3 3 3 3 2 4; stop 3 3 3 3; roll 6 6 6 6 6 6; stop 6 6 6 6 6 6", [600, 4800]),
        ("farkle", "rule of-a-kind doubles; rule three-ones 1000; roll 1 1 1 1 1 2; stop 1 1 1 1 1", [4000, 0]),
        ("farkle", "rule three-farkles 1000" + f"; {FARKLE}" * 5, [-1000, 0]),
        ("farkle", "rule three-farkles 500" + f"; {FARKLE}" * 11, [-1000, -500]),
        ("farkle", f"{OPEN}; rule three-farkles 500; {FARKLE}; {FARKLE}; roll 1 2 2 3 3 4; stop 1" + f"; {FARKLE}" * 4, [100, -500]),
        ("farkle", "rule target 550; rule exact; roll 6 6 6 2 3 4; stop 6 6 6; roll 5 5 5 2 3 4; stop 5 5 5", [0, 500]),
        ("farkle", "rule piggyback; roll 6 6 6 2 3 4; keep 6 6 6; bank; roll 1 2 3; keep 1; roll 5 2; stop 5", [600, 750]),
        ("farkle", "rule piggyback; roll 6 6 6 2 3 4; stop 6 6 6; roll 5 5 5 2 3 4; stop 5 5 5", [600, 500]),
    ],
)  # fmt: skip
def test_a_worked_example(game, lines, totals):
    assert list(played(game, lines).totals.values()) == totals


@pytest.mark.parametrize(
    ("game", "lines", "winners"),
    [
        ("generala", "roll 2 2 2 2 2", ["Ann"]),
        ("generala", "turn 6 6 6 6 6; score generala; up Ann; turn 6 6 6 6 1; score 6; roll 1 1 1 1 1; score generala", ["Bo"]),
        ("generala", "rule play-on; roll 2 2 2 2 2; score generala", []),
        ("pig", "roll 5; " * 20 + "bank", ["Ann"]),
        ("pig", "roll 5; " * 20 + "roll 1", []),
        ("pig", "roll 2; adjust 100 Bo", ["Bo"]),
    ],
)  # fmt: skip
def test_a_game_that_ends_at_once(game, lines, winners):
    assert played(game, lines).winners == winners


SAVED = (
    "roll 1 2 3 4 5 6; keep; roll 1 2 3 4 5 6; score chance; up Ann; "
    + "roll 1 1 2 2 3 3; keep; " * 3
)


@pytest.mark.parametrize(
    ("game", "lines", "refused", "cause"),
    [
        ("maxi-yatzy", f"{SAVED}roll 1 1 2 2 3 3", "keep 1", "has had four throws"),
        ("ship-captain-and-crew", "roll 5 4 1 1 1", "keep 5", "in that order, so keep none"),
        ("ship-captain-and-crew", "roll 6 5 4 6 1", "keep 6 6 5 4", "so keep 6 5 4"),
        ("ship-captain-and-crew", "roll 6 1 1 1 1; keep 6; roll 1 1 1 1", "keep", "6 must stay"),
        ("farkle", "rule hot-dice must; roll 1 2 3 4 5 6; keep 1 2 3 4 5 6", "bank", "hot dice"),
        ("farkle", "rule hot-dice must; roll 1 2 3 4 5 6", "stop 1 2 3 4 5 6", "hot dice"),
        ("farkle", "roll 6 6 6 2 3 4; stop 6 6 6", "roll 1 2 3", "must throw 6 dice"),
        ("pig", "roll 2", "keep 2", "line 4: expected roll, bank"),
        ("yahtzee", "rule jokers off", "rule jokers some", "line 4: .* one of: forced, free, off"),
    ],
)
def test_a_broken_rule_is_named(game, lines, refused, cause):
    played(game, lines)
    with pytest.raises(RuleError, match=cause):
        played(game, f"{lines}; {refused}")


@pytest.mark.parametrize("game", [game for game in SHIPPED if game not in ("yahtzee", "farkle")])
def test_the_referee_follows_a_clean_game(game):
    """With the taps that no camera can save: each box, and Pig's banks."""
    setup = GAMES[game].chosen(["Ann", "Bo"][: 1 + (game in ("pig", "ship-captain-and-crew"))], {})
    table = Table(setup)
    for step in script(setup, seed=0):
        if isinstance(step.move, Roll):
            table.throw(step.move.faces)
        elif isinstance(step.move, Keep):
            table.pick_up(without(step.before.dice, step.move.faces)).show()
        elif step.move.kind != "stand" or game == "ship-captain-and-crew":
            table.tell("play", step.move)
        if step.after.due() and not step.after.lying()[ASIDE]:
            table.clear()
        assert not table.asked
    assert (table.game.totals, table.game.finished, table.doubts) == (step.after.totals, True, [])


def test_the_referee_follows_a_piggyback_and_asks_whose_a_throw_is():
    table = Table(GAMES["farkle"].chosen(["Ann", "Bo"], {"piggyback": True}))
    table.throw("666234").tell("play", table.game.ending_move())
    table.leave("666").throw("123").leave("6661").throw("52").clear().throw("223346")
    referee, doubt = table.referee, table.referee.doubts[0]
    totals = {c.label: referee.answer(doubt.id, c).game.totals for c in doubt.choices}
    assert doubt.text == "Who threw 2 5?"
    assert totals == {"Bo": {"Ann": 600, "Bo": 750}, "Ann": {"Ann": 1350, "Bo": 700}}


def pig(*turns):
    table = Table(GAMES["pig"].chosen(["Ann", "Bo"], {}))
    for bearing, faces in turns:
        for face in faces:
            table.by(bearing).throw(face).clear()
    return table


@pytest.mark.parametrize("bos", ["346", "1"])
def test_the_next_arms_show_a_bank_that_nobody_tapped(bos):
    table = pig((0, "41"), (3, "51"), (0, "465"), (3, bos), (0, "2231"))
    assert table.game.totals == {"Ann": 15, "Bo": 13 if bos == "346" else 0}


def test_one_throw_from_across_the_table_may_follow_a_bank():
    table = pig((0, "41"), (3, "51"), (0, "465"), (3, "3"))
    assert table.doubts == ["Who threw 3?"]
    assert table.answer("Bo").game.totals == {"Ann": 15, "Bo": 0}


def test_long_turns_are_no_sign_of_a_bank():
    table = pig((0, "46523461"), (3, "46523461"), (0, "46523461"))
    assert (table.game.totals, table.doubts) == ({"Ann": 0, "Bo": 0}, [])
