"""The web application, and serving it."""

import logging
import mimetypes
import socket
import sys
import threading
from asyncio import CancelledError
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from rules.errors import RuleError
from server import api
from server.app import App
from server.errors import AppError, MissingError, StaleError, StorageError
from server.play.views import OutlineView
from server.site.gate import HOST, Gate, refusal
from server.site.lan import Lan
from server.site.limits import Limits
from vision.errors import VisionError

STATUS = {
    MissingError: 404,
    StaleError: 409,
    StorageError: 507,
    AppError: 422,
    RuleError: 422,
    VisionError: 422,
}

# The Windows registry can map .js to text/plain, which browsers refuse to run as a module.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/csv", ".csv")


def build(app: App, lan: Lan | None) -> FastAPI:
    site = _routes()
    site.state.dicekeeper, site.state.lan = app, lan
    site.add_middleware(Limits)
    site.add_middleware(Gate, lan)
    for kind in STATUS:
        site.add_exception_handler(kind, _refused)
    site.add_exception_handler(RequestValidationError, _malformed)
    site.mount("/", StaticFiles(directory=Path(__file__).parents[1] / "web", html=True))
    return site


def describe_api() -> dict[str, object]:
    """As OpenAPI, from which the pages' types are generated."""
    document = _routes().openapi()
    # No route has it as a body: only the WebSocket sends it.
    document["components"]["schemas"]["OutlineView"] = OutlineView.model_json_schema()
    return document


def _routes() -> FastAPI:
    # The stock documentation pages load their scripts from the internet.
    site = FastAPI(title="Dicekeeper", version=version("dicekeeper"), docs_url=None, redoc_url=None)
    site.include_router(api.router)
    return site


def listen(port: int, address: str = HOST) -> socket.socket:
    # Without the protocol, asyncio leaves Nagle's algorithm on, which delays pictures by 40 ms.
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    if sys.platform != "win32":  # where this option would let two servers share a port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((address, port))
        listener.listen()
    except OSError as error:
        listener.close()
        raise AppError(
            f"cannot use port {port} ({error.strerror}). If Dicekeeper is already running, "
            f"open http://{HOST}:{port}; if not, choose another port with --port"
        ) from error
    return listener


def serve(
    app: App, own: socket.socket, lan: Lan | None, for_phones: Sequence[socket.socket]
) -> None:
    site = build(app, lan)
    if lan:
        secure = _server(site, ssl_certfile=lan.certificate)
        threading.Thread(target=secure.run, args=[list(for_phones)], daemon=True).start()
    _server(site).run([own])


def _server(site: FastAPI, **options: Any) -> uvicorn.Server:
    config = uvicorn.Config(
        site,
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_per_message_deflate=False,  # JPEGs do not shrink
        proxy_headers=False,
        timeout_graceful_shutdown=2,
        **options,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
    return uvicorn.Server(config)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Not a device that left in mid-request, or that was stuck when Dicekeeper stopped."""
    error = record.exc_info and record.exc_info[1]
    left = isinstance(error, CancelledError | ClientDisconnect)
    return not left and "graceful shutdown exceeded" not in record.getMessage()


def _refused(request: Request, error: Exception) -> Any:
    status = next(code for kind, code in STATUS.items() if isinstance(error, kind))
    return refusal(request.scope, status, str(error))


def _malformed(request: Request, error: Exception) -> Any:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    fields = [part for part in first["loc"] if isinstance(part, str)]
    if "move" in fields[:-2]:  # after which come its kind and its field
        return refusal(request.scope, 422, f"check the move's {fields[-1]}: {first['msg']}")
    return refusal(request.scope, 422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
