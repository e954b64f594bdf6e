"""What single frames cost, within this process."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from server.cli.commands.terminal import complain, with_progress
from server.table.camera.watch import STILL_PREVIEW_S, Preview
from vision.arrays import Picture
from vision.detection.detector import Detector
from vision.detection.own_model import YoloNetwork, exported
from vision.errors import VisionError
from vision.media import Frame, VideoFile
from vision.render.film import FPS, Film, Stage, wobbled
from vision.render.table import ornate
from vision.tracking import Tracker

STAGE = Stage((1280, 720), dice_across=28, landing_ltrb=(0.05, 0.08, 0.95, 0.92))
REPEATS = 200
STILL_S = 20


def beside_baseline(detector: Detector) -> tuple[float, float | None]:
    """Milliseconds to find and read the dice of a whole frame, and for a stock detector to."""
    pictures = [_thrown(8, seed) for seed in range(10)]
    ours = _reading(detector, pictures, 8)
    try:
        with TemporaryDirectory() as folder:
            stock = YoloNetwork(exported(Path(folder) / "yolo11n.yaml", "the baseline", 384, 640))
    except VisionError as error:
        complain(error)
        return _times(pictures, ours)[0], None
    own_time, stock_time = _times(pictures, ours, stock.detect)
    return own_time, stock_time


def scaled_up(detector: Detector) -> tuple[float, float]:
    """Milliseconds for a frame with 80 dice, and for one with ten times the pixels."""
    crowded = [_thrown(80, 0)]
    large = [cv2.resize(_thrown(8, 0), None, fx=10**0.5, fy=10**0.5)]
    return _times(crowded, _reading(detector, crowded, 80))[0], _times(
        large, _reading(detector, large, 8)
    )[0]


def on_a_pattern(detector: Detector) -> float:
    """Milliseconds for a frame of which no part is bare table, and so none can be left out."""
    rug = replace(STAGE, table=ornate(np.random.default_rng(0), STAGE.size_wh))
    pictures = [_thrown(8, 0, rug)]
    return _times(pictures, _reading(detector, pictures, 8))[0]


def still_share_of_core(detector: Detector, wobble_px: float = 0) -> float:
    """Watching, and making the pictures for a display."""
    film, tracker = Film(0, STAGE), Tracker(detector)
    for frame in chain(film.wait(0.2), film.throw([1, 2, 3, 4, 5, 6, 1, 2]), film.wait(3)):
        tracker.watch(frame)
    pictures = cycle([wobbled(frame, wobble_px).picture for frame in film.wait(1)])
    start = time.process_time()
    for at in range(STILL_S * FPS):
        tracker.watch(frame := Frame(next(pictures), film.time + at / FPS))
        if not tracker.still or at % round(STILL_PREVIEW_S * FPS) == 0:
            assert Preview(frame.picture, []).jpeg
    return (time.process_time() - start) / STILL_S


def through_tracker(detector: Detector, clip: Path) -> tuple[float, float]:
    """Milliseconds for a frame of a video, decoding aside: the mean and the 95th percentile."""
    tracker, times = Tracker(detector), []
    try:
        video = VideoFile(clip, complain)
        for frame in with_progress(video.frames(), "Timing the clip", video.frame_count):
            start = time.perf_counter()
            tracker.watch(frame)
            times.append((time.perf_counter() - start) * 1000)
        if not times:
            raise VisionError("no frame could be decoded")
    except VisionError as error:
        raise VisionError(f"{clip}: {error}") from error
    return float(np.mean(times)), float(np.percentile(times, 95))


def _thrown(dice: int, seed: int, stage: Stage = STAGE) -> Picture:
    *_, last = Film(seed, stage).throw([1 + n % 6 for n in range(dice)])
    return last.picture


def _reading(
    detector: Detector, pictures: Sequence[Picture], dice: int
) -> Callable[[Picture], object]:
    die_px = 1.25 * pictures[0].shape[1] / STAGE.dice_across  # a turned die's box is wider
    found = [len(detector.read_at(picture, die_px).dice) for picture in pictures]
    if min(found) < dice:
        complain(f"only {min(found)} of {dice} dice were found, so that time flatters")
    return lambda picture: detector.read_at(picture, die_px)


def _times(pictures: Sequence[Picture], *jobs: Callable[[Picture], object]) -> list[float]:
    """Each job's median. They take turns, so that the machine's moods fall on all alike."""
    taken: list[list[float]] = [[] for _ in jobs]
    for repeat in with_progress(range(REPEATS), "Timing frames", REPEATS):
        for job, times in zip(jobs, taken, strict=True):
            start = time.perf_counter()
            job(pictures[repeat % len(pictures)])
            times.append((time.perf_counter() - start) * 1000)
    return [median(times) for times in taken]
