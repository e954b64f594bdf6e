"""Stored games: their list, timelines, amendments, pictures and exports."""

import mimetypes
from contextlib import suppress
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Body, Path, Query, Response
from pydantic import BaseModel, Field

from rules.errors import RuleError
from rules.games import AnyMove
from rules.log.entries import Change
from rules.log.handover import handover
from rules.phrases import Words
from server.labelling.corrections import just_kept
from server.site.api.common import FILE_BODY, Author, Running, Upload, options_checked, saved_as
from server.table.history import exports, fairness
from server.table.history.games import PastGame, past_games
from server.table.history.recent import Recent, recent
from server.table.history.records import import_record
from server.table.history.timeline import Timeline, timeline
from server.table.play.blanking import blanked_jpeg, stored_picture
from server.table.play.match import Match
from server.table.play.play_area import area_of
from server.table.play.views import GameView, State, game_view
from vision.media.photos import data_url

router = APIRouter(prefix="/games")

MOST_CHANGES = 10_000

GameId = Annotated[int, Path(ge=1, lt=2**63)]
Seen = Annotated[int, Body(embed=True)]


class Draft(BaseModel):
    changes: list[Change[AnyMove]] = Field(
        max_length=MOST_CHANGES,
        description="A `target` of -N is the move that the Nth change made.",
    )


class Amendment(Draft):
    revision: int


class Handover(BaseModel):
    turn: int = Field(description="As on the timeline.")
    player: str
    onwards: bool = Field(default=False, description="The turns since move along with it.")
    swap: bool = Field(default=False, description="Its player gets the other's next turn.")


class ReplayFrame(BaseModel):
    seconds: float = Field(description="From the picture; negative before it.")
    picture: str = Field(description="A data URL.")


@router.get("")
def games(
    app: Running,
    before: int | None = None,
    count: Annotated[int, Query(ge=1, le=100)] = 20,
    demos: bool = True,
) -> list[PastGame]:
    """By when they were played, newest first. `before` is the last id of the previous page."""
    with app.table.reading() as archive:
        return list(islice(past_games(archive, before, demos), count))


@router.post("/import", openapi_extra=FILE_BODY)
def import_game(app: Running, by: Author, file: Upload) -> PastGame:
    """Adds a game record to the past games."""
    return import_record(app.table, file, by)


@router.get("/recent")
def recent_games(app: Running) -> list[Recent]:
    """The last play of each game that the family has played lately, newest first."""
    with app.table.reading() as archive:
        return recent(archive)


@router.get("/fairness")
def fairness_of_dice(app: Running) -> dict[str, fairness.Tested]:
    """Of the game on the table, of each player's throws in it, and of all games."""
    with app.table.reading() as archive:
        return fairness.tested(archive, view.id if (view := app.table.view) else None)


@router.get("/{game}/scores")
def scores(app: Running, game: GameId) -> GameView:
    """As it would look on the table, which stays as it is."""
    with app.table.looking_at(game) as book:
        return game_view(book, book.resumed_referee())


@router.get("/{game}/review")
def review(app: Running, game: GameId) -> dict[str, list[Words]]:
    """What a finished game's scores owe to luck and to choices, by player."""
    with app.table.looking_at(game) as book:
        return book.setup.review(book.steps) if book.game.finished else {}


@router.get("/{game}/kept-for-teaching")
def kept_for_teaching(app: Running, game: GameId) -> bool:
    """Whether its latest change corrected a die in a picture that a dataset can be given."""
    with app.table.looking_at(game) as book:
        return just_kept(book)


@router.delete("/{game}")
def delete(app: Running, game: GameId) -> State:
    """With its pictures."""
    app.table.delete(game)
    return app.state


@router.post("/{game}/rematch")
def rematch(app: Running, game: GameId) -> State:
    """For those who were there at its end, if they are enough. An own game has its latest rules."""
    with app.table.looking_at(game) as book:
        setup, names = book.setup.rematch(), [book.game.players[s] for s in book.game.present]
    own = app.library.contents().games.get(setup.game)
    if own and own.setup.definition != setup.own_definition:
        with options_checked():
            latest = own.blank.chosen(setup.players, setup.chosen_options())
        setup = latest.model_copy(update={"zones": setup.zones})
    with suppress(RuleError):
        (changed := setup.model_copy(update={"players": names})).start()
        setup = changed
    app.new_game(setup)
    return app.state


@router.post("/{game}/resume")
def resume(app: Running, game: GameId) -> State:
    """Puts it on the table."""
    app.take_up(game)
    return app.state


@router.get("/{game}/timeline")
def get_timeline(app: Running, game: GameId) -> Timeline:
    with app.table.looking_at(game) as book:
        return timeline(book)


@router.post("/{game}/preview")
def preview(app: Running, game: GameId, body: Draft) -> Timeline:
    """The timeline as these changes would leave it. Nothing is stored."""
    with app.table.looking_at(game) as book:
        return timeline(book, body.changes)


@router.post("/{game}/handover")
def hand_over(app: Running, game: GameId, body: Handover) -> list[Change[AnyMove]]:
    """The changes that would give that turn to that player. Nothing is stored."""
    with app.table.looking_at(game) as book:
        return handover(book.steps, body.turn, body.player, body.onwards, body.swap)


@router.post("/{game}/amendments")
def amend(app: Running, by: Author, game: GameId, body: Amendment) -> Timeline:
    """Refused if any later move would no longer fit."""
    app.table.revise(game, body.revision, by, lambda match: match.amend(body.changes))
    return get_timeline(app, game)


@router.post("/{game}/accept")
def accept(app: Running, by: Author, game: GameId, revision: Seen) -> State:
    """Its provisional result, as it stands. An unseen die counts as its thrower's worst."""
    app.table.revise(game, revision, by, Match.accept)
    return app.state


@router.get("/{game}/pictures/{entry}", response_class=Response)
def picture(app: Running, game: GameId, entry: int) -> Response:
    with app.table.reading() as archive:
        name = archive.picture_name(game, entry)
        jpeg = stored_picture(archive, game, name, archive.origins(game)[entry].evidence)
    return Response(jpeg, media_type="image/jpeg")


@router.get("/{game}/replays/{entry}")
def replay(app: Running, game: GameId, entry: int) -> list[ReplayFrame]:
    with app.table.reading() as archive:
        frames = archive.album.replay(archive.picture_name(game, entry))
        area = area_of(archive.setup(game))
    return [ReplayFrame(seconds=s, picture=data_url(blanked_jpeg(j, area))) for s, j in frames]


@router.get("/{game}/exports/{kind}", response_class=Response)
def export(app: Running, game: GameId, kind: exports.Kind) -> Response:
    with app.table.looking_at(game) as book:
        text, name = exports.export(book, kind), exports.file_name(book, kind)
    headers = saved_as(name, "inline" if kind == "scorecard" else "attachment")
    return Response(text, headers=headers, media_type=mimetypes.guess_type(name)[0])


@router.post("/{game}/undo")
def undo_in(app: Running, by: Author, game: GameId, revision: Seen) -> Timeline:
    """Takes back that game's last change, whether or not it is on the table."""
    app.table.revise(game, revision, by, Match.undo)
    return get_timeline(app, game)


@router.post("/{game}/redo")
def redo_in(app: Running, by: Author, game: GameId, revision: Seen) -> Timeline:
    app.table.revise(game, revision, by, Match.redo)
    return get_timeline(app, game)
