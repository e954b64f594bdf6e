"""A game as a file to keep."""

import csv
import io
import re
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Literal, TypeAlias

from jinja2 import Environment, PackageLoader

from rules.interface import Row, Sheet
from rules.phrases import CATALOGUE, Phrase, _, spoken
from rules.players import isolated
from server.errors import MissingError
from server.storage.stored_game import StoredGame
from server.table.history.games import past_game
from server.table.history.records import export_record
from server.table.history.timeline import Shot, timeline
from server.table.play.blanking import stored_picture
from vision.geometry.crops import resized
from vision.media.photos import data_url, open_photo, to_jpeg

Kind: TypeAlias = Literal["record", "csv", "scorecard", "report"]

SUFFIXES: dict[Kind, str] = {"record": "txt", "csv": "csv", "scorecard": "html", "report": "html"}
REPORT_PICTURE_PX = 800
# Where a spreadsheet would find a formula, whichever of these it takes to part the cells.
FORMULA = re.compile(r"""(?:^|(?<=[,;\t]))(?=[\s"]*[-+=@])""")
PAGES = Environment(
    loader=PackageLoader("server.table.history"),
    autoescape=True,
    trim_blocks=True,
    finalize=lambda value: isolated(spoken(value)) if type(value) in (str, Phrase) else value,
)
PAGES.globals["_"] = Phrase
PAGES.filters["local"] = lambda utc: f"{datetime.fromisoformat(utc).astimezone():%Y-%m-%d %H:%M}"


def export(book: StoredGame, kind: Kind) -> str:
    if kind == "record":
        return export_record(book)
    return _csv(book) if kind == "csv" else _page(book, kind)


def file_name(book: StoredGame, kind: Kind) -> str:
    """Safe on every file system."""
    day = datetime.fromisoformat(book.archive.games()[book.id]).astimezone()
    names = "-".join(re.findall(r"\w+", " ".join(book.setup.players)))[:50]
    return f"{book.setup.game}-{day:%Y-%m-%d}-{names}".rstrip("-") + f".{SUFFIXES[kind]}"


def _sheet(book: StoredGame) -> Sheet:
    sheet = book.setup.sheet(book.game, book.steps)
    rows = {name: list(own) for name, own in sheet.rows.items()}
    for seat, points in book.game.adjustments:
        rows[book.game.players[seat]].append(Row(_("Adjusted"), (), points))
    return replace(sheet, rows=rows)


def _csv(book: StoredGame) -> str:
    sheet, text = _sheet(book), io.StringIO()
    boxes = max((len(row.boxes) for rows in sheet.rows.values() for row in rows), default=0)
    text.write("\ufeff")  # or Excel garbles names
    table = csv.writer(text)
    table.writerow(
        ["Player", sheet.unit, "Points", *(f"Die {n + 1}" for n in range(boxes)), "Note"]
    )
    result = book.result
    for player, rows in sheet.rows.items():
        name = FORMULA.sub("'", player)
        for row in rows:
            faces = [face or "?" for face in row.boxes] + [""] * (boxes - len(row.boxes))
            table.writerow([name, row.label, row.points, *faces, row.note])
        note = ["provisional"] * result.provisional + ["winner"] * (player in result.winners)
        table.writerow([name, "Total", book.game.totals[player], *[""] * boxes, " ".join(note)])
    return text.getvalue()


def _page(book: StoredGame, kind: Kind) -> str:
    origins = book.archive.origins(book.id)

    @cache
    def embedded(entry: int) -> str:
        origin = origins[entry]
        try:
            jpeg = stored_picture(book.archive, book.id, origin.picture or "", origin.evidence)
        except MissingError:
            return ""
        picture = open_photo(io.BytesIO(jpeg))
        small = resized(picture, min(1, REPORT_PICTURE_PX / max(picture.shape)))
        return data_url(to_jpeg(small, 75))

    def picture(shot: Shot) -> str:
        return embedded(shot.entry)

    return PAGES.get_template(f"{kind}.html").render(
        language=CATALOGUE.get().language,
        game=past_game(book.archive, book.id, book.archive.games()[book.id]),
        sheet=_sheet(book),
        doubts=book.result.doubts,
        moments=timeline(book).moments,
        record=export_record(book),
        picture=picture,
    )
