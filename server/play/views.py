"""What the display is sent. web/types.js mirrors these."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, SerializeAsAny

from rules.log import Revision, Source
from rules.ruling import Position
from rules.scene import SeenDie, Zone
from rules.umpire import Choice, Question, Umpire
from rules.undo import Undoable
from server.games.setup import Board, Setup
from server.play.match import Match
from server.storage.stored_game import StoredGame


class QuestionView(BaseModel):
    id: str
    text: str
    choices: tuple[Choice, ...]  # the first is the guess that stands
    has_picture: bool
    die: SeenDie | None  # the one in doubt


class SeenView(BaseModel):
    """What the referee takes a die in the picture to show; 0 if it is not a die."""

    face: int
    sure: bool


class ChangeView(BaseModel):
    revision: int
    source: Source
    text: str


class GameView(BaseModel):
    id: int
    revision: int
    setup: SerializeAsAny[Setup]
    board: SerializeAsAny[Board]
    seat: int
    totals: dict[str, int]
    finished: bool
    winners: list[str]
    zones: dict[str, Zone]
    seen: dict[int, SeenView]  # by track
    loose: list[int]  # faces thrown that are in no move
    questions: list[QuestionView]
    calls: list[str]  # about the latest revision
    can_undo: bool
    can_redo: bool
    undoes: ChangeView | None  # what Undo would take back
    reverted: ChangeView | None  # what the latest Undo or Redo did


class CameraView(BaseModel):
    choice: str  # "off", "demo", "browser", "file", "stream" or a webcam's index
    state: Literal["off", "starting", "on", "missing", "ended"]
    message: str = ""


class State(BaseModel):
    game: GameView | None
    camera: CameraView
    capturing: bool  # for a dataset, so that throws are not scored
    advice: list[str]  # on aiming the camera
    problem: str | None


class OutlineView(BaseModel):
    """A die in the live picture. `box` is in shares of the picture's width and height."""

    track: int | None
    face: int
    sure: bool
    box: list[float]


def game_view(match: Match) -> GameView:
    # A throw that could not be stored is not shown.
    position = (match.umpire if match.stored else match.resumed()).position
    return _view(match.book, match.umpire, position, match.questions)


def past_view(book: StoredGame) -> GameView:
    """As it would look on the table."""
    umpire = Umpire.resume(book.setup.referee(), book.start, book.moves.values())
    return _view(book, umpire, umpire.position, [])


def _view(
    book: StoredGame, umpire: Umpire[Any], position: Position[Any], questions: list[Question]
) -> GameView:
    game, last = book.game, book.undoable
    return GameView(
        id=book.id,
        revision=book.revision,
        setup=book.setup,
        board=book.setup.board(position),
        seat=game.seat,
        totals=game.totals,
        finished=game.finished,
        winners=game.winners,
        zones=book.setup.all_zones(),
        seen=_seen(umpire),
        loose=[die.face for die in umpire.scene.dice if die.track in position.loose],
        questions=[_question(question) for question in questions],
        calls=list(_calls(book)),
        can_undo=last is not None,
        can_redo=book.redoable is not None,
        undoes=_change(book, last) if last else None,
        reverted=_reverted(book.reverted) if book.reverted else None,
    )


def _seen(umpire: Umpire[Any]) -> dict[int, SeenView]:
    dice = {
        d.track: SeenView(face=d.face, sure=not umpire.doubts(d.track)) for d in umpire.scene.dice
    }
    return dice | {track: SeenView(face=face, sure=True) for track, face in umpire.told.items()}


def _question(question: Question) -> QuestionView:
    dice = question.evidence.scene.dice if question.evidence else ()
    return QuestionView(
        id=question.id,
        text=question.text,
        choices=question.choices,
        has_picture=question.evidence is not None,
        die=next((die for die in dice if die.track == question.track), None),
    )


def _change(book: StoredGame, change: Undoable) -> ChangeView:
    return ChangeView(revision=change.revision, source=change.source, text=book.describe(change))


def _reverted(revision: Revision) -> ChangeView:
    text = f"{'Took' if revision.kind == 'undo' else 'Put'} back {revision.summary}."
    return ChangeView(revision=revision.number, source=revision.source, text=text)


def _calls(book: StoredGame) -> Iterator[str]:
    if book.latest.reverts:
        yield _reverted(book.latest).text
    latest = {entry.id for entry in book.entries if entry.revision == book.revision}
    for step in book.steps:
        if step.id in latest:
            yield from book.setup.calls(step.before, step.move, step.after)
