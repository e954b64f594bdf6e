"""Open doubts travel with a record as comments, so that a copy is as provisional as the game."""

from bisect import bisect
from collections.abc import Sequence

from rules.dice import UNKNOWN
from rules.interface import Move, Setup, faces_in
from rules.log.replay import replay
from rules.records.files import RecordFile
from rules.records.lines import raw_lines, split_lines
from rules.referee import Doubt, Referee, Result

MARK = "# In doubt: "
PROVISIONAL = "# The totals are provisional, while a move is in doubt or a die is written as ?."
LONGEST = 300


def with_doubts(text: str, moves: int, result: Result) -> str:
    """Each goes before the first of its moves, which are the last lines of the text."""
    lines = text.removesuffix("\n").split("\n")
    first = len(lines) - moves
    for doubt in reversed([doubt for doubt in result.doubts if not doubt.unseen]):
        lines.insert(first + doubt.start, MARK + doubt.text)
    return "\n".join(lines + [PROVISIONAL] * result.provisional) + "\n"


def result_of(saved: RecordFile) -> Result:
    record, text = saved.record, saved.text
    doubts = about_unseen_dice(record.setup, record.moves)
    raw = enumerate(map(str.strip, raw_lines(text)), start=1)
    marks = {number: line[len(MARK) : LONGEST] for number, line in raw if line.startswith(MARK)}
    if marks and record.moves:
        steps = replay(record.setup.start(), dict(enumerate(record.moves))).steps
        numbers = [line.number for line in split_lines(text)][-len(steps) : -1]
        for at, words in {bisect(numbers, line): words for line, words in marks.items()}.items():
            game = steps[at].before
            doubts.append(Doubt(words, at, at + 1, game.turn, game.turn, (game.seat,)))
    return Result(record.game, sorted(doubts, key=lambda doubt: doubt.start))


def about_unseen_dice(setup: Setup, moves: Sequence[Move]) -> list[Doubt]:
    """One for each that counts. They follow from the moves, so they need not be written down."""
    if not any(UNKNOWN in faces_in(move) for move in moves):
        return []
    return Referee.resume(setup, ((move, False) for move in moves)).doubts
