"""The game on the table. Each change names the revision it saw, and returns the new state."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import PlainTextResponse, Response
from pydantic import BaseModel, Field

from rules.games import DEFAULT_GAME, AnyMove
from rules.interface import Advice, Zone
from rules.referee import Choice
from rules.seating import playing_order
from server.errors import StorageError
from server.site.api.common import Author, Running, options_checked
from server.site.app import App
from server.storage.people import Person
from server.table.history.records import export_record
from server.table.play.blanking import stored_picture
from server.table.play.match import Match
from server.table.play.views import State

router = APIRouter()


class NewGame(BaseModel, extra="allow"):
    """The game's options, which `/api/descriptions` lists, stand beside these or in `options`."""

    game: str = DEFAULT_GAME
    players: list[Person] = Field(description="In seating order: play passes left.")
    options: dict[str, object] = {}


class Edit(BaseModel):
    game: int
    revision: int


class Play(Edit):
    move: AnyMove = Field(examples=[{"kind": "keep", "faces": [5, 5]}])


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
    game: int = Field(ge=1, lt=2**63)
    question: str
    choice: Choice


class Zones(BaseModel):
    game: int
    zones: dict[str, Zone] = Field(description="Those left out go back to the suggested ones.")


@router.get("/state")
def state(app: Running) -> State:
    return app.state


@router.post("/games")
def new_game(app: Running, body: NewGame) -> State:
    seated = [(player.name.strip(), player.birthday) for player in body.players]
    kind, options = app.library.blank(body.game), (body.model_extra or {}) | body.options
    with options_checked():
        setup = kind.chosen(playing_order(seated, date.today()), options)
    app.new_game(setup)
    with suppress(StorageError):  # the game has started, and that must be the reply
        app.table.remember(body.players if kind.most_players else ())
    return app.state


@router.post("/game/moves")
def play(app: Running, by: Author, body: Play) -> State:
    return _edit(app, by, body, lambda match: match.play(body.move))


@router.post("/game/done")
def done(app: Running, by: Author, body: Edit) -> State:
    """Ends the turn. Where dice are set aside, all of the last throw are."""
    return _edit(app, by, body, Match.end_turn)


@router.post("/game/undo")
def undo(app: Running, by: Author, body: Undo) -> State:
    """Takes back the last change, whatever it was."""
    return _edit(app, by, body, lambda match: match.undo(body.change))


@router.post("/game/redo")
def redo(app: Running, by: Author, body: Edit) -> State:
    return _edit(app, by, body, Match.redo)


@router.post("/game/void")
def void(app: Running, by: Author, body: Edit) -> State:
    """The last throw that the camera saw did not count."""
    return _edit(app, by, body, Match.void_last_throw)


@router.post("/game/go-on")
def go_on(app: Running, by: Author, body: Edit) -> State:
    """Makes the game agree with the table as it is now."""
    return _edit(app, by, body, app.table.go_on)


@router.post("/game/corrections")
def correct(app: Running, by: Author, body: Correction) -> State:
    return _edit(app, by, body, lambda match: match.correct(body.track, body.face))


@router.post("/game/answers")
def answer(app: Running, by: Author, body: Answer) -> State:
    """Names no revision, since play goes on while a question waits. A past game takes them too."""
    given = body.question, body.choice, app.language.catalogue
    app.table.revise(body.game, None, by, lambda match: match.answer(*given))
    return app.state


@router.get("/game/question-picture", response_class=Response)
def question_picture(
    app: Running, question: str, game: Annotated[int | None, Query(ge=1, lt=2**63)] = None
) -> Response:
    """By default in the game on the table."""
    with app.table.looking_at(game) as book:
        if (doubt := book.doubts.get(question)) and doubt.picture:
            jpeg = stored_picture(book.archive, book.id, doubt.picture, None)
            return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "no-store"})
    raise HTTPException(404, "no open question has that picture")


@router.post("/game/zones")
def move_zones(app: Running, body: Zones) -> State:
    app.table.edit(body.game, None, "", lambda match: match.move_zones(body.zones))
    return app.state


@router.get("/game/record", response_class=PlainTextResponse)
def record(app: Running) -> str:
    """The game as a record that `dicekeeper score` reads."""
    with app.table.looking_at() as book:
        return export_record(book) if book.setup.demo else book.record  # which stays a demo


@router.get("/game/advice", response_model=None)
def advice(app: Running) -> Advice:
    """As `dicekeeper advise` gives it; or only `text` and `progress`, until its table is built."""
    with app.table.looking_at() as book:
        setup, game = book.setup, book.game
    return app.coach.advice(setup, game)


def _edit(app: App, by: str, seen: Edit, change: Callable[[Match], None]) -> State:
    app.table.edit(seen.game, seen.revision, by, change)
    return app.state
