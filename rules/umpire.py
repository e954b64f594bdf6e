"""Runs a referee through a game, and keeps its questions.

Play never waits for an answer. The best guess stands and scenes go on being judged; an answer or
a correction then judges them all again from the scene that it concerns.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Generic

from rules.dice import FACES
from rules.errors import IllegalMoveError, RuleError
from rules.gaps import judge
from rules.ruling import THROWS, GameT, Made, Option, Position, Referee, Ruling
from rules.scene import Scene, SeenDie

NOT_A_DIE = 0
MISSING_DIE = "A die that I missed shows"
STEPS_KEPT = 60  # beyond those that an open question needs
MOST_STEPS = 1000


@dataclass(frozen=True)
class Choice:
    label: str
    face: int | None = None


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    choices: tuple[Choice, ...]  # the first is the guess that stands
    time: float = 0
    evidence: Any = None
    track: int | None = None  # the die whose face is in doubt
    short_beside: int | None = None


@dataclass(eq=False)
class _Step(Generic[GameT]):
    id: int
    scene: Scene
    move: object  # a person's; None where the scene itself is judged
    evidence: object
    before: Position[GameT]
    answer: Choice | None = None
    voided: bool = False
    ruling: Ruling[GameT] = field(init=False)

    @property
    def made(self) -> Made:
        """The person's move, with the dice that it took."""
        since = self.ruling.position.made[len(self.before.made) :]
        return next((made for made in since if made.move == self.move), Made(self.move))


