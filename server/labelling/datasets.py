"""The datasets in the data folder, and the work going on in them."""

import shutil
import threading
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from server.errors import AppError, MissingError, StorageError
from server.labelling.capture import Capture, now
from server.labelling.collection import DATABASE, Collection, stale
from server.labelling.delivery import Delivery
from server.labelling.found import Answers
from server.labelling.ids import keep_last, new_id
from server.labelling.importing import Import
from server.labelling.intake import Intake
from server.labelling.jobs import MORE, MOST_NOTES, Job, Worker
from server.labelling.models import TaughtModels
from server.labelling.uploads import join
from server.storage.database import guarded
from server.table.camera.camera import Camera
from vision.detection.class_names import SIX_FACES, Classes
from vision.detection.detector import BoxFinder, Detector
from vision.errors import VisionError

CAPTURE_LEASE_S = 8  # capture stops by itself once its page is closed, so that games are scored
UPLOADS = "uploads"
CUT_SHORT = (
    "Dicekeeper stopped before an import was finished. Add the same files again: "
    "the pictures that went in will not be doubled."
)


class Datasets:
    def __init__(self, folder: Path, camera: Camera) -> None:
        self._folder, self._camera = folder, camera
        self._models = TaughtModels(folder.with_name("models"))
        self._lock = threading.RLock()
        self._open: dict[int, Collection] = {}
        self._waiting: dict[int, Import] = {}
        self._capture: Capture | None = None
        self.workers = defaultdict[int, Worker](Worker)
        with suppress(OSError):
            keep_last(folder)

    def ids(self) -> list[int]:
        folders = (path.parent.name for path in self._folder.glob(f"*/{DATABASE}"))
        return sorted(int(name) for name in folders if name.isdecimal())

    def get(self, id_: int) -> Collection:
        with self._lock:
            if id_ not in self._open:
                if id_ not in self.ids():
                    raise MissingError(f"there is no dataset {id_}")
                self._open[id_] = Collection(self._folder / str(id_))
                self._tidy(id_)
            return self._open[id_]

    def create(self, name: str, classes: Classes) -> int:
        with self._lock, guarded(self._folder):
            id_ = new_id(self._folder)
            try:
                self._open[id_] = Collection(self._folder / str(id_), name, classes)
            except StorageError:
                shutil.rmtree(self._folder / str(id_), ignore_errors=True)
                raise
            return id_

    def delete(self, id_: int, name: str | None) -> None:
        """The name is as the person saw it: after a backup is put back, the id is not enough."""
        with self._lock, guarded(self._folder):
            if name not in (None, self.get(id_).name):
                raise stale("the list of datasets")
            if self.workers[id_].job.running or self.capturing(id_):
                raise AppError("stop the work in progress first")
            keep_last(self._folder)
            self.get(id_).close()
            self.drop_uploads(id_)
            shutil.rmtree(self._open.pop(id_).folder)

    def detector_for(self, classes: Classes) -> Detector:
        """The one in use. For other dice, the newest taught them, or else only the locator."""
        if classes == SIX_FACES:
            return self._camera.detector if self._camera.detector.classes == classes else Detector()
        for model, report in self._models.reports().items():
            if report.classes == classes:
                return Detector(self._models.path(model))
        return BoxFinder()

    def intake(self, id_: int, shown: int = 0) -> Intake:
        collection = self.get(id_)
        if shown > len(collection.classes):
            raise AppError("the dataset has no such class")
        detector = BoxFinder() if shown else self.detector_for(collection.classes)
        return Intake(collection, detector, self.workers[id_].note, shown)

    def uploads(self, id_: int) -> Path:
        """Where files arrive, to join those that wait to be imported."""
        return self.get(id_).folder / UPLOADS / "arriving"

    def drop_uploads(self, id_: int) -> None:
        self._forget_uploads(id_)
        self.workers[id_].job = Job()

    def import_uploads(self, id_: int, answers: Answers, preview: bool) -> None:
        """Unless something is in doubt, or only a preview is wanted: then it waits for answers."""
        collection, batch, worker = self.get(id_), self.uploads(id_), self.workers[id_]

        def work() -> str:
            if batch.exists() or id_ not in self._waiting:
                join(batch, sent := batch.with_name("sent"))
                delivery = Delivery(sent, batch.parent, worker.track)
                self._waiting[id_] = Import(collection, delivery, self.detector_for)
            found = self._waiting[id_].survey(answers, worker.track)
            if preview or found.unclear or found.in_doubt(answers):
                for listed in (found.problems, found.left_out):
                    listed[MOST_NOTES:] = [MORE] * (len(listed) > MOST_NOTES)
                worker.job.found = found
                return ""
            for problem in found.problems:
                worker.note(problem)
            return self._waiting[id_].store(worker.track, worker.note).outcome

        def work_and_tidy() -> str:
            try:
                return work()
            except VisionError as error:
                raise AppError(self._waiting[id_].brief(str(error))) from error
            finally:
                if not worker.job.found:
                    self._forget_uploads(id_)

        worker.start("Importing", work_and_tidy)

    def capturing(self, id_: int) -> Capture | None:
        capture = self._capture if self._camera.diverted else None
        return capture if capture and capture.intake.collection is self._open.get(id_) else None

    def capture(self, id_: int, on: bool, shown: int) -> None:
        """To be called every few seconds while it should go on."""
        with self._lock:
            before = self.capturing(id_)
            if on and not (before and before.intake.shown == shown):
                intake, recording = self.intake(id_, shown), before.recording if before else now()
                self._capture = Capture(intake, recording, intake.detector != self._camera.detector)
                self._camera.divert_to = self._capture
            if on or (self._capture and self._capture.intake.collection is self._open.get(id_)):
                self._camera.divert_until = time.monotonic() + (CAPTURE_LEASE_S if on else 0)

    def snap(self, id_: int, shown: int) -> str:
        """For dice that the model cannot yet see, and so never sees come to rest."""
        if (preview := self._camera.preview) is None:
            raise AppError("the camera has no picture")
        intake, capture = self.intake(id_, shown), self.capturing(id_)
        intake.frame(preview.picture, now(), capture.recording if capture else "")
        return intake.outcome

    def _forget_uploads(self, id_: int) -> None:
        self._waiting.pop(id_, None)
        shutil.rmtree(self.uploads(id_).parent, ignore_errors=True)

    def _tidy(self, id_: int) -> None:
        """After a Dicekeeper that was stopped in the middle of something."""
        folder = self._open[id_].folder
        if (folder / UPLOADS).exists():
            self.workers[id_].job = Job(outcome=CUT_SHORT)
        for leftover in [folder / UPLOADS, *folder.glob("unpacked*")]:
            shutil.rmtree(leftover, ignore_errors=True)
        for leftover in [*folder.glob("export*.zip"), *folder.glob("pictures/*.partial")]:
            with suppress(OSError):
                leftover.unlink()
