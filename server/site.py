"""The web application, and serving it on this computer alone."""

import mimetypes
import socket
import sys
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.datastructures import Headers
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from rules.errors import RuleError
from server import api, sockets
from server.app import App
from server.errors import AppError, StaleError, StorageError

HOST = "127.0.0.1"
STATUS = {StaleError: 409, StorageError: 507, AppError: 422, RuleError: 422}

# The Windows registry can map .js to text/plain, which browsers refuse to run as a module.
mimetypes.add_type("text/javascript", ".js")


class OwnPagesOnly:
    """Keeps other sites open in the same browser from seeing the camera or changing a game."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own = f"http://{host}"
        if host.partition(":")[0] in (HOST, "localhost") and headers.get("origin", own) == own:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            await PlainTextResponse("Only Dicekeeper's own page may ask.", 403)(
                scope, receive, send
            )


def build(app: App) -> FastAPI:
    # The stock documentation pages load their scripts from the internet.
    site = FastAPI(title="Dicekeeper", version=version("dicekeeper"), docs_url=None, redoc_url=None)
    site.state.dicekeeper = app
    site.add_middleware(OwnPagesOnly)
    for kind in STATUS:
        site.add_exception_handler(kind, _refusal)
    site.add_exception_handler(RequestValidationError, _malformed)
    site.include_router(api.router)
    site.include_router(sockets.router)
    site.mount("/", StaticFiles(directory=Path(__file__).parent / "web", html=True))
    return site


def listen(port: int) -> socket.socket:
    listener = socket.socket()
    if sys.platform != "win32":  # where this option would let two servers share a port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, port))
        listener.listen()
    except OSError as error:
        listener.close()
        raise AppError(
            f"cannot use port {port} ({error.strerror}). If Dicekeeper is already running, "
            f"open http://{HOST}:{port}; if not, choose another port with --port"
        ) from error
    return listener


def serve(app: App, listener: socket.socket) -> None:
    config = uvicorn.Config(
        build(app),
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_per_message_deflate=False,  # JPEGs do not shrink
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])


def _refusal(request: Request, error: Exception) -> JSONResponse:
    status = next(code for kind, code in STATUS.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)


def _malformed(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    return JSONResponse({"detail": f"{'.'.join(map(str, first['loc']))}: {first['msg']}"}, 422)
