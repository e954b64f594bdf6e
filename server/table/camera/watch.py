"""One thread that watches one feed, and tells the table what comes to rest."""

import logging
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import Literal, Protocol

import numpy as np

from rules.interface import PLAY_AREA, Zone
from rules.phrases import Phrase, _, joined
from server.errors import AppError
from server.table.camera.feeds import Feed, in_real_time
from server.table.camera.recording import Recorder, with_recorded_zones
from server.table.camera.replays import Footage, Replays
from server.table.play import play_area
from server.table.play.blanking import blanked, region
from server.table.play.play_area import WHOLE
from server.table.play.scenes import sighting
from server.table.play.table import Table
from server.table.play.views import CameraView, Check, OutlineView
from vision.arrays import Picture
from vision.detection import aim
from vision.detection.class_names import SIX_FACES
from vision.detection.detector import Detector
from vision.detection.reading import Die, boxes_of
from vision.errors import VisionError
from vision.geometry import boxes
from vision.geometry.crops import resized
from vision.media import Frame
from vision.media.live import StalledError, Watchdog
from vision.media.photos import to_jpeg
from vision.media.webcams import NotAllowedError
from vision.tracking import Activity, Scene, Tracker

PREVIEW_PX = 960
RETRY_S = 3
STILL_PREVIEW_S = 0.43  # between pictures of a table on which nothing moves


@dataclass(frozen=True, eq=False)
class Preview:
    whole: Picture  # only ever shown, so that the play area can be dragged wider
    outlines: list[OutlineView]
    area_now: Callable[[], Zone] = lambda: WHOLE

    @property
    def picture(self) -> Picture:
        return blanked(self.whole, self.area_now())

    @cached_property
    def jpeg(self) -> bytes:
        """Made only when a viewer is ready for it."""
        return to_jpeg(resized(self.whole, min(1, PREVIEW_PX / max(self.whole.shape))), 75)


class Diversion(Protocol):
    """Takes the scenes in place of the table, and may follow the frames for itself."""

    def watch(self, frame: Frame, area: Sequence[float], camera: object) -> None: ...
    def see(self, scene: Scene) -> None: ...
    def finish(self) -> None: ...


class Watcher(Protocol):
    """What a watch needs of the camera that started it."""

    detector: Detector
    table: Table
    recorder: Recorder
    turned: int
    on_change: Callable[[], None]
    other_dice: list[str]

    @property
    def diversion(self) -> Diversion | None: ...


