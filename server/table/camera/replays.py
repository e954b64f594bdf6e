"""Remembers the last two minutes of the picture, to replay the seconds around a scene."""

import math
from collections import deque
from collections.abc import Callable
from typing import TypeAlias

from server.storage.album import Replay
from server.table.play.scenes import Sighting
from vision.geometry.crops import resized
from vision.media import Frame
from vision.media.photos import to_jpeg

BEFORE_S, AFTER_S = 3, 1.5
KEPT_S = 120  # in memory only, for “Save this problem”
STEP_S = 0.095  # every third frame at 30 a second
REPLAY_PX = 560

Footage: TypeAlias = deque[tuple[float, bytes]]  # each frame's time and JPEG


class Replays:
    def __init__(self, keep: Callable[[Sighting, Replay], None], frames: Footage) -> None:
        self._keep, self._frames = keep, frames
        self._waiting: deque[Sighting] = deque()

    def mark(self, sighting: Sighting) -> None:
        self._waiting.append(sighting)

    def forget(self) -> None:
        self._frames.clear()

    def take(self, frame: Frame) -> None:
        while self._frames and not self._frames[-1][0] <= frame.time <= self._frames[0][0] + KEPT_S:
            self._frames.popleft()  # all of them, if the clock has gone back
        if not self._frames or frame.time - self._frames[-1][0] >= STEP_S:
            small = resized(frame.picture, min(1, REPLAY_PX / max(frame.picture.shape)))
            self._frames.append((frame.time, to_jpeg(small, 60)))
        self.finish(frame.time - AFTER_S)

    def finish(self, until: float = math.inf) -> None:
        """Hands over the replays of the scenes up to that time."""
        while self._waiting and (at := self._waiting[0].scene.time) <= until:
            replay = [(time - at, jpeg) for time, jpeg in self._frames if time >= at - BEFORE_S]
            sighting = self._waiting.popleft()
            if replay:
                self._keep(sighting, replay)
