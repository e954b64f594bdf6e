"""A game being played: the umpire's view of it, kept in step with its log."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any

from rules.errors import RuleError
from rules.log import Change, Kind, Source
from rules.ruling import Made
from rules.scene import Zone
from rules.umpire import Choice, Question, Umpire
from rules.undo import Undoable
from server.errors import AppError, StaleError
from server.play.logbook import Logbook
from server.play.scenes import Sighting

UNDOS_WITH_QUESTIONS = 20  # further back, Undo restores the moves alone
SCENES_KEPT = 30  # to judge again when a change before them is undone


@dataclass(frozen=True)
class _Memo:
    """What a match knew beyond its log."""

    umpire: Umpire[Any]
    reminders: Sequence[str]


class Match:
    def __init__(self, book: Logbook) -> None:
        self.book = book
        self.umpire = self.resumed()
        self._reminders = book.doubts
        self._before: dict[int, _Memo] = {}  # by revision
        self._seen = deque[tuple[int, Sighting]](maxlen=SCENES_KEPT)  # each with the revision then
        self.photo: tuple[int, Sighting | None] = 0, None  # of the throw due at that revision
        book.write(self.umpire.position.made, "camera", "deal")

    @property
    def questions(self) -> list[Question]:
        """One that can no longer be answered stays as a reminder, so that no guess is silent."""
        reminders = [Question(f"old-{text}", text, (Choice("OK"),)) for text in self._reminders]
        return reminders + self.umpire.questions

    @property
    def stored(self) -> bool:
        """Whether the umpire's moves are the log's."""
        return [made.move for made in self.umpire.position.made] == [*self.book.moves.values()]

    def see(self, sighting: Sighting) -> None:
        self._seen.append((self.book.revision, sighting))
        with self._writing("move", "camera"):
            self.umpire.see(sighting.scene, sighting)

    def play(self, move: object) -> None:
        revision, photo = self.photo
        with self._writing("move"):
            self.umpire.play(move, photo if revision == self.book.revision else None)

    def answer(self, question_id: str, choice: Choice) -> None:
        question = next((q for q in self.questions if q.id == question_id), None)
        if question is None or choice not in question.choices:
            raise StaleError
        with self._writing("answer"):
            if question.text in self._reminders:
                self._reminders.remove(question.text)
            else:
                self.umpire.answer(question, choice)

    def correct(self, track: int, face: int) -> None:
        with self._writing("correction"):
            self.umpire.correct_die(track, face)

    def void_last_throw(self) -> None:
        with self._writing("void"):
            self.umpire.void_last_throw()

    def go_on(self) -> None:
        with self._writing("go-on"):
            self.umpire.go_on()

    def undo(self, revision: int | None = None) -> None:
        now, made, last = self._memo(), self._made(), self.book.undoable
        change = self.book.undo(revision)
        self._reverse(change, now, made, see_again=change is not last)

    def redo(self) -> None:
        now, made = self._memo(), self._made()
        self._reverse(self.book.redo(), now, made)

    def amend(self, changes: Sequence[Change[Any]]) -> None:
        now, made, revision = self._memo(), self._made(), self.book.revision
        self.book.amend(changes)
        if self.book.revision > revision:
            self._remember(now)
            self._follow_log(made)

    def move_zones(self, zones: dict[str, Zone]) -> None:
        self.book.change_setup(self.book.setup.with_zones(zones))
        self.umpire.referee = self.book.setup.referee()

    def resumed(self) -> Umpire[Any]:
        """One that knows only what the log holds."""
        return Umpire.resume(self.book.setup.referee(), self.book.start, self.book.moves.values())

    def _reverse(
        self, change: Undoable, now: _Memo, made: Mapping[int, Made], see_again: bool = False
    ) -> None:
        """Brings back the questions and the dice of a change that the log has just reversed."""
        before = self._before.pop(change.revision, None)
        self._remember(now)
        if before:
            self._rewind(before)
            for revision, sighting in self._seen if see_again else ():
                if revision >= change.revision:
                    self.umpire.see(sighting.scene, sighting)
        if before and self.stored:
            self._note_doubts()
        else:
            self._rewind(now)
            self._follow_log(made)

    def _follow_log(self, made: Mapping[int, Made]) -> None:
        self.umpire.rewrite((move, made.get(id_)) for id_, move in self.book.moves.items())
        self.book.write(self.umpire.position.made, "camera", "deal")
        self._note_doubts()

    def _made(self) -> dict[int, Made]:
        """The dice behind the stored moves, by id."""
        pairs = zip(self.book.moves.items(), self.umpire.position.made, strict=False)
        return {id_: made for (id_, move), made in pairs if made.move == move}

    @contextmanager
    def _writing(self, kind: Kind, source: Source = "person") -> Iterator[None]:
        before, revision = self._memo(), self.book.revision
        try:
            yield
            self.book.write(self.umpire.position.made, source, kind)
        except (AppError, RuleError) as error:
            # What the camera saw cannot be seen again, so it is kept for the next write to store.
            if source == "person" or isinstance(error, RuleError):
                self._rewind(before)
            raise
        if self.book.revision > revision:
            self._remember(before)
        self._note_doubts()

    def _memo(self) -> _Memo:
        return _Memo(copy(self.umpire), list(self._reminders))

    def _remember(self, before: _Memo) -> None:
        self._before[self.book.revision] = before
        self._before = dict([*self._before.items()][-UNDOS_WITH_QUESTIONS:])

    def _rewind(self, memo: _Memo) -> None:
        self.umpire.rewind(memo.umpire)
        self._reminders = list(memo.reminders)

    def _note_doubts(self) -> None:
        self._reminders += map(_reminder, self.umpire.dropped)
        self.umpire.dropped = []
        self.book.doubts = [*self._reminders, *map(_reminder, self.umpire.questions)]


def _reminder(question: Question) -> str:
    guess = question.choices[0].label
    return f"Please check the score. I asked “{question.text}” and went with “{guess}”."
