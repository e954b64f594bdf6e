"""The routes. docs/commands.md lists them."""

from fastapi import APIRouter

from server.api import cameras, datasets, history, play, sockets, teaching

router = APIRouter()
for part in (play, history, cameras, datasets, teaching):
    router.include_router(part.router, prefix="/api")
router.include_router(sockets.router)
