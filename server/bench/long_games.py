"""Records at the limit of their length, imported, resumed and played on."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.dice import FACES, spell
from rules.games import MOVES
from rules.records.lines import MOST_LINES
from server.history.records import import_record
from server.play.match import Match
from server.play.table import Table
from server.storage.store import Store

TIMED_MOVES = 9  # taken one by one after resuming


@dataclass(frozen=True)
class LongGames:
    """In milliseconds, for whichever game is slowest."""

    resume_longest: float
    move_in_longest: float


def measure() -> LongGames:
    resumes, moves = zip(*map(_timed, records()), strict=True)
    return LongGames(max(resumes), max(moves))


def records() -> Iterator[str]:
    """Of the games that can go on so long."""
    for lines in (_free_roll, _roll_for_it):
        yield "\n".join(islice(lines(random.Random(0)), MOST_LINES))


def _free_roll(rng: random.Random) -> Iterator[str]:
    yield "game free-roll"
    while True:
        yield f"roll {spell(rng.choices(FACES, k=8))}"


def _roll_for_it(rng: random.Random) -> Iterator[str]:
    yield from ["game roll-for-it", "players Ann, Bo", "card A 1 1", "card B 2 2", "card C 3 3"]
    while True:
        yield from [f"roll 1 {spell(rng.choices(FACES, k=5))}", "place A 1", "end"]
        yield from [f"roll {spell(rng.choices(FACES, k=6))}", "end", "takeback"]


def _timed(record: str) -> tuple[float, float]:
    """To resume it, and the slowest of the moves that follow."""
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        table = Table(store)
        game = import_record(table, record.encode(), "").id

        def move(match: Match) -> None:
            board = match.referee.board
            faces = [6] * (board.dice_to_throw or 8)
            match.play(MOVES.validate_python({"kind": board.throw or "end", "faces": faces}))

        def play() -> None:
            table.edit(game, None, "", move)

        return _ms(lambda: table.take_up(game)), max(_ms(play) for _ in range(TIMED_MOVES))


def _ms(work: Callable[[], None]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000
