"""Rollacka in plain words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rules.dice import Faces, spell
from rules.replay import Step
from rules.rollacka.game import Game
from rules.rollacka.moves import Bonus, Keep, Move, Numbers, Roll
from rules.rollacka.scorecard import Box, Turn
from rules.story import Reason, Row, Sheet, spell_sum


def describe(before: Game, move: Move) -> str:
    match move:
        case Numbers(faces):
            return f"The numbers are {spell(faces)}"
        case Roll(faces):
            return f"{before.player} throws {spell(sorted(faces))}"
        case Keep(faces):
            return f"{before.player} keeps {spell(sorted(faces))}"
        case Bonus(player, round_, face):
            return f"{player} spends a bonus on a {face} in round {round_}"


def reasons(steps: Sequence[Step[Game]]) -> Iterator[tuple[str, Reason]]:
    """Named `SEAT-ROUND-BOX`, with the first seat and box at 0."""
    if not steps:
        return
    game, throw = steps[-1].after, 0
    throws = defaultdict[tuple[int, int], list[int]](list)  # each box's, by seat and round
    for step in steps:
        if isinstance(step.move, Roll):
            throw = step.id
        elif isinstance(step.move, Keep):
            throws[step.before.seat, step.before.round] += [throw] * len(step.move.faces)
    throws[game.seat, game.round] += [throw] * len(game.roll)
    for seat, (name, card) in enumerate(zip(game.players, game.cards, strict=True)):
        lying = [game.provisional] if seat == game.seat and game.provisional else []
        for round_, turn in enumerate([*card.turns, *lying], start=1):
            total = f"Round {round_}: {spell_sum([box.points for box in turn.boxes])}"
            total += ", if these dice are kept." if round_ > len(card.turns) else "."
            for at, (box, throw) in enumerate(zip(turn.boxes, throws[seat, round_], strict=False)):
                title = f"{name}, round {round_}: this {box.face} counts {box.points}"
                rule = _rule(box, turn, game.numbers)
                yield f"{seat}-{round_}-{at}", Reason(title, throw, rule, total)


def _rule(box: Box, turn: Turn, numbers: Faces) -> str:
    both, faces = " and ".join(map(str, numbers)), {box.face for box in turn.boxes}
    if box.cleared:
        return "A bonus, earned by a ROLLACKA!, has made this box 0."
    if box.face not in numbers:
        return f"It is not one of the numbers, {both}, so it counts its face."
    if not box.free:
        missing = min(set(numbers) - faces)
        return f"It counts 0 only with both numbers set aside, and there is no {missing}."
    rule = f"Both numbers, {both}, were set aside, so every die that shows one counts 0."
    if not faces >= set(numbers):
        rule = f"Every die shows {box.face}, and by the house rule one number is enough."
    return rule + (" That is a ROLLACKA!, and earns a bonus." if turn.is_rollacka else "")


def sheet(game: Game, moves: Iterable[Move]) -> Sheet:
    def row(round_: int, turn: Turn) -> Row:
        notes = [f"bonus on a {box.face}" for box in turn.boxes if box.cleared]
        note = "ROLLACKA!" if turn.is_rollacka else ", ".join(notes)
        return Row(str(round_), tuple(box.points for box in turn.boxes), turn.total, note)

    rows = ([row(*played) for played in enumerate(card.turns, start=1)] for card in game.cards)
    note = f"Numbers: {' and '.join(map(str, game.numbers))}" if game.numbers else ""
    return Sheet("Round", note, dict(zip(game.players, rows, strict=True)))


def blank_moves(game: Game) -> dict[str, Move]:
    if not game.numbers:
        return {"The numbers": Numbers(())}
    return {"A throw": Roll(()), "Dice set aside": Keep(()), "A bonus": Bonus(game.player, 1, 6)}
