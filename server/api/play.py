"""The game on the table. Each change names the revision it saw, and returns the new state."""

from datetime import date
from typing import Any

from fastapi import APIRouter, HTTPException
from fastapi.responses import PlainTextResponse, Response
from pydantic import BaseModel, Field

from rules.games import game_name
from rules.rollacka.seating import Birthday, playing_order
from rules.rollacka.throws import Where
from rules.scene import Zone
from rules.umpire import Choice
from server.api.common import Author, Running, blaming, read_move
from server.games import KINDS
from server.games.setup import Advice
from server.play.views import State

router = APIRouter()


class Player(BaseModel):
    name: str
    birthday: Birthday | None = None


class NewGame(BaseModel, extra="allow"):
    game: str = "rollacka"
    players: list[Player] = Field(description="In seating order: play passes left.")
    one_is_enough: bool = Field(default=False, description="Rollacka's house rule.")
    aside: Where = Field(default="in-view", description="Where Rollacka's kept dice go.")
    on_screen_deck: bool = Field(default=False, description="Roll For It! without real cards.")


class Edit(BaseModel):
    game: int
    revision: int


class Play(Edit):
    move: dict[str, Any] = Field(examples=[{"kind": "keep", "faces": [5, 5]}])


class Undo(Edit):
    change: int | None = Field(
        default=None,
        description="The `revision` of an earlier `undoes`, to take back that change and keep "
        "what the camera has recorded since.",
    )


class Correction(Edit):
    track: int = Field(description="A die of the game, or one in the picture.")
    face: int = Field(ge=0, le=6, description="0 says that a thing in the picture is not a die.")


class Answer(BaseModel):
    game: int
    question: str
    choice: Choice


class Zones(BaseModel):
    game: int
    zones: dict[str, Zone] = Field(description="Those left out go back to the suggested ones.")


@router.get("/state")
def state(app: Running) -> State:
    return app.state


@router.get("/kinds")
def kinds() -> dict[str, str]:
    """The title of each game that can be played, by its name."""
    return {name: kind.title for name, kind in KINDS.items()}


@router.post("/games")
def new_game(app: Running, body: NewGame) -> State:
    seated = [(player.name.strip(), player.birthday) for player in body.players]
    name, players = game_name(body.game), playing_order(seated, date.today())
    options = body.model_dump() | {"game": name, "players": players, "demo": False, "zones": {}}
    with blaming("body"):
        setup = KINDS[name].chosen(options)
    app.new_game(setup)
    return app.state


@router.post("/game/moves")
def play(app: Running, by: Author, body: Play) -> State:
    with app.table.editing(body.game, body.revision, by) as match:
        match.play(read_move(match.book.setup, body.move))
    return app.state


@router.post("/game/done")
def done(app: Running, by: Author, body: Edit) -> State:
    """Ends the turn. In Rollacka, every die of the last throw is kept."""
    with app.table.editing(body.game, body.revision, by) as match:
        match.play(match.book.setup.done(match.book.game))
    return app.state


@router.post("/game/undo")
def undo(app: Running, by: Author, body: Undo) -> State:
    """Takes back the last change, whatever it was."""
    with app.table.editing(body.game, body.revision, by) as match:
        match.undo(body.change)
    return app.state


@router.post("/game/redo")
def redo(app: Running, by: Author, body: Edit) -> State:
    with app.table.editing(body.game, body.revision, by) as match:
        match.redo()
    return app.state


@router.post("/game/void")
def void(app: Running, by: Author, body: Edit) -> State:
    """The last throw that the camera saw did not count."""
    with app.table.editing(body.game, body.revision, by) as match:
        match.void_last_throw()
    return app.state


@router.post("/game/go-on")
def go_on(app: Running, by: Author, body: Edit) -> State:
    """Makes the game agree with the table as it is now."""
    with app.table.editing(body.game, body.revision, by) as match:
        match.go_on()
    return app.state


@router.post("/game/corrections")
def correct(app: Running, by: Author, body: Correction) -> State:
    with app.table.editing(body.game, body.revision, by) as match:
        match.correct(body.track, body.face)
    return app.state


@router.post("/game/answers")
def answer(app: Running, by: Author, body: Answer) -> State:
    """Names no revision, since play goes on while a question waits."""
    with app.table.editing(body.game, None, by) as match:
        match.answer(body.question, body.choice)
    return app.state


@router.get("/game/question-picture", response_class=Response)
def question_picture(app: Running, question: str) -> Response:
    if jpeg := app.table.question_picture(question):
        return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "no-store"})
    raise HTTPException(404, "no open question has that picture")


@router.post("/game/zones")
def move_zones(app: Running, body: Zones) -> State:
    with app.table.editing(body.game, None) as match:
        match.move_zones(body.zones)
    return app.state


@router.get("/game/record", response_class=PlainTextResponse)
def record(app: Running) -> str:
    """The game as a record that `dicekeeper score` reads."""
    return app.table.record()


@router.get("/game/advice", response_model=None)
def advice(app: Running) -> Advice:
    """As `dicekeeper advise` gives it."""
    setup, game = app.table.in_play()
    return setup.advice(game)
