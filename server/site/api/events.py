"""For other programs: the stream of events, and the overlay."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Header
from fastapi.responses import FileResponse, StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event

from server.errors import StorageError
from server.site.api.common import Running
from server.site.app import WEB, App

router = APIRouter()

EVENTS, OVERLAY = "/api/events", "/overlay"
RECONNECT_MS = 1000
KEEPALIVE_S = 15


class EventStream(StreamingResponse):
    """FastAPI's own logs a traceback whenever a client leaves with events unread."""

    media_type = "text/event-stream"


@router.get(EVENTS, response_class=EventStream)
def events(
    app: Running, last_event_id: Annotated[str, Header(pattern=r"^[0-9]{0,40}$")] = ""
) -> EventStream:
    """Server-sent events about the game on the table: throw, correction, score, turn and game."""
    # Known before the reply begins, so a client that has its headers hears all that follows.
    with app.table.reading() as archive:
        latest = archive.latest_event()
    # A later id is from another data folder, and would leave the client waiting for it.
    heard = min(int(last_event_id or latest), latest)
    return EventStream(_following(app, heard))


async def _following(app: App, heard: int) -> AsyncIterator[bytes]:
    """Each client reads the stored events at its own pace, so nothing piles up for a slow one."""
    # So that a client which loses the connection before its first event has an id to go on from.
    yield format_sse_event(id=str(heard), retry=RECONNECT_MS)
    with app.changes() as changed, suppress(StorageError):  # after which it reconnects
        while True:
            view = app.table.view
            while rows := await asyncio.to_thread(_stored, app, heard):
                for heard, name, data in rows:
                    yield format_sse_event(id=str(heard), event=name, data_str=data)
            try:
                async with asyncio.timeout(KEEPALIVE_S):
                    while app.table.view is view:  # most changes are only the next picture
                        await changed.wait()
                        changed.clear()
            except TimeoutError:
                yield KEEPALIVE_COMMENT


def _stored(app: App, after: int) -> list[tuple[int, str, str]]:
    with app.table.reading() as archive:
        return archive.events(after)


@router.get(OVERLAY, response_class=FileResponse)
def overlay() -> FileResponse:
    """A transparent page with the last throw and the totals, for streaming software."""
    return FileResponse(WEB / "overlay" / "index.html")
