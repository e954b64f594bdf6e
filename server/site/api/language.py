"""The table's language: the pages' catalogue, and choosing another."""

import json

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from rules.phrases import _, spoken
from server.errors import MissingError
from server.site.api.common import Running
from server.site.language import catalogues

router = APIRouter()

OWN_NAME = _("English")  # which each catalogue translates as the name of its own language


class LanguageChoice(BaseModel):
    language: str = Field(examples=["de"])


@router.get("/catalogue.js", include_in_schema=False)
def pages_catalogue(app: Running, request: Request) -> Response:
    """A module, so that a page has its words before any of its scripts runs."""
    app.language.take_from(request.headers.get("Accept-Language", ""))
    catalogue = app.language.catalogue
    words = {
        "edition": app.edition,
        "language": catalogue.language,
        "languages": {code: spoken(OWN_NAME, own) for code, own in catalogues().items()},
        "forms": catalogue.forms,
        "plurals": [catalogue.plural(n) for n in range(200)],  # they repeat by the hundred
    }
    return Response(f"export default {json.dumps(words)};", media_type="text/javascript")


@router.post("/api/language")
def choose_language(app: Running, body: LanguageChoice) -> LanguageChoice:
    """For the whole table. It is remembered."""
    if body.language not in (known := catalogues()):
        raise MissingError(_("the languages are: {list}", list=", ".join(known)))
    app.language.choose(known[body.language])
    return body
