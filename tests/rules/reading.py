"""Records in a line, with semicolons between the moves."""

from rules.interface import Step
from rules.records.record import read_record, write_record


def _record(lines):
    record = read_record("\n".join(lines).replace("; ", "\n"))
    assert read_record(write_record(record.setup, record.moves)) == record
    return record


def read(*lines):
    return _record(lines).game


def steps_of(*lines):
    record = _record(lines)
    game, steps = record.setup.start(), []
    for number, move in enumerate(record.moves):
        steps.append(Step(number, move, game, game := game.push(move)))
    return record.setup, steps