class Umpire(Generic[GameT]):
    def __init__(self, referee: Referee[GameT], position: Position[GameT]) -> None:
        self.referee, self.position = referee, position
        self._ids = count(1)
        self._steps: list[_Step[GameT]] = []
        self._scene = Scene(0, ())
        self._evidence: object = None
        self._first_read: dict[int, SeenDie] = {}
        self._missed: dict[int, SeenDie] = {}  # added by people
        self.told: dict[int, int] = {}  # faces by track, from people or from a better look
        self.dropped: list[Question] = []  # were open when their scenes had to be forgotten

    def __copy__(self) -> "Umpire[GameT]":
        """One to go back to. Steps are shared, since each is copied before it is judged again."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _steps=list(self._steps), dropped=list(self.dropped))
        return twin

    def rewind(self, earlier: "Umpire[GameT]") -> None:
        """Back to an earlier copy's game and questions, with the table as it is now."""
        self.position, self.told = earlier.position, earlier.told
        self._steps, self.dropped = list(earlier._steps), list(earlier.dropped)

    @property
    def scene(self) -> Scene:
        return self._corrected(self._scene)

    def see(self, scene: Scene, evidence: object = None) -> None:
        self._scene, self._evidence = scene, evidence
        for die in scene.dice:
            first = self._first_read.setdefault(die.track, die)
            looks_again = die.motion == "carried" and die.sure and not first.sure
            if looks_again and die.track not in self.told:
                with suppress(RuleError):
                    self.correct_die(die.track, die.face)
        self._add(None, evidence)

    def play(self, move: Any, evidence: object = None) -> None:
        """A person's move. One that a question has been waiting for goes in ahead of it."""
        asking = (at for at, q in self._open_questions() if q.track is None)
        at = next((at for at in asking if self._steps[at].ruling.wants == move.kind), None)
        if at is None:
            self._add(move, evidence or self._evidence)
            return
        before, evidence = self._steps[at].before, evidence or self._steps[at].evidence
        with self._revising(at):
            self._steps.insert(at, _Step(next(self._ids), Scene(0, ()), move, evidence, before))

    def correct_die(self, track: int, face: int) -> None:
        first = self._first_seen(track)
        if first is None and not any(track in made.tracks for made in self.position.made):
            raise IllegalMoveError("that die is not part of this game")
        named = {at: s.made for at, s in enumerate(self._steps) if track in s.made.tracks}
        with self._revising(min([len(self._steps) if first is None else first, *named])):
            self.told = self.told | {track: face}
            for at, made in named.items():
                self._steps[at].move = _with_face(made, track, face).move
        # Dice thrown long ago are in no step that can be judged again.
        if any(t == track and f != face for made in self.position.made for t, f in made.dice):
            mended = [_with_face(made, track, face) for made in self.position.made]
            try:
                self.restart(self.position.rewritten(mended))
            except RuleError:
                self.told = {t: f for t, f in self.told.items() if t != track}
                raise

    def void_last_throw(self) -> None:
        """Whether it was recorded, or fitted nothing and waits."""
        throws = [made for made in self.position.made if made.move.kind in THROWS]
        tracks = self.position.loose or (throws[-1].tracks if throws else ())
        if not (seen := [at for at in map(self._first_seen, tracks) if at is not None]):
            raise IllegalMoveError("I saw no throw that could be taken back; try Undo")
        with self._revising(min(seen)):
            for at in seen:
                self._steps[at].voided = True

    def answer(self, question: Question, choice: Choice) -> None:
        if question.track is not None:
            self.correct_die(question.track, choice.face or NOT_A_DIE)
            return
        at = next(at for at, step in enumerate(self._steps) if str(step.id) == question.id)
        beside = self._steps[at].ruling.short_beside
        if choice.label == MISSING_DIE and choice.face and beside:
            self._add_missed_die(beside, choice.face)
        else:
            with self._revising(at):
                self._steps[at].answer = choice

    def _add_missed_die(self, beside: int, face: int) -> None:
        if (at := self._first_seen(beside)) is None:
            raise IllegalMoveError("that was too long ago to change")
        with self._revising(at):
            scene = self._steps[at].scene
            like = next(die for die in scene.dice if die.track == beside)
            missed = replace(like, track=-next(self._ids), face=face, sure=True)
            self._steps[at].scene = replace(scene, dice=(*scene.dice, missed))
            self._missed[missed.track] = replace(missed, motion="untouched")

    def _first_seen(self, track: int) -> int | None:
        scenes = ((at, step.scene) for at, step in enumerate(self._steps) if step.move is None)
        return next(
            (at for at, s in scenes if any(d.track == track and d.new for d in s.dice)), None
        )

    @contextmanager
    def _revising(self, start: int) -> Iterator[None]:
        """Judges again from that step, or changes nothing if a person's move would be illegal."""
        before = self.position, self.told, self._steps
        self._steps = self._steps[:start] + [copy(step) for step in self._steps[start:]]
        try:
            yield
            for step in self._steps[start:]:
                if step is self._steps[start]:
                    self.position = step.before
                self._judge(step)
        except RuleError:
            self.position, self.told, self._steps = before
            raise

    def outcome(self, question: Question, choice: Choice) -> GameT:
        """The game just after the scene in question, if that were the answer."""
        ruling = next(step.ruling for step in self._steps if str(step.id) == question.id)
        return (_chosen(ruling, choice) or ruling.options[0]).position.game

    def go_on(self) -> None:
        """From the table as it is now, with no more questions about how it came to be so."""
        position = self._stamped(self.referee.as_it_lies(self.position, self.scene), self._evidence)
        self._steps = []
        self.restart(position)

    @classmethod
    def resume(cls, referee: Referee[GameT], start: GameT, moves: Iterable[Any]) -> "Umpire[GameT]":
        """A game from its moves alone, with none of its dice yet linked to the picture."""
        position = Position(start, start)
        for move in moves:
            position = referee.enter(position, move)
        return cls(referee, referee.dealt(position))

    def rewrite(self, moves: Iterable[tuple[Any, Made | None]]) -> None:
        """Goes on from other moves. Each comes with what it replaces, whose dice it keeps."""
        start, faces = self.position.start, dict[int, int]()
        position = Position(start, start, memory=self.position.memory)
        for move, old in moves:
            tracks, shown = old.tracks if old else (), getattr(move, "faces", ())
            dice = dict(zip(tracks, shown, strict=False))
            agree = all(track > 0 and faces.get(track, f) == f for track, f in dice.items())
            if agree and len(tracks) == len(shown):
                position = position.push(move, tracks)
                faces |= dice
            else:
                position = self.referee.enter(position, move)
        self.restart(self.referee.dealt(position))
        self.told = self.told | {t: face for t, face in faces.items() if face != self.face_of(t)}

    def lose_sight(self) -> None:
        """The camera has stopped, so its last scene is no evidence of the moves to come."""
        self._evidence = None

    def restart(self, position: Position[GameT]) -> None:
        self.dropped += self.questions
        self.position, self._steps = replace(position, loose=frozenset(), hint=""), []

    @property
    def questions(self) -> list[Question]:
        """Those still open, oldest first."""
        return [question for _, question in self._open_questions()]

    def _open_questions(self) -> Iterator[tuple[int, Question]]:
        taken_up = {track: at for at, s in enumerate(self._steps) for track in s.ruling.takes_up}
        for at, step in enumerate(self._steps):
            ruling = step.ruling
            for die in step.scene.dice:
                if not die.sure and die.new and step.move is None and self._matters(die, ruling):
                    yield at, _doubt(die, step)
            needless = any(taken_up.get(track, at) > at for track in ruling.awaits)
            if ruling.question and not needless and _chosen(ruling, step.answer) is None:
                yield at, _question(step)

    def _matters(self, die: SeenDie, ruling: Ruling[GameT]) -> bool:
        if die.track in self.told or die.track in self.referee.spent_tracks(self.position):
            return False
        recorded = any(die.track in made.tracks for made in self.position.made)
        return recorded or bool(ruling.question or ruling.position.hint)

    def _add(self, move: object, evidence: object) -> None:
        step = _Step(next(self._ids), self._scene, move, evidence, self.position)
        self._judge(step)
        self._steps.append(step)
        if len(self._steps) > 2 * STEPS_KEPT:
            needed = next((at for at, _ in self._open_questions()), len(self._steps))
            del self._steps[: max(min(needed, STEPS_KEPT), len(self._steps) - MOST_STEPS)]

    def _judge(self, step: _Step[GameT]) -> None:
        step.before, scene = self.position, self._corrected(step.scene)
        if any(die.track in step.before.loose for die in scene.dice):
            # A missed die waits with the rest of its throw.
            missed = [die for track, die in self._missed.items() if track in step.before.loose]
            scene = replace(scene, dice=(*scene.dice, *missed))
        if step.voided:
            step.ruling = Ruling.plain(replace(step.before, loose=frozenset(), hint=""))
        elif step.move is None:
            try:
                step.ruling = judge(self.referee, step.before, scene)
            except IllegalMoveError as error:  # the table has done what the game says it cannot
                asked = f"I could not follow that: {error}. Please check the timeline."
                step.ruling = Ruling([Option("OK", step.before)], asked)
        else:
            step.ruling = self.referee.play(step.before, step.move, scene)
        option = _chosen(step.ruling, step.answer) or step.ruling.options[0]
        self.position = self._stamped(option.position, step.evidence)

    def _stamped(self, position: Position[GameT], evidence: object) -> Position[GameT]:
        """The moves that are new since the current position get the evidence."""
        if evidence is None:
            return position
        old = set(map(id, self.position.made))
        made = (
            m if m.evidence or id(m) in old else replace(m, evidence=evidence)
            for m in position.made
        )
        return replace(position, made=tuple(made))

    def _corrected(self, scene: Scene) -> Scene:
        """With the faces that people gave, and those that the dice landed on if these stand."""
        face_of = self.face_of if self.referee.faces_stand else self.told.get

        def mended(dice: Sequence[SeenDie]) -> tuple[SeenDie, ...]:
            faces = [(die, face_of(die.track)) for die in dice]
            return tuple(
                replace(die, face=face) if face and face != die.face else die
                for die, face in faces
                if face != NOT_A_DIE
            )

        return replace(scene, dice=mended(scene.dice), covered=mended(scene.covered))

    def face_of(self, track: int) -> int | None:
        first = self._first_read.get(track)
        return self.told.get(track, first.face if first else None)

    def doubts(self, track: int) -> bool:
        first = self._first_read.get(track)
        return first is not None and not first.sure and track not in self.told


