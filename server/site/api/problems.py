"""Saving a problem. These are POSTs so that no guest's phone can take the footage."""

from pathlib import PurePath
from uuid import uuid4

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from rules.phrases import _
from server.errors import StaleError
from server.site.api.common import Running, saved_as
from server.site.api.history import GameId, ReplayFrame
from server.table.history.exports import file_name
from server.table.problems.saving import save
from vision.media.photos import data_url

router = APIRouter(prefix="/games")


class Footage(BaseModel):
    id: str
    frames: list[ReplayFrame]


class Complaint(BaseModel):
    note: str = Field(default="", max_length=2000, description="What went wrong.")
    footage: str = Field(default="", description="The `id` of footage to include.")


@router.post("/{game}/footage")
def show_footage(app: Running, game: GameId) -> Footage:
    """The play area's last two minutes, if that game is on the table. Only these can be saved."""
    watch, view = app.camera.watch, app.table.view
    frames = list(watch.footage.copy()) if watch and view and view.id == game else []
    app.footage_shown = {(id_ := uuid4().hex): frames}
    shown = [ReplayFrame(seconds=t - frames[-1][0], picture=data_url(j)) for t, j in frames]
    return Footage(id=id_, frames=shown)


@router.post("/{game}/problem", response_class=Response)
def save_problem(app: Running, game: GameId, body: Complaint) -> Response:
    """The zip that `dicekeeper replay` reads."""
    if (footage := app.footage_shown.get(body.footage) if body.footage else ()) is None:
        raise StaleError(_("the video has just changed, so that was not done; look again"))
    with app.table.looking_at(game) as book:
        name = f"problem-{PurePath(file_name(book, 'record')).stem}.zip"
        packed = save(book, body.note, footage)
    return Response(packed, media_type="application/zip", headers=saved_as(name))
