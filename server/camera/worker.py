"""The vision worker: watches one feed and tells the table what comes to rest."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from rules.scene import Zone
from server.camera import feeds
from server.camera.feeds import Feed
from server.camera.recording import Recorder, with_recorded_zones
from server.camera.replays import Replays
from server.errors import AppError
from server.games.setup import PLAY_AREA
from server.play.scenes import sighting
from server.play.table import Table
from server.play.views import CameraView, OutlineView
from vision.arrays import Picture
from vision.detection import aim
from vision.detection.detector import Detector, resized
from vision.detection.reading import Die, boxes_of
from vision.errors import VisionError
from vision.geometry import boxes
from vision.media import Frame
from vision.media.live import StalledError, Watchdog
from vision.media.photos import to_jpeg
from vision.tracking import WHOLE_PICTURE, Scene, Tracker

PREVIEW_PX = 960
RETRY_S = 3
STILL_PREVIEW_S = 0.25  # between pictures of a table on which nothing moves
ADVICE_EVERY_S = 1


@dataclass(frozen=True, eq=False)
class Preview:
    picture: Picture
    outlines: list[OutlineView]

    @cached_property
    def jpeg(self) -> bytes:
        """Made only when a viewer is ready for it."""
        return to_jpeg(resized(self.picture, min(1, PREVIEW_PX / max(self.picture.shape))), 75)


class Camera:
    def __init__(
        self, detector: Detector, table: Table, recorder: Recorder, on_change: Callable[[], None]
    ) -> None:
        self.recorder = recorder
        self.detector, self._table, self._on_change = detector, table, on_change
        # Held while a worker reports, so that one that has been replaced reports nothing more.
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._worker: threading.Thread | None = None
        self.feed: Feed | None = None
        self.view = CameraView(choice="off", state="off")
        self.preview: Preview | None = None
        self.advice: list[str] = []
        self.die_area = 0.0  # as a share of the picture
        # Until that time, scenes go there in place of the table.
        self.divert_to: Callable[[Scene], None] = lambda scene: None
        self.divert_until = 0.0

    @property
    def diverted(self) -> bool:
        return time.monotonic() < self.divert_until

    def use(self, feed: Feed | None) -> None:
        with self._lock:
            self._stop.set()
            self._stop = threading.Event()
            self._table.lose_sight()
            self.feed, self.preview, self.advice, self.die_area = feed, None, [], 0
            self.view = CameraView(choice="off", state="off")
            if feed:
                self.view = CameraView(choice=feed.choice, state="starting")
                args = (feed, self._stop, self._worker)
                self._worker = threading.Thread(target=self._run, args=args, daemon=True)
                self._worker.start()
        self._on_change()

    def close(self) -> None:
        self.use(None)
        if self._worker:
            self._worker.join(2)
        self.recorder.stop()

    def _run(self, feed: Feed, stop: threading.Event, previous: threading.Thread | None) -> None:
        if previous:
            previous.join(1.5)  # it may hold the same device
        # One for every attempt: a lost connection is a gap in the frames, as in a recording of it.
        tracker, watchdog, worked = Tracker(self.detector), Watchdog(), threading.Event()
        while not stop.is_set():
            stalled, cause, replays = False, "", Replays(self._table.keep_replay)
            try:
                self._watch(
                    feed, stop, tracker, self._frames(feed, stop, watchdog, worked), replays
                )
            except StalledError:
                stalled = True
            except VisionError as error:
                cause = str(error)
            except Exception:
                logging.getLogger(__name__).exception("Watching %s failed", feed.name)
                tracker, cause = Tracker(self.detector), "The terminal has the details of a fault."
            replays.finish()
            again = stalled or feed.kind == "live"
            what = feed.ended if worked.is_set() else feed.missing or feed.ended
            if stalled and worked.is_set():
                what = f"The picture from {feed.name} has frozen."
            self._lose(feed, stop, f"{what} {cause}".strip() + " Trying again." * again)
            if not again or stop.wait(0 if stalled else RETRY_S):
                return

    def _frames(
        self, feed: Feed, stop: threading.Event, watchdog: Watchdog, worked: threading.Event
    ) -> Iterator[Frame]:
        """Those to watch, which are just those that are recorded."""
        frames = feed.frames(self._table.resume_time(feed.name))
        recorded = feed.kind == "recording"
        for frame in feeds.in_real_time(frames, stop) if recorded else watchdog.moving(frames):
            if stop.is_set():
                return
            if frame:
                worked.set()
                self._take_zones(frame)
                game = None if self.diverted else self._table.view
                zones = game.zones if game else {PLAY_AREA: Zone(*WHOLE_PICTURE)}
                yield self.recorder.take(frame, zones, camera=stop)
            elif self.view.state == "on":
                self._lose(feed, stop, f"Nothing is coming from {feed.name}. Waiting for it.")

    def _take_zones(self, frame: Frame) -> None:
        game = self._table.view
        if game and (setup := with_recorded_zones(game.setup, frame)) is not game.setup:
            with suppress(AppError), self._table.editing(game.id, None) as match:
                match.move_zones(setup.zones)

    def _watch(
        self,
        feed: Feed,
        stop: threading.Event,
        tracker: Tracker,
        frames: Iterable[Frame],
        replays: Replays,
    ) -> None:
        shown_at = advised_at = -math.inf
        for frame in frames:
            tracker.detector = self.detector
            game = None if self.diverted else self._table.view
            scene = tracker.watch(frame, astuple(game.zones[PLAY_AREA]) if game else WHOLE_PICTURE)
            if not scene and tracker.still and frame.time - shown_at < STILL_PREVIEW_S:
                continue
            shown_at = frame.time
            with self._lock:
                if stop.is_set():
                    break
                if self.view.state != "on":
                    self._show(feed, "on")
                if scene:
                    self._report(scene, feed, replays)
                if tracker.still and frame.time - advised_at > ADVICE_EVERY_S:
                    advised_at = frame.time
                    self._advise(frame.picture, [die for _, die in tracker.dice])
                self.preview = Preview(frame.picture, _outlines(tracker, frame.picture))
            self._on_change()
            replays.take(frame)
        with self._lock:
            for scene in () if stop.is_set() else tracker.finish():
                self._report(scene, feed, replays)

    def _report(self, scene: Scene, feed: Feed, replays: Replays) -> None:
        if self.diverted:
            self.divert_to(scene)
        else:
            replays.mark(seen := sighting(scene, feed.name))
            self._table.see(seen)

    def _lose(self, feed: Feed, stop: threading.Event, message: str) -> None:
        with self._lock:
            if not stop.is_set():
                self._table.lose_sight()
                self._show(feed, "ended" if feed.kind == "recording" else "missing", message)

    def _advise(self, picture: Picture, dice: list[Die]) -> None:
        self.advice = list(aim.advice(picture, dice))
        if dice:
            self.die_area = float(np.median(boxes.areas(boxes_of(dice)))) / picture[..., 0].size

    def _show(
        self, feed: Feed, state: Literal["on", "missing", "ended"], message: str = ""
    ) -> None:
        self.view = CameraView(choice=feed.choice, state=state, message=message)
        if state == "missing":
            self.preview = None
        self._on_change()


def _outlines(tracker: Tracker, picture: Picture) -> list[OutlineView]:
    size = picture.shape[1::-1] * 2
    return [
        OutlineView(
            track=track, face=die.face, sure=die.sure, box=(die.box_xyxy / size).round(4).tolist()
        )
        for track, die in tracker.dice
    ]
