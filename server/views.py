"""What the display is sent. web/types.js mirrors these."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, SerializeAsAny

from rules.log import standing
from rules.scene import SeenDie, Zone
from rules.umpire import Choice, Question, Umpire
from server.games.setup import Board, Setup
from server.logbook import Logbook
from server.match import Match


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
    book, umpire, game = match.book, match.umpire, match.book.game
    # A throw that could not be stored is not shown.
    stored = [made.move for made in umpire.position.made] == list(book.moves.values())
    position = umpire.position if stored else match.resumed().position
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
        questions=[_question(question) for question in match.questions],
        calls=list(_calls(book)),
        can_undo=bool(standing(book.entries)),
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


def _calls(book: Logbook) -> Iterator[str]:
    latest = {entry.id for entry in book.entries if entry.revision == book.revision}
    game = book.setup.start()
    for id_, move in book.moves.items():
        before, game = game, game.push(move)
        if id_ in latest:
            yield from book.setup.calls(before, move, game)
