"""What several routes need."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Header, Request
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from pydantic import ValidationError

from rules.phrases import _
from rules.players import LONGEST_NAME
from server.site.app import App


def _app(connection: HTTPConnection) -> App:
    app: App = connection.app.state.dicekeeper
    return app


def _author(
    request: Request,
    player: Annotated[str, Header(description="Who is making a change, percent-encoded.")] = "",
) -> str:
    remote = request.url.scheme == "https" and request.client
    name = "".join(filter(str.isprintable, unquote(player))).strip()[:LONGEST_NAME]
    name = name or _("someone")
    if remote:
        return _("{name} on the phone at {host}", name=name, host=remote.host)
    return _("{name} on the computer", name=name)


async def _body(request: Request) -> bytes:
    return await request.body()


Running = Annotated[App, Depends(_app)]
Author = Annotated[str, Depends(_author)]
Upload = Annotated[bytes, Depends(_body)]

# For `openapi_extra`: the body is a file, as it is.
FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


@contextmanager
def options_checked() -> Iterator[None]:
    """A bad option is refused like any other part of a request."""
    try:
        yield
    except ValidationError as error:
        faults = [fault | {"loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from None


def saved_as(name: str, disposition: str = "attachment") -> dict[str, str]:
    return {"Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name, safe='')}"}
