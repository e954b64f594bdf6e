"""One dataset on the disk: its pictures, and their labels in SQLite. See docs/storage.md."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from pydantic import BaseModel, TypeAdapter

from server.errors import MissingError, StaleError
from server.labelling import labels as labelling
from server.labelling.labels import Finding, Label, Read
from server.storage import formats
from server.storage.database import guarded, open_database
from server.storage.folder import write_whole
from vision.arrays import Picture
from vision.datasets.example import Example, Source
from vision.detection.class_names import SIX_FACES, Classes
from vision.detection.colour import colour_name
from vision.errors import VisionError
from vision.geometry import boxes
from vision.geometry.crops import resized, window
from vision.media.photos import open_photo, to_jpeg

DATABASE = "labels.sqlite3"
CROP_PX = 96
ALIKE_LEVELS = 14  # between thumbnails, on average
CLASSES: TypeAdapter[Classes] = TypeAdapter(Classes)
READS = TypeAdapter(list[Read])


class Sheet(BaseModel):
    """A picture's labels. Its `source` says who vouches that no die is left out."""

    id: int
    name: str
    source: Source
    labels: list[Label]
    seen: list[Read]
    findings: list[Finding]


class Crop(NamedTuple):
    picture: int
    label: Label
    jpeg: bytes


class Counts(BaseModel):
    pictures: dict[str, int]  # by source
    labels: dict[str, int]
    faces: dict[int, int]
    colours: dict[str, int]
    findings: int
    top_faces: int  # pictures whose boxes cover only the top faces


