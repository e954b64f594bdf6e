"""What the display is sent."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from pydantic import Field

from rules.games import AnyBoard, AnySetup
from rules.interface import Zone
from rules.interface.board import View
from rules.log.entries import Revision, Source
from rules.log.undo import Undoable
from rules.referee import Choice, Doubt, Referee, SeenDie
from server.storage.stored_game import StoredGame


class QuestionView(View):
    id: str
    text: str
    choices: tuple[Choice, ...]  # the first is the guess that stands
    has_picture: bool
    die: SeenDie | None  # the one in doubt
    dice: tuple[SeenDie, ...]  # to outline in the picture
    seats: tuple[int, ...]  # whose scores depend on it
    turn: int  # how many had ended
    step: int | None  # the id of the first move in doubt, on the timeline
    picture: str | None = Field(default=None, exclude=True)


class SeenView(View):
    """What the referee takes a die in the picture to show; 0 if it is not a die."""

    face: int
    sure: bool


class ChangeView(View):
    revision: int
    source: Source
    text: str


class GameView(View):
    id: int
    revision: int
    setup: AnySetup
    board: AnyBoard
    seat: int
    totals: dict[str, int]
    finished: bool
    winners: list[str]
    zones: dict[str, Zone]
    seen: dict[int, SeenView]  # by track
    loose: list[int]  # faces thrown that are in no move
    questions: list[QuestionView]  # the one that is open, if any
    doubts: list[QuestionView]  # every score that rests on a close call
    calls: list[str]  # about the latest revision
    can_undo: bool
    can_redo: bool
    undoes: ChangeView | None  # what Undo would take back
    reverted: ChangeView | None  # what the latest Undo or Redo did
    second_thought: ChangeView | None  # the referee's latest change to an earlier score


class CameraView(View):
    choice: str  # "off", "demo", "browser", "file", "stream" or a webcam's index
    state: Literal["off", "starting", "on", "missing", "ended"]
    message: str = ""


class State(View):
    game: GameView | None
    camera: CameraView
    capturing: bool  # for a dataset, so that throws are not scored
    advice: list[str]  # on aiming the camera
    problem: str | None


class OutlineView(View):
    """A die in the live picture. `box` is in shares of the picture's width and height."""

    track: int | None
    face: int
    sure: bool
    box: list[float]


def game_view(book: StoredGame, referee: Referee) -> GameView:
    game, last, thought = book.game, book.undoable, book.second_thought
    return GameView(
        id=book.id,
        revision=book.revision,
        setup=book.setup,
        board=referee.board,
        seat=game.seat,
        totals=game.totals,
        finished=game.finished,
        winners=game.winners,
        zones=book.setup.all_zones(),
        seen=_seen(referee),
        loose=[die.face for die in referee.uncounted],
        questions=[_question(book, referee.question)] if referee.question else [],
        doubts=[_question(book, doubt) for doubt in referee.doubts],
        calls=list(_calls(book)),
        can_undo=last is not None,
        can_redo=book.redoable is not None,
        undoes=_change(book, last) if last else None,
        reverted=_said(book.reverted) if book.reverted else None,
        second_thought=_said(thought) if thought else None,
    )


def _seen(referee: Referee) -> dict[int, SeenView]:
    story, seen = referee.stories[0], referee.seen
    faces = {story.track(die): die.face for _, die in story.on_show(seen.layout)}
    dice = {
        number: SeenView(face=faces.get(number) or track.face, sure=track.die.sure)
        for number, track in seen.in_sight.items()
    }
    return dice | {number: SeenView(face=face, sure=True) for number, face in seen.told.items()}


def _question(book: StoredGame, doubt: Doubt) -> QuestionView:
    stored = book.doubts.get(doubt.id)
    picture, dice = (stored.picture, stored.dice) if stored else (None, ())
    return QuestionView(
        id=doubt.id,
        text=doubt.text,
        choices=doubt.choices,
        has_picture=picture is not None,
        die=dice[0] if doubt.one_die and doubt.face and len(dice) == 1 else None,
        dice=dice,
        seats=doubt.seats,
        turn=doubt.turn,
        step=next(islice(book.moves, doubt.start, doubt.end), None),
        picture=picture,
    )


def _change(book: StoredGame, change: Undoable) -> ChangeView:
    return ChangeView(revision=change.revision, source=change.source, text=book.describe(change))


def _said(revision: Revision) -> ChangeView:
    text = revision.summary
    if revision.reverts:
        text = f"{'Took' if revision.kind == 'undo' else 'Put'} back {text}."
    return ChangeView(revision=revision.number, source=revision.source, text=text)


def _calls(book: StoredGame) -> Iterator[str]:
    if book.latest.summary:
        yield _said(book.latest).text
    latest = {entry.id for entry in book.entries if entry.revision == book.revision}
    for step in book.steps:
        if step.id in latest:
            yield from book.setup.calls(step)
