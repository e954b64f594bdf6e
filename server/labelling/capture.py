"""One spell of saving what comes to rest in front of the camera."""

import threading
import time
from collections.abc import Callable, Iterator
from datetime import datetime

from server.camera.camera import Camera
from server.errors import AppError
from server.labelling.intake import Intake
from vision.media import Frame
from vision.tracking import Scene, Tracker

LOOK_EVERY_S = 0.01


class Capture:
    def __init__(self, camera: Camera, intake: Intake, recording: str) -> None:
        self.intake, self.recording, self._camera = intake, recording, camera
        self._leftovers, self._first = set[int](), True
        self._catch: Callable[[Scene], None] = self._save
        if intake.detector is not camera.detector:  # whose model may not see these dice at all
            self._catch = lambda scene: None
        camera.divert_to = self._catch

    def start(self) -> None:
        """Once the camera's scenes are diverted."""
        if self._catch != self._save:
            threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        for scene in Tracker(self.intake.detector).scenes(self._frames()):
            if self._current:
                self._save(scene)

    @property
    def _current(self) -> bool:
        return self._camera.diverted and self._camera.divert_to is self._catch

    def _frames(self) -> Iterator[Frame]:
        last = None
        while self._current:
            if (preview := self._camera.preview) and preview is not last:
                yield Frame((last := preview).picture, time.monotonic())
            else:
                time.sleep(LOOK_EVERY_S)

    def _save(self, scene: Scene) -> None:
        # Dice that lay there before a class was called for still show the one before.
        if self._first or not scene.after_gap:
            self._leftovers |= {die.track for die in scene.dice if die.motion == "found"}
        self._first = False
        try:
            if self.intake.shown and any(die.track in self._leftovers for die in scene.dice):
                raise AppError("Not saved: some dice lay there already. Throw them again.")
            self.intake.scene(scene, now(), self.recording)
        except AppError as error:
            self.intake.complain(str(error))


def now() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S-%f}"[:-3]
