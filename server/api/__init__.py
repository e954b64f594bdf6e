"""The routes. docs/commands.md lists them."""

from fastapi import APIRouter

from server.api import (
    cameras,
    datasets,
    descriptions,
    events,
    history,
    people,
    play,
    sockets,
    teaching,
)

router = APIRouter()
for part in (descriptions, play, people, history, cameras, datasets, teaching):
    router.include_router(part.router, prefix="/api")
router.include_router(events.router)
router.include_router(sockets.router)
