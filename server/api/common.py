"""What several routes need."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import Depends, Header, Request
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from pydantic import ValidationError

from rules.errors import MalformedError
from rules.players import LONGEST_NAME
from server.app import App
from server.games import Setup


def _app(connection: HTTPConnection) -> App:
    app: App = connection.app.state.dicekeeper
    return app


def _author(
    request: Request,
    player: Annotated[str, Header(description="Who is making a change, percent-encoded.")] = "",
) -> str:
    remote = request.url.scheme == "https" and request.client
    device = f"the phone at {remote.host}" if remote else "the computer"
    name = "".join(filter(str.isprintable, unquote(player))).strip()[:LONGEST_NAME]
    return f"{name or 'someone'} on {device}"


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


def read_move(setup: Setup, move: object) -> Any:
    """The games share some kinds of move, so only a game's own setup can read one."""
    with blaming("body", "move"):
        try:
            return setup.moves.validate_python(move)
        except ValidationError as error:
            first = error.errors()[0]
            if fields := [part for part in first["loc"] if isinstance(part, str)]:
                raise MalformedError(f"check the move's {fields[-1]}: {first['msg']}") from error
            raise


@contextmanager
def blaming(*place: str) -> Iterator[None]:
    """Refuses what does not validate as FastAPI would, had it checked that part of the request."""
    try:
        yield
    except ValidationError as error:
        errors = [e | {"loc": (*place, *e["loc"])} for e in error.errors()]
        raise RequestValidationError(errors) from error


def saved_as(name: str, disposition: str = "attachment") -> dict[str, str]:
    return {"Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name, safe='')}"}
