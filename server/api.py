"""The HTTP routes. Each change names the game and revision it saw, and returns the new state."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from fastapi.requests import HTTPConnection
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from rules.errors import IllegalMoveError
from rules.rollacka import Game, Keep, Move
from rules.rollacka.seating import Birthday, playing_order
from server import feeds
from server.app import App
from server.logbook import Slot
from server.store import Setup
from server.views import State

router = APIRouter(prefix="/api")


def _app(connection: HTTPConnection) -> App:
    app: App = connection.app.state.dicekeeper
    return app


Running = Annotated[App, Depends(_app)]


class Player(BaseModel):
    name: str
    birthday: Birthday | None = None


class NewGame(BaseModel):
    players: list[Player] = Field(description="In seating order: play passes left.")
    one_is_enough: bool = False


class Edit(BaseModel):
    game: int
    revision: int


class Play(Edit):
    move: Annotated[Move, Field(discriminator="kind")]


class Correction(Edit):
    die: Slot | int = Field(description="A die of a recorded throw, or a track in the picture.")
    face: int = Field(ge=0, le=6, description="0 says that a thing in the picture is not a die.")


class Answer(Edit):
    question: int
    option: int = Field(ge=0)


class CameraChoice(BaseModel):
    choice: Literal["off", "demo", "webcam", "stream"]
    index: int = Field(default=0, ge=0, le=99)
    url: str = ""


@router.get("/state")
def state(app: Running) -> State:
    return app.state


@router.post("/games")
def new_game(app: Running, body: NewGame) -> State:
    seated = [(player.name.strip(), player.birthday) for player in body.players]
    game = Game.start(playing_order(seated, date.today()))
    app.new_game(Setup(players=list(game.players), one_is_enough=body.one_is_enough))
    return app.state


@router.post("/game/moves")
def play(app: Running, body: Play) -> State:
    with app.table.editing(body.game, body.revision) as match:
        match.play(body.move)
    return app.state


@router.post("/game/done")
def done(app: Running, body: Edit) -> State:
    """Keeps every die of the last throw, which ends the turn."""
    with app.table.editing(body.game, body.revision) as match:
        if not match.book.game.roll:
            raise IllegalMoveError("there is no throw to keep")
        match.play(Keep(match.book.game.roll))
    return app.state


@router.post("/game/undo")
def undo(app: Running, body: Edit) -> State:
    with app.table.editing(body.game, body.revision) as match:
        match.undo()
    return app.state


@router.post("/game/corrections")
def correct(app: Running, body: Correction) -> State:
    with app.table.editing(body.game, body.revision) as match:
        if isinstance(body.die, Slot):
            match.correct(body.die, body.face)
        else:
            match.correct_seen(body.die, body.face)
    return app.state


@router.post("/game/answers")
def answer(app: Running, body: Answer) -> State:
    with app.table.editing(body.game, body.revision) as match:
        match.answer(body.question, body.option)
    return app.state


@router.get("/game/record", response_class=PlainTextResponse)
def record(app: Running) -> str:
    """The game as a record that `dicekeeper score` reads."""
    return app.table.record()


@router.post("/camera")
def choose_camera(app: Running, body: CameraChoice) -> State:
    match body.choice:
        case "demo":
            app.use(feeds.demo_game())
        case "stream":
            app.use(feeds.stream(body.url.strip()))
        case _:
            app.table.usual_camera = "off" if body.choice == "off" else str(body.index)
            app.use(app.usual_feed())
    return app.state