class Watch:
    """Only its own thread sets its attributes, so one that has been replaced disturbs nothing."""

    def __init__(self, camera: Watcher, feed: Feed, after: "Watch | None") -> None:
        self._camera, self._table, self.feed = camera, camera.table, feed
        self.view = CameraView(choice=feed.choice, state="starting")
        self.preview: Preview | None = None
        self.footage = Footage()
        self.checks: list[Check] = []
        self._aim, self._turned = aim.Aim(), camera.turned
        with self._table.reading() as archive:
            self._area = play_area.usual_area(archive) or WHOLE  # that of the latest frame
        self._saved_area: Zone | None = None
        self.die_area = 0.0  # as a share of the picture
        self.stop, self._worked = threading.Event(), False
        previous = after.thread if after else None
        self.thread: threading.Thread = threading.Thread(
            target=self._run, args=[previous], daemon=True
        )
        self.thread.start()

    def _run(self, previous: threading.Thread | None) -> None:
        if previous:
            previous.join(1.5)  # it may hold the same device
        # One for every attempt: a lost connection is a gap in the frames, as in a recording of it.
        feed, tracker, watchdog = self.feed, Tracker(self._camera.detector), Watchdog()
        while not self.stop.is_set():
            stalled, cause, replays = False, "", Replays(self._table.keep_replay, self.footage)
            forbidden = False
            try:
                self._follow(tracker, self._frames(watchdog, replays), replays)
            except StalledError:
                stalled = True
            except VisionError as error:
                cause, forbidden = Phrase(str(error)), isinstance(error, NotAllowedError)
            except Exception:
                logging.getLogger(__name__).exception("Watching %s failed", feed.name)
                tracker = Tracker(self._camera.detector)
                cause = _("The terminal has the details of a fault.")
            replays.finish()
            again = stalled or feed.kind == "live"
            what = feed.ended if self._worked else feed.missing or feed.ended
            if stalled and self._worked:
                what = _("The picture from {name} has frozen.", name=feed.name)
            self._lose(
                cause if forbidden else joined(" ", [what, cause, _("Trying again.") * again])
            )
            if not again or self.stop.wait(0 if stalled else RETRY_S):
                return

    def _frames(self, watchdog: Watchdog, replays: Replays) -> Iterator[tuple[Frame, Picture]]:
        """Those to watch, which are just those that are recorded, each with its whole picture.

        They are blank outside the play area, so nothing that is made from them can show the room.
        """
        frames = self.feed.frames(self._table.resume_time(self.feed.name))
        recorded = self.feed.kind == "recording"
        for frame in in_real_time(frames, self.stop) if recorded else watchdog.moving(frames):
            if self.stop.is_set():
                return
            if frame:
                self._worked = True
                frame = frame if recorded else frame.turned(self._turned)
                self._take_zones(frame)
                zones, whole = self._zones(), frame.picture
                self._take_area(zones[PLAY_AREA], replays)
                if self._area != WHOLE:
                    frame = Frame(blanked(whole, self._area), frame.time)
                yield self._camera.recorder.take(frame, zones, camera=self.stop), whole
            elif self.view.state == "on":
                self._lose(_("Nothing is coming from {name}. Waiting for it.", name=self.feed.name))

    def _follow(
        self, tracker: Tracker, frames: Iterable[tuple[Frame, Picture]], replays: Replays
    ) -> None:
        shown_at = -math.inf
        for frame, whole in frames:
            tracker.detector = self._camera.detector
            scene = tracker.watch(frame, area := astuple(self._area))
            if diversion := self._camera.diversion:
                diversion.watch(frame, area, camera=self.stop)
            if not scene and tracker.still and frame.time - shown_at < STILL_PREVIEW_S:
                continue
            shown_at = frame.time
            if self.view.activity != tracker.activity:
                self._show("on", activity=tracker.activity)
            if scene:
                self._report(scene, replays)
            if scene or self._aim.due(frame.time):
                self._advise(frame, [die for _, die in tracker.dice])
            self.preview = Preview(whole, _outlines(tracker, whole), self._area_now)
            self._camera.on_change()
            replays.take(frame)
        for scene in () if self.stop.is_set() else tracker.finish():
            self._report(scene, replays)
        if (diversion := self._camera.diversion) and not self.stop.is_set():
            diversion.finish()

    def _report(self, scene: Scene, replays: Replays) -> None:
        if diversion := self._camera.diversion:
            diversion.see(scene)
        elif (classes := self._camera.detector.classes) != SIX_FACES:
            names = [classes[die.face - 1] for die in scene.reading.dice]
            self._camera.other_dice = names or self._camera.other_dice
            self._camera.on_change()
        else:
            replays.mark(seen := sighting(scene, self.feed.name, self._area, self._area_now))
            self._unless_stopped(lambda: self._table.see(seen))

    def _unless_stopped(self, change: Callable[[], None]) -> None:
        """The owner is also what stops a watch, so nothing of it comes after that."""
        self._table.owner.run(lambda: None if self.stop.is_set() else change())

    def _zones(self) -> dict[str, Zone]:
        return game.zones if (game := self._table.view) else {PLAY_AREA: self._area}

    def _area_now(self) -> Zone:
        return self._zones()[PLAY_AREA]

    def _take_area(self, area: Zone, replays: Replays) -> None:
        if area != self._area:
            self._area = area
            replays.forget()
        if area != self._saved_area and self.feed.kind != "recording":
            self._saved_area = area
            with suppress(AppError):  # a full disk stops no camera
                self._table.save_setting(play_area.SETTING, play_area.ZONE.dump_json(area).decode())

    def _take_zones(self, frame: Frame) -> None:
        game = self._table.view
        if game and (setup := with_recorded_zones(game.setup, frame)) is not game.setup:
            with suppress(AppError):
                self._table.edit(game.id, None, "", lambda match: match.move_zones(setup.zones))

    def _lose(self, message: str) -> None:
        self._unless_stopped(self._table.lose_sight)
        self._show("ended" if self.feed.kind == "recording" else "missing", message)

    def _advise(self, frame: Frame, dice: list[Die]) -> None:
        rows, columns = region(picture := frame.picture, self._area)
        corner = [columns.start, rows.start] * 2
        moved = [replace(die, box_xyxy=die.box_xyxy - corner) for die in dice]
        checks = self._aim.look(picture[rows, columns], moved, frame.time)
        self.checks = [
            Check(name=Phrase(name), passed=passed, advice=Phrase(advice))
            for name, passed, advice in checks
        ]
        if dice:
            self.die_area = float(np.median(boxes.areas(boxes_of(dice)))) / picture[..., 0].size

    def _show(
        self,
        state: Literal["on", "missing", "ended"],
        message: str = "",
        activity: Activity | None = None,
    ) -> None:
        choice = self.feed.choice
        self.view = CameraView(choice=choice, state=state, message=message, activity=activity)
        if state == "missing":
            self.preview, self.checks = None, []
        self._camera.on_change()


def _outlines(tracker: Tracker, picture: Picture) -> list[OutlineView]:
    size, classes = picture.shape[1::-1] * 2, tracker.detector.classes
    return [
        OutlineView(
            track=track if classes == SIX_FACES else None,
            face=die.face,
            label="".join(classes[die.face - 1 : die.face]) or "?",
            sure=die.sure,
            box=(die.box_xyxy / size).round(4).tolist(),
        )
        for track, die in tracker.dice
    ]
