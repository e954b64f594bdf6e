"""The routes. docs/commands.md lists them."""

from fastapi import APIRouter

from server.api import cameras, history, play, sockets

router = APIRouter()
for part in (play, history, cameras):
    router.include_router(part.router, prefix="/api")
router.include_router(sockets.router)