def _chosen(ruling: Ruling[GameT], answer: Choice | None) -> Option[GameT] | None:
    return next((o for o in ruling.options if answer == Choice(o.label, o.face)), None)


def _with_face(made: Made, track: int, face: int) -> Made:
    if track not in made.tracks:
        return made
    if face == NOT_A_DIE:
        raise IllegalMoveError("that die is part of a move; undo the move first")
    faces = tuple(face if other == track else old for other, old in made.dice)
    return replace(made, move=replace(made.move, faces=faces))


def _question(step: _Step[GameT]) -> Question:
    ruling, beside = step.ruling, step.ruling.short_beside
    choices = tuple(Choice(option.label, option.face) for option in ruling.options)
    choices += tuple(Choice(MISSING_DIE, face) for face in FACES if beside)
    time = step.scene.time
    return Question(str(step.id), ruling.question, choices, time, step.evidence, None, beside)


def _doubt(die: SeenDie, step: _Step[GameT]) -> Question:
    others = [Choice("It shows", face) for face in FACES if face != die.face]
    choices = (Choice(f"Yes, a {die.face}", die.face), *others, Choice("It is not a die"))
    text = f"Is the marked die a {die.face}?"
    return Question(f"die-{die.track}", text, choices, step.scene.time, step.evidence, die.track)
