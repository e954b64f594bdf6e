"""A saved problem's scenes and taps, given to today's referee through a real match."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.errors import RuleError
from rules.interface import DiceMove, Move
from rules.log import replay as log
from rules.log.entries import Change, Kind
from rules.records.record import read_record
from rules.referee import Referee
from server.errors import AppError
from server.storage.journal import Seen
from server.storage.store import Store
from server.storage.stored_game import NAMES
from server.table.play.logbook import Logbook
from server.table.play.match import Match
from server.table.play.scenes import Sighting
from server.table.problems.file import Problem, Told, open_problem

PLAIN_TAPS: dict[Kind, Callable[[Match], None]] = {
    "acceptance": Match.accept,
    "void": Match.void_last_throw,
    "go-on": Match.go_on,
    "undo": Match.undo,
    "redo": Match.redo,
}
TAP_NAMES: dict[Kind, str] = {"move": "the tap", "undo": "Undo", "redo": "Redo", **NAMES}


@dataclass(frozen=True)
class Difference:
    """The moves that only the referee had, and those that only the people had."""

    when: str
    referee: Sequence[str] = ()
    people: Sequence[str] = ()


def replay(path: Path) -> Referee:
    """The referee at the end of a saved problem. Where people overruled it, it has their moves."""
    return replayed(open_problem(path))[0]


def replayed(
    problem: Problem, shown: Callable[[Sequence[Seen | Told]], Iterable[Seen | Told]] = iter
) -> tuple[Referee, list[Difference]]:
    """`shown` may put a progress bar round the journal."""
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        game = store.new_game(problem.about.setup, problem.start)
        match, theirs, found = Match(Logbook(store, game)), problem.start, list[Difference]()
        scenes, when = 0, ""
        for line in shown(problem.journal):
            if isinstance(line, Told):
                theirs = theirs[: line.kept] + line.moves
                name = TAP_NAMES.get(line.kind, "the change")
                differences = _tell(match, line, theirs, f"At {name} after {when}")
                found += [] if line.undone else differences
            else:
                scenes += 1
                when = f"scene {scenes} ({line.scene.time:.1f} s)"
                if line.afresh:
                    book = Logbook(store, game)
                    book.habits = line.habits or {}
                    match = Match(book)
                found += _show(match, line, when)
        found += _compare(match, read_record(problem.record).moves, "At the end")
        return match.referee, found


def _show(match: Match, seen: Seen, when: str) -> list[Difference]:
    """Play goes on after a scene that the referee fails on, as it did at the table."""
    try:
        if seen.zones != match.book.setup.zones:
            match.move_zones(seen.zones)
        match.see(Sighting(seen.scene, b"", "a replay"))
    except (RuleError, ArithmeticError, AssertionError, LookupError, ValueError) as error:
        return [Difference(f"At {when} the referee failed: {error!r}")]
    return []


def _tell(match: Match, told: Told, theirs: Sequence[Move], when: str) -> list[Difference]:
    """A better referee no longer needs some taps, and another's questions may be others."""
    before = _compare(match, theirs, when)
    if told.changed and not before:
        return []
    with suppress(AppError, RuleError):
        if move := told.tap.move:
            match.play(move)
            return before * told.overrules
        if told.tap.answer:
            match.answer(*told.tap.answer)
        elif told.tap.correction:
            match.correct(*told.tap.correction)
        elif told.kind in PLAIN_TAPS:
            PLAIN_TAPS[told.kind](match)
    if after := _compare(match, theirs, when):
        with suppress(RuleError):  # a log that was damaged does not play through
            match.amend([*_amendments(match, theirs)])
    return before if told.overrules else after


def _compare(match: Match, theirs: Sequence[Move], when: str) -> list[Difference]:
    if not (spans := _differing(match, theirs)):
        return []
    steps = match.book.steps, log.replay(match.book.start, dict(enumerate(theirs))).steps
    ours, others = (
        [step.before.describe(step.move) for span in spans for step in steps[side][span[side]]]
        for side in (0, 1)
    )
    return [Difference(when, ours, others)]


def _amendments(match: Match, theirs: Sequence[Move]) -> Iterator[Change]:
    ids = list(match.book.moves)
    for old, new in _differing(match, theirs):
        following = next(iter(ids[old.stop :]), None)
        for id_, move in zip_longest(ids[old], theirs[new]):
            if id_:
                yield Change("amend" if move else "retract", move, id_)
            else:
                yield Change("insert" if following else "move", move, following)


def _differing(match: Match, theirs: Sequence[Move]) -> list[tuple[slice, slice]]:
    """Spans of the match's moves and of theirs. The order of a throw's dice is no difference."""
    a, b = (
        [m.showing(tuple(sorted(m.faces))) if isinstance(m, DiceMove) else m for m in moves]
        for moves in (match.book.moves.values(), theirs)
    )
    edits = SequenceMatcher(None, a, b, autojunk=False).get_opcodes() if a != b else []
    return [(slice(i, j), slice(k, m)) for edit, i, j, k, m in edits if edit != "equal"]
