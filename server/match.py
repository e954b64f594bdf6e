"""A game being played: the umpire's view of it, kept in step with its log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any

from rules.log import Change, Source
from rules.scene import Zone
from rules.umpire import Choice, Question, Umpire
from server.errors import AppError, StaleError
from server.logbook import Logbook
from server.scenes import Sighting

UNDOS_WITH_QUESTIONS = 20  # further back, undo restores the moves alone


class Match:
    def __init__(self, book: Logbook) -> None:
        self.book = book
        self.umpire = self.resumed()
        self._reminders = book.doubts
        self._before: dict[int, Umpire[Any]] = {}  # by revision
        self.photo: tuple[int, Sighting | None] = 0, None  # of the throw due at that revision
        book.write(self.umpire.position.made, "camera")  # an on-screen deck's first cards

    @property
    def questions(self) -> list[Question]:
        """One that can no longer be answered stays as a reminder, so that no guess is silent."""
        reminders = [Question(f"old-{text}", text, (Choice("OK"),)) for text in self._reminders]
        return reminders + self.umpire.questions

    def see(self, sighting: Sighting) -> None:
        with self._writing("camera"):
            self.umpire.see(sighting.scene, sighting)

    def play(self, move: object) -> None:
        revision, photo = self.photo
        with self._writing("person"):
            self.umpire.play(move, photo if revision == self.book.revision else None)

    def answer(self, question_id: str, choice: Choice) -> None:
        question = next((q for q in self.questions if q.id == question_id), None)
        if question is None or choice not in question.choices:
            raise StaleError
        with self._writing("person"):
            if question.text in self._reminders:
                self._reminders.remove(question.text)
            else:
                self.umpire.answer(question, choice)

    def correct(self, track: int, face: int) -> None:
        with self._writing("person"):
            self.umpire.correct_die(track, face)

    def void_last_throw(self) -> None:
        with self._writing("person"):
            self.umpire.void_last_throw()

    def go_on(self) -> None:
        with self._writing("person"):
            self.umpire.go_on()

    def undo(self) -> None:
        before = self._before.pop(self.book.undo(), None)
        if before and [made.move for made in before.position.made] == [*self.book.moves.values()]:
            self.umpire.rewind(before)
        else:
            self.umpire.restart(self.resumed().position)
        self._note_doubts()

    def amend(self, changes: Sequence[Change[Any]]) -> None:
        made = zip(self.book.moves.items(), self.umpire.position.made, strict=False)
        before = {id_: old for (id_, move), old in made if old.move == move}
        umpire, revision = copy(self.umpire), self.book.revision
        self.book.amend(changes)
        if self.book.revision > revision:
            self._before[self.book.revision] = umpire
            with self._writing("camera"):  # an on-screen deck may have a card to turn up
                self.umpire.rewrite((m, before.get(id_)) for id_, m in self.book.moves.items())

    def move_zones(self, zones: dict[str, Zone]) -> None:
        self.book.change_setup(self.book.setup.with_zones(zones))
        self.umpire.referee = self.book.setup.referee()

    def resumed(self) -> Umpire[Any]:
        """One that knows only what the log holds."""
        setup = self.book.setup
        return Umpire.resume(setup.referee(), setup.start(), self.book.moves.values())

    @contextmanager
    def _writing(self, source: Source) -> Iterator[None]:
        before, revision = copy(self.umpire), self.book.revision
        yield
        try:
            self.book.write(self.umpire.position.made, source)
        except AppError:
            # What the camera saw cannot be seen again, so it is kept for the next write to store.
            if source == "person":
                self.umpire.rewind(before)
            raise
        if self.book.revision > revision:
            self._before[self.book.revision] = before
            self._before = dict([*self._before.items()][-UNDOS_WITH_QUESTIONS:])
        self._note_doubts()

    def _note_doubts(self) -> None:
        self._reminders += map(_reminder, self.umpire.dropped)
        self.umpire.dropped = []
        self.book.doubts = [*self._reminders, *map(_reminder, self.umpire.questions)]


def _reminder(question: Question) -> str:
    guess = question.choices[0].label
    return f"Please check the score. I asked “{question.text}” and went with “{guess}”."