class Collection:
    def __init__(self, folder: Path, name: str = "", classes: Classes = SIX_FACES) -> None:
        """With a name, it is made new."""
        self.folder, self._lock = folder, threading.RLock()
        with guarded(folder):
            (folder / "pictures").mkdir(parents=True, exist_ok=True)
            used = any((folder / "pictures").iterdir()) and not name
            self._db = open_database(folder / DATABASE, formats.DATASET, used)
        with self.transaction() as db:
            if name:
                db.execute("INSERT INTO about VALUES (?, ?)", (name, json.dumps(classes)))
            about = db.execute("SELECT name, classes FROM about").fetchone()
            self.name = str(about[0] if about else folder.name)
            self.classes = CLASSES.validate_json(about[1]) if about else SIX_FACES

    def use_classes(self, classes: Classes) -> None:
        """A label is a place among them, so once there are pictures they can only be added to."""
        with self.transaction() as db:
            if self.has() and classes[: len(self.classes)] != self.classes:
                raise stale("the dataset")
            db.execute("DELETE FROM about")
            db.execute("INSERT INTO about VALUES (?, ?)", (self.name, json.dumps(classes)))
        self.classes = classes

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add(
        self,
        about: Example,
        file: tuple[bytes, str],
        picture: Picture,
        labels: Sequence[Label],
        seen: Sequence[Read],
    ) -> None:
        """`file` is the picture's content and suffix."""
        name, thumbnail = file_name(*file), _thumbnail(picture)
        with self.transaction() as db:
            if not (path := self.folder / "pictures" / name).exists():
                write_whole(path, file[0])
            throw = about.throw or self.twin(picture, labels) or path.stem
            row = (about.name, name, about.source, about.split, throw, about.recording, thumbnail)
            columns = "name, file, source, split, throw, recording, thumbnail"
            insert = f"INSERT INTO pictures ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)"
            self._write(db.execute(insert, row).lastrowid or 0, picture, labels, seen)

    def has(self, file: str | None = None, name: str | None = None) -> bool:
        """Whether any picture matches all that is given."""
        query = "SELECT 1 FROM pictures WHERE file = ifnull(?, file) AND name = ifnull(?, name)"
        with self.transaction() as db:
            return db.execute(query, (file, name)).fetchone() is not None

    def copy_of(self, file: str, name: str) -> int | None:
        """A picture with that file, and if possible that name."""
        query = "SELECT id FROM pictures WHERE file = ? ORDER BY name != ?, id"
        with self.transaction() as db:
            return next((int(id_) for (id_,) in db.execute(query, (file, name))), None)

    def twin(self, picture: Picture, labels: Sequence[Label]) -> str | None:
        """The throw of a picture that has the same dice in the same places on a like table."""
        own = np.frombuffer(_thumbnail(picture), np.uint8).astype(int)
        query = (
            "SELECT id, throw, thumbnail FROM pictures WHERE faces = ? ORDER BY id DESC LIMIT 200"
        )
        with self.transaction() as db:
            for id_, throw, thumbnail in db.execute(query, (_faces(labels),)).fetchall():
                gaps = np.abs(own - np.frombuffer(thumbnail, np.uint8))
                # With no dice to go by, only the thumbnail tells one throw from another.
                alike = gaps.mean() < ALIKE_LEVELS if labels else gaps.max() < 3
                if alike and labelling.same_layout(labels, self._labels(id_)):
                    return str(throw)
        return None

    def most_alike(self, picture: Picture, most: int) -> list[int]:
        """By their thumbnails, and only those of a like table."""
        own = np.frombuffer(_thumbnail(picture), np.uint8).astype(int)
        with self.transaction() as db:
            rows = db.execute("SELECT id, thumbnail FROM pictures").fetchall()
        others = np.frombuffer(b"".join(row[1] for row in rows), np.uint8).reshape(-1, len(own))
        gaps = np.abs(others - own).mean(axis=1)
        return [rows[at][0] for at in np.argsort(gaps)[:most] if gaps[at] < ALIKE_LEVELS]

    def sheet(self, id_: int) -> Sheet:
        with self.transaction():
            name, source, reading = self._row(id_, "name, source, reading")
            labels, seen = self._labels(id_), READS.validate_json(reading)
        found = labelling.findings(labels, seen)
        return Sheet(id=id_, name=name, source=source, labels=labels, seen=seen, findings=found)

    @contextmanager
    def editing(self, id_: int) -> Iterator[Sheet]:
        """Stores the sheet as it is left."""
        with self.transaction() as db:
            yield (sheet := self.sheet(id_))
            db.execute("UPDATE pictures SET source = ? WHERE id = ?", (sheet.source, id_))
            self._write(id_, self.picture(id_), sheet.labels, sheet.seen)

    def remove(self, id_: int) -> None:
        with self._lock, guarded(self.folder):  # or a copy added meanwhile would lose its file
            path = self.path(id_)
            with self.transaction() as db:
                db.execute("DELETE FROM pictures WHERE id = ?", (id_,))
            if not self.has(path.name):
                path.unlink(missing_ok=True)

    def path(self, id_: int) -> Path:
        return self.folder / "pictures" / Path(self._row(id_, "file")[0]).name

    def picture(self, id_: int) -> Picture:
        try:
            return open_photo(self.path(id_))
        except VisionError as error:
            name = self._row(id_, "name")[0]
            raise MissingError(f"the file of the picture “{name}” is missing or damaged") from error

    def queue(self) -> list[int]:
        """Those that nobody has checked come first, the least sure at the front."""
        return self._ids("ORDER BY source = 'person', source = 'imported', sureness, id")

    def disputed(self) -> list[int]:
        return self._ids("WHERE findings ORDER BY id")

    def with_top_faces(self) -> list[int]:
        """A few such pictures are chance, and not how a set was labelled."""
        found = self._ids("WHERE top_faces ORDER BY id")
        return found if len(found) > 0.3 * len(self._ids("WHERE source = 'imported'")) else []

    def crops(self, face: int, offset: int, count: int) -> list[Crop]:
        """Those that the model believes least come first."""
        query = """SELECT picture, box, source, crop FROM labels
                   WHERE face = ? ORDER BY belief, picture, id LIMIT ? OFFSET ?"""
        with self.transaction() as db:
            return [
                Crop(picture, Label(box=json.loads(box), face=face, source=source), jpeg)
                for picture, box, source, jpeg in db.execute(query, (face, count, offset))
            ]

    def counts(self) -> Counts:
        with self.transaction() as db:

            def by(column: str, table: str = "labels") -> dict[Any, int]:
                return dict(db.execute(f"SELECT {column}, count(*) FROM {table} GROUP BY 1"))

            return Counts(
                pictures=by("source", "pictures"),
                labels=by("source"),
                faces=by("face"),
                colours=by("colour"),
                findings=db.execute("SELECT total(findings) FROM pictures").fetchone()[0],
                top_faces=len(self.with_top_faces()),
            )

    def examples(self) -> list[Example]:
        columns = "id, name, source, split, throw, recording"
        with self.transaction() as db:
            rows = db.execute(f"SELECT {columns} FROM pictures ORDER BY id").fetchall()
            labelled = ((row, self._labels(row[0])) for row in rows)
            return [
                Example(
                    self.path(id_),
                    tuple(label.face for label in labels),
                    labelling.boxes_of(labels),
                    sources=tuple(label.source for label in labels),
                    source=source,
                    split=split,
                    throw=throw,
                    recording=recording,
                    name=name,
                )
                for (id_, name, source, split, throw, recording), labels in labelled
            ]

    def _write(
        self, id_: int, picture: Picture, labels: Sequence[Label], seen: Sequence[Read]
    ) -> None:
        """With all that follows from them, so that lists and counts need open no picture."""
        self._db.execute("DELETE FROM labels WHERE picture = ?", (id_,))
        found = labelling.matched(labels, seen)
        for at, label in enumerate(labels):
            box = np.multiply(label.box, picture.shape[1::-1] * 2)
            crop = window(picture, boxes.centres(box), 1.3 * float(boxes.sides(box)), CROP_PX)
            belief = found[at].belief_in(label.face) if at in found else 0
            row = (id_, label.face, json.dumps(label.box), label.source, colour_name(picture, box))
            insert = "INSERT INTO labels VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
            self._db.execute(insert, (*row, belief, to_jpeg(crop, 80)))
        self._db.execute(
            """UPDATE pictures SET reading = ?, faces = ?, sureness = ?, findings = ?, top_faces = ?
               WHERE id = ?""",
            (
                READS.dump_json(list(seen)).decode(),
                _faces(labels),
                labelling.sureness(seen),
                len(labelling.findings(labels, seen)),
                labelling.boxes_top_faces(labels, seen),
                id_,
            ),
        )

    def _labels(self, id_: int) -> list[Label]:
        query = "SELECT face, box, source FROM labels WHERE picture = ? ORDER BY id"
        rows = self._db.execute(query, (id_,))
        return [Label(face=face, box=json.loads(box), source=source) for face, box, source in rows]

    def _row(self, id_: int, columns: str) -> Any:
        with self.transaction() as db:
            if row := db.execute(f"SELECT {columns} FROM pictures WHERE id = ?", (id_,)).fetchone():
                return row
        raise MissingError("that picture is no longer in the dataset")

    def _ids(self, clause: str) -> list[int]:
        with self.transaction() as db:
            return [id_ for (id_,) in db.execute(f"SELECT id FROM pictures {clause}")]

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One, however deeply these are nested."""
        with self._lock, guarded(self.folder):
            if self._db.in_transaction:
                yield self._db
            else:
                with self._db:
                    self._db.execute("BEGIN")
                    yield self._db


def stale(what: str) -> StaleError:
    return StaleError(f"{what} has just changed, so that was not done; look again")


def file_name(content: bytes, suffix: str) -> str:
    return sha256(content).hexdigest()[:20] + suffix


def _faces(labels: Sequence[Label]) -> str:
    return "".join(sorted(str(label.face) for label in labels))


def _thumbnail(picture: Picture) -> bytes:
    small = resized(picture, min(1, 64 / min(picture.shape[:2])))
    return cv2.resize(small, (12, 12), interpolation=cv2.INTER_AREA).tobytes()
