"""A CSV file with a `file` column, and each photo's `faces` or their `total`."""

import csv
import re
from pathlib import Path

from vision.datasets.example import Example, read_text
from vision.errors import VisionError


def load(path: Path) -> list[Example]:
    lines = read_text(path).splitlines()
    heading = next((line for line in lines if line.strip()), "")
    rows = csv.reader(lines, delimiter=max(",;\t", key=heading.count))
    try:
        cells = ([cell.strip() for cell in row] for row in rows if "".join(row).strip())
        columns = [name.casefold() for name in next(cells, [])]
        if "file" not in columns or not {"faces", "total"} & set(columns):
            raise ValueError("the first line must name the columns: file, and faces or total")
        return [_example(path.parent, columns, row) for row in cells]
    except (ValueError, csv.Error) as error:
        raise VisionError(f"{path}, line {max(rows.line_num, 1)}: {error}") from error


def _example(folder: Path, columns: list[str], cells: list[str]) -> Example:
    if any(cells[len(columns) :]):
        raise ValueError("more cells than columns; put spaces between faces, not commas")
    row = dict(zip(columns, cells, strict=False))
    faces, total = row.get("faces", ""), row.get("total", "")
    if not re.fullmatch(r"([1-6]([\s,]+|$))*", faces) or not re.fullmatch(r"[0-9]{0,6}", total):
        raise ValueError(f"expected faces from 1 to 6 or a total, not “{faces or total}”")
    known = tuple(map(int, re.findall("[1-6]", faces)))
    path = folder / row.get("file", "").replace("\\", "/")
    return Example(path, known, total=int(total) if total and not known else None)
