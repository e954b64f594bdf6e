"""A stored game as a problem to send."""

import platform
from bisect import bisect_right
from collections.abc import Iterator
from importlib.metadata import version
from itertools import takewhile
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.interface import Move, Throw
from rules.log.entries import moves_in_force
from server.storage.album import Replay
from server.storage.database import guarded
from server.storage.journal import Seen, Tap
from server.storage.stored_game import StoredGame
from server.table.problems.file import VIDEO, About, Problem, Told
from vision.media import Frame
from vision.media.photos import open_frame

OVERRULING = ("answer", "correction", "void", "go-on", "amendment")


def save(book: StoredGame, note: str, footage: Replay = ()) -> bytes:
    about = About(
        format=1,
        version=version("dicekeeper"),
        system=f"{platform.platform()}, Python {platform.python_version()}",
        note=note,
        setup=book.setup.model_copy(update={"film": ""}),  # a file's name is nobody's business
        video_from=footage[0][0] if footage else None,
    )
    scenes = book.archive.scenes(book.id)
    first = min(scenes, default=book.revision)
    problem = Problem(about, book.record, _moves(book, first), [*_journal(book, scenes, first)])
    with guarded(book.archive.folder):
        return problem.zipped(_video(footage, book.archive.folder) if footage else b"")


def _journal(book: StoredGame, scenes: dict[int, list[Seen]], first: int) -> Iterator[Seen | Told]:
    revisions, taps = book.archive.revisions(book.id), book.archive.taps(book.id)
    changing, before = {entry.revision for entry in book.entries}, _moves(book, first)
    by_camera = {revision.number for revision in revisions if revision.source == "camera"}
    deals = {revision.number for revision in revisions if revision.kind == "deal"}
    undone = set[int | None]()
    for revision in reversed(revisions):  # a Redo undoes an Undo
        if revision.number not in undone:
            undone.add(revision.reverts)
    yield from scenes.get(first, ())
    for revision in revisions:
        number, kind = revision.number, revision.kind
        if number > first and number not in by_camera:
            after, tap = _moves(book, number + (number + 1 in deals)), taps.get(number, Tap())
            kept = len([*takewhile(lambda two: two[0] == two[1], zip(before, after, strict=False))])
            undoes_camera = kind == "undo" and revision.reverts in by_camera
            yield Told(
                kind=kind,
                tap=tap,
                changed=number in changing,
                overrules=kind in OVERRULING or undoes_camera or isinstance(tap.move, Throw),
                undone=number in undone,
                kept=kept,
                moves=after[kept:],
            )
            before = after
        if number > first:
            yield from scenes.get(number, ())


def _moves(book: StoredGame, revision: int) -> list[Move]:
    """Those that stood after it."""
    entries = book.entries[: bisect_right(book.entries, revision, key=attrgetter("revision"))]
    return [move for move in moves_in_force(entries).values() if move]


def _video(footage: Replay, folder: Path) -> bytes:
    from vision.media.writing import VideoWriter

    (start, first), *_ = footage
    with TemporaryDirectory(dir=folder) as work:
        writer, picture = VideoWriter(path := Path(work, VIDEO), "mjpeg"), open_frame(first)
        try:
            for time, jpeg in footage:
                writer.write(Frame(picture, time - start, jpeg))
        finally:
            writer.close()
        return path.read_bytes()
