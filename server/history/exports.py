"""A game as a file to keep."""

import csv
import io
import re
from datetime import datetime
from functools import cache
from typing import Literal, TypeAlias

from jinja2 import Environment, PackageLoader

from server.errors import MissingError
from server.history.games import past_game
from server.history.timeline import Shot, timeline
from server.logbook import Logbook
from vision.finder import resized
from vision.photos import data_url, open_photo, to_jpeg

Kind: TypeAlias = Literal["record", "csv", "scorecard", "report"]

SUFFIXES: dict[Kind, str] = {"record": "txt", "csv": "csv", "scorecard": "html", "report": "html"}
REPORT_PICTURE_PX = 800
PAGES = Environment(loader=PackageLoader("server.history"), autoescape=True, trim_blocks=True)
PAGES.filters["local"] = lambda utc: f"{datetime.fromisoformat(utc).astimezone():%Y-%m-%d %H:%M}"


def export(book: Logbook, kind: Kind) -> str:
    if kind == "record":
        return book.record
    return _csv(book) if kind == "csv" else _page(book, kind)


def file_name(book: Logbook, kind: Kind) -> str:
    """Safe on every file system."""
    day = datetime.fromisoformat(book.store.games()[book.id]).astimezone()
    names = "-".join(re.findall(r"\w+", " ".join(book.setup.players)))[:50]
    return f"{book.setup.game}-{day:%Y-%m-%d}-{names}".rstrip("-") + f".{SUFFIXES[kind]}"


def _csv(book: Logbook) -> str:
    sheet, text = book.setup.story.sheet(book.game), io.StringIO()
    boxes = max((len(row.boxes) for rows in sheet.rows.values() for row in rows), default=0)
    text.write("\ufeff")  # or Excel garbles names
    table = csv.writer(text)
    table.writerow(
        ["Player", sheet.unit, "Points", *(f"Die {n + 1}" for n in range(boxes)), "Note"]
    )
    for player, rows in sheet.rows.items():
        # A spreadsheet would run these as formulas.
        name = f"'{player}" if player.lstrip().startswith(("=", "+", "-", "@")) else player
        for row in rows:
            blanks = [""] * (boxes - len(row.boxes))
            table.writerow([name, row.label, row.points, *row.boxes, *blanks, row.note])
        note = "winner" if player in book.game.winners else ""
        table.writerow([name, "Total", book.game.totals[player], *[""] * boxes, note])
    return text.getvalue()


def _page(book: Logbook, kind: Kind) -> str:
    origins = book.store.origins(book.id)

    @cache
    def embedded(name: str) -> str:
        try:
            picture = open_photo(io.BytesIO(book.store.album.picture(book.id, name)))
        except MissingError:
            return ""
        small = resized(picture, min(1, REPORT_PICTURE_PX / max(picture.shape)))
        return data_url(to_jpeg(small, 75))

    def picture(shot: Shot) -> str:
        return embedded(origins[shot.entry].picture or "")

    return PAGES.get_template(f"{kind}.html").render(
        game=past_game(book.store, book.id, book.store.games()[book.id]),
        sheet=book.setup.story.sheet(book.game),
        moments=timeline(book).moments,
        record=book.record,
        picture=picture,
    )
