"""The routes. docs/commands.md lists them."""

from fastapi import APIRouter

from server.api import cameras, datasets, descriptions, history, play, sockets, teaching

router = APIRouter()
for part in (descriptions, play, history, cameras, datasets, teaching):
    router.include_router(part.router, prefix="/api")
router.include_router(sockets.router)
