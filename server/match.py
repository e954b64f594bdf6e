"""A game being played: the camera's scenes and people's taps, made into entries of its log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.errors import IllegalMoveError
from rules.log import Change, Source, standing, undoing
from rules.rollacka import Bonus, Keep, Move, Numbers, Roll
from rules.rollacka.referee import Referee
from rules.scene import Question, Ruling, Scene, SeenDie
from server.errors import StaleError
from server.logbook import Logbook, Slot
from server.store import Evidence, Witness

NOT_A_DIE = 0


@dataclass(frozen=True)
class Sighting:
    scene: Scene
    jpeg: bytes
    camera: str


@dataclass(frozen=True)
class Asked:
    id: int
    question: Question[Move]
    ruling: Ruling[Move]
    after_revision: int


class Match:
    def __init__(self, book: Logbook) -> None:
        self.book = book
        self.asked: Asked | None = None
        self.questions = 0
        self.change_camera()

    def change_camera(self) -> None:
        """Tracks mean nothing from one camera to the next."""
        self._referee = Referee()
        self._sighting: Sighting | None = None
        self._slots: dict[int, Slot] = {}  # by track
        self._told: dict[int, int] = {}  # faces given by people for dice in no recorded throw

    def see(self, sighting: Sighting) -> None:
        self._sighting = sighting
        scene = self._scene()
        if scene.cleared and self.asked and not self.asked.ruling.moves:
            self.asked = None
        self._follow(self._referee.judge(self.book.game, scene))

    def play(self, move: Move) -> None:
        moves: list[Move] = [move]
        if isinstance(move, Roll) and len(move.faces) == 1:
            moves.append(Keep(move.faces))  # there is nothing to decide
        self._write(_as_changes(moves), "person")
        if isinstance(move, Roll | Numbers):
            self._referee.drop_loose_dice()
        if not isinstance(move, Bonus):
            self.asked = None
            self._reconsider()

    def undo(self) -> None:
        self._write(undoing(self.book.entries), "person")
        self._referee.drop_loose_dice()
        self.asked = None

    def correct(self, slot: Slot, face: int) -> None:
        self._write(self.book.correction(slot, face), "person")
        self._drop_outdated_question()
        self._reconsider()

    def correct_seen(self, track: int, face: int) -> None:
        """Corrects a die in the picture, and the throw that it belongs to if there is one."""
        die = next((die for die in self._scene().dice if die.track == track), None)
        if die is None and track not in self._told:
            raise IllegalMoveError("that die is no longer on the table")
        slot = self._slot_of(die) if die else None
        if slot and face == NOT_A_DIE:
            raise IllegalMoveError("that die is part of a recorded throw; undo the throw first")
        if slot:
            self._slots[track] = slot
            self.correct(slot, face)
        else:
            self._told[track] = face
            self._reconsider()

    def answer(self, question: int, option: int) -> None:
        asked = self.asked
        if asked is None or asked.id != question or option >= len(asked.question.options):
            raise StaleError
        moves = asked.question.options[option].moves
        if moves != asked.ruling.moves:
            since = [e for e in standing(self.book.entries) if e.revision > asked.after_revision]
            guessed = [e.id for e in since if not isinstance(e.change.move, Bonus)]
            retractions = [Change[Move]("retract", target=id_) for id_ in guessed]
            thrown = asked.ruling.thrown if moves else ()
            self._write(retractions + _as_changes(moves), "person", thrown)
        self.asked = None
        if not asked.ruling.moves:
            self._referee.drop_loose_dice()
        elif moves and self._sighting and self._scene().cleared:
            self.see(self._sighting)

    def shown_face(self, track: int) -> int | None:
        """The face that the game holds for a tracked die, if it holds one."""
        slot = self._slots.get(track)
        return (slot and self.book.face(slot)) or self._told.get(track)

    def loose_faces(self) -> list[int]:
        """Dice seen thrown that are in no move: a start for entering the throw by hand."""
        return [die.face for die in self._referee.loose_dice(self._scene())]

    def _scene(self) -> Scene:
        """The latest scene, with people's corrections."""
        if self._sighting is None:
            return Scene(0, ())

        def corrected(dice: Sequence[SeenDie]) -> tuple[SeenDie, ...]:
            faces = [(die, self.shown_face(die.track)) for die in dice]
            return tuple(
                replace(die, face=face, sure=True) if face else die
                for die, face in faces
                if face != NOT_A_DIE
            )

        scene = self._sighting.scene
        return Scene(scene.time, corrected(scene.dice), corrected(scene.covered))

    def _slot_of(self, die: SeenDie) -> Slot | None:
        if (slot := self._slots.get(die.track)) and self.book.face(slot):
            return slot
        if die in self._referee.loose_dice(self._scene()):
            return None
        # After a restart or a throw entered by hand, only its face links a die to the turn.
        thrown = self.book.last_throw() if self.book.game.roll else []
        free = [slot for slot in thrown + self.book.aside() if slot not in self._slots.values()]
        return next((slot for slot in free if self.book.face(slot) == die.face), None)

    def _drop_outdated_question(self) -> None:
        """Its options name the faces as they were before a correction."""
        if self.asked and self.asked.ruling.moves:
            self.asked = None

    def _reconsider(self) -> None:
        if self._sighting and not self.book.game.finished:
            self._follow(self._referee.reconsider(self.book.game, self._scene()))

    def _follow(self, ruling: Ruling[Move]) -> None:
        before = self.book.revision
        if ruling.moves:
            self._write(_as_changes(ruling.moves), "camera", ruling.thrown)
        if ruling.question:
            self.questions += 1
            self.asked = Asked(self.questions, ruling.question, ruling, before)
        elif ruling.thrown:
            self.asked = None

    def _write(
        self, changes: Sequence[Change[Move]], source: Source, thrown: Sequence[SeenDie] = ()
    ) -> None:
        witness = None
        if seen := self._sighting:
            evidence = Evidence(
                camera=seen.camera,
                time=seen.scene.time,
                dice=list(seen.scene.dice),
                thrown=[die.track for die in thrown],
            )
            witness = Witness(seen.jpeg, evidence)
        self.book.write(changes, source, witness)
        for die, slot in zip(thrown, self.book.last_throw(), strict=False):
            self._slots[die.track] = slot


def _as_changes(moves: Sequence[Move]) -> list[Change[Move]]:
    return [Change("move", move) for move in moves]
