"""HTTP: the routes, who may ask them, and the servers that answer."""

import mimetypes
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from rules.errors import RuleError
from rules.phrases import Phrase, _
from server.errors import AppError, MissingError, StaleError, StorageError, TakenError
from server.site import api
from server.site.app import WEB, App
from server.site.gate import Gate, refusal
from server.site.language import in_the_tables_language
from server.site.limits import Limits
from server.site.phones import Phones
from server.table.play.views import OutlineView
from vision.errors import VisionError

STATUS = {
    MissingError: 404,
    StaleError: 409,
    TakenError: 409,
    StorageError: 507,
    AppError: 422,
    RuleError: 422,
    VisionError: 422,
}

# The Windows registry can map .js to text/plain, which browsers refuse to run as a module.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/csv", ".csv")


def build(app: App, phones: Phones | None, allowed_origin: str | None = None) -> FastAPI:
    site = _routes()
    site.state.dicekeeper, site.state.phones = app, phones
    site.add_middleware(Limits)
    site.add_middleware(Gate, phones, allowed_origin)
    site.add_middleware(in_the_tables_language, app.language)
    for kind in STATUS:
        site.add_exception_handler(kind, _refused)
    site.add_exception_handler(RequestValidationError, _malformed)
    site.mount("/", StaticFiles(directory=WEB, html=True))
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


def _refused(request: Request, error: Exception) -> Any:
    status = next(code for kind, code in STATUS.items() if isinstance(error, kind))
    why = Phrase(str(error)) if isinstance(error, VisionError) else str(error)
    return refusal(request.scope, status, why)


def _malformed(request: Request, error: Exception) -> Any:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    fields = [part for part in first["loc"] if isinstance(part, str)]
    if "move" in fields[:-2]:  # after which come its kind and its field
        return refusal(
            request.scope,
            422,
            _("check the move's {field}: {cause}", field=fields[-1], cause=first["msg"]),
        )
    return refusal(request.scope, 422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
