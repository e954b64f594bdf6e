"""Pictures and replays, within a disk budget. Nothing that fails here costs a score."""

import io
import shutil
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile

from rules.phrases import _
from server.errors import MissingError
from server.storage.folder import write_whole

BUDGET_MB = 2000
RESERVE = 50_000_000  # of the disk, left for the log

Replay: TypeAlias = Sequence[tuple[float, bytes]]  # seconds from the picture, and a JPEG


def picture_name(game: int, jpeg: bytes) -> str:
    """By its content, so that the moves of one scene share a file and damage shows."""
    return f"pictures/{game}-{sha256(jpeg).hexdigest()[:16]}.jpg"


class Album:
    def __init__(self, data: Path, budget_mb: float = BUDGET_MB) -> None:
        # Half each, or the replays, which are larger and settle less, would push the pictures out.
        self._folder, self._budget = data / "pictures", budget_mb * 1e6 / 2
        self._folder.mkdir(exist_ok=True)
        self._used = Counter[str]()  # by suffix
        for path in self._files():
            self._used[path.suffix] += path.stat().st_size
        self.problem: str | None = None

    def add(self, game: int, jpeg: bytes) -> str:
        name = picture_name(game, jpeg)
        if not self.has(name):
            self._write(self._path(name), jpeg)
        return name

    def add_replay(self, picture: str, replay: Replay) -> None:
        with ZipFile(packed := io.BytesIO(), "w") as archive:
            for seconds, jpeg in dict(replay).items():
                archive.writestr(f"{seconds:.3f}.jpg", jpeg)
        self._write(self._path(picture).with_suffix(".zip"), packed.getvalue())

    def has(self, picture: str) -> bool:
        return self._path(picture).is_file()

    def has_replay(self, picture: str) -> bool:
        return self._path(picture).with_suffix(".zip").is_file()

    def picture(self, game: int, name: str) -> bytes:
        try:
            jpeg = self._path(name).read_bytes()
        except OSError:
            raise MissingError(
                _("this picture is no longer kept; old ones make room for new")
            ) from None
        if picture_name(game, jpeg) != name:
            raise MissingError(_("this picture's file is damaged; the score does not depend on it"))
        return jpeg

    def replay(self, picture: str) -> Replay:
        try:
            with ZipFile(self._path(picture).with_suffix(".zip")) as archive:
                return [(float(Path(n).stem), archive.read(n)) for n in archive.namelist()]
        except FileNotFoundError:
            raise MissingError(
                _("this replay is no longer kept; old ones make room for new")
            ) from None
        except (OSError, BadZipFile, ValueError, RuntimeError):
            raise MissingError(_("this replay's file is damaged")) from None

    def forget(self, game: int) -> None:
        for path in self._folder.glob(f"{game}-*"):
            self._remove(path)

    def _write(self, path: Path, data: bytes) -> None:
        if len(data) > self._budget:
            return
        try:
            self._make_room(path.suffix, len(data))
            if shutil.disk_usage(self._folder).free < RESERVE + len(data):
                raise OSError(0, _("the disk is nearly full"))
            write_whole(path, data)
            self._used[path.suffix] += len(data)
            self.problem = None
        except OSError as error:
            self.problem = _("Pictures are not being kept: {reason}.", reason=error.strerror)

    def _make_room(self, suffix: str, size: int) -> None:
        if self._used[suffix] + size <= self._budget:
            return
        for path in sorted(self._files(suffix), key=lambda path: path.stat().st_mtime):
            if self._used[suffix] + size > 0.95 * self._budget:  # so as not to do this every time
                with suppress(PermissionError):  # on Windows, if another program has it open
                    self._remove(path)

    def _remove(self, path: Path) -> None:
        size = path.stat().st_size
        path.unlink()
        self._used[path.suffix] -= size

    def _files(self, suffix: str = ".*") -> list[Path]:
        return list(self._folder.glob("[0-9]*-" + "[0-9a-f]" * 16 + suffix))

    def _path(self, name: str) -> Path:
        return self._folder / Path(name).name
