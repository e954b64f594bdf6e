"""The datasets in the data folder, and the work going on in them."""

import os
import shutil
import threading
import time
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path

from server.camera.camera import Camera
from server.errors import AppError, MissingError
from server.labelling.collection import DATABASE, Collection
from server.labelling.intake import Intake
from server.labelling.jobs import UnclearClassesError, Worker
from server.storage.database import guarded
from vision.tracking import Scene

CAPTURE_LEASE_S = 8  # capture stops by itself once its page is closed, so that games are scored


class Datasets:
    def __init__(self, folder: Path, camera: Camera) -> None:
        self._folder, self._camera = folder, camera
        self._lock = threading.RLock()
        self._open: dict[int, Collection] = {}
        self._captured: int | None = None
        self.worker = Worker()

    def ids(self) -> list[int]:
        folders = (path.parent.name for path in self._folder.glob(f"*/{DATABASE}"))
        return sorted(int(name) for name in folders if name.isdecimal())

    def get(self, id_: int) -> Collection:
        with self._lock:
            if id_ not in self._open:
                if id_ not in self.ids():
                    raise MissingError(f"there is no dataset {id_}")
                self._open[id_] = Collection(self._folder / str(id_))
            return self._open[id_]

    def create(self, name: str) -> int:
        with self._lock:
            id_ = max(self.ids(), default=0) + 1
            self._open[id_] = Collection(self._folder / str(id_), name)
            return id_

    def delete(self, id_: int) -> None:
        with self._lock, guarded(self._folder):
            if self.worker.job.running or self.capturing(id_):
                raise AppError("stop the work in progress first")
            self.get(id_).close()
            shutil.rmtree(self._open.pop(id_).folder)

    def intake(self, id_: int) -> Intake:
        uploads = f"{self.uploads(id_)}{os.sep}"

        def complain(problem: str) -> None:
            self.worker.note(problem.replace(uploads, ""))

        return Intake(self.get(id_), self._camera.detector, complain)

    def uploads(self, id_: int) -> Path:
        """Where files wait to be imported."""
        return self.get(id_).folder / "uploads"

    def import_uploads(self, id_: int, told: Mapping[str, int]) -> None:
        intake, uploads = self.intake(id_), self.uploads(id_)

        def work() -> str:
            asking = False
            try:
                uploads.mkdir(exist_ok=True)
                intake.take(uploads, self.worker.track, told)
                return intake.outcome
            except UnclearClassesError:
                asking = True
                raise
            finally:
                if not asking:
                    shutil.rmtree(uploads, ignore_errors=True)

        self.worker.start("Importing", work)

    def capturing(self, id_: int) -> bool:
        return self._captured == id_ and self._camera.diverted

    def capture(self, id_: int, on: bool) -> None:
        """To be called every few seconds while it should go on."""
        with self._lock:
            if on and not self.capturing(id_):
                self._captured, self._camera.divert_to = id_, self._catcher(id_)
            self._camera.divert_until = time.monotonic() + (CAPTURE_LEASE_S if on else 0)

    def snap(self, id_: int) -> str:
        """For dice that the model cannot yet see, and so never sees come to rest."""
        if (preview := self._camera.preview) is None:
            raise AppError("the camera has no picture")
        intake = self.intake(id_)
        intake.frame(preview.picture, _now(), "")
        return intake.outcome

    def _catcher(self, id_: int) -> Callable[[Scene], None]:
        intake, recording = self.intake(id_), _now()

        def catch(scene: Scene) -> None:
            try:
                intake.scene(scene, _now(), recording)
            except AppError as error:
                self.worker.note(str(error))

        return catch


def _now() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S-%f}"[:-3]
