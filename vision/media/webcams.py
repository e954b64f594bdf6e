"""Cameras on this computer."""

import sys
import time
from collections.abc import Generator

import cv2

from vision.media.frame import Frame

MOST_BAD_FRAMES = 5  # in a row; then it has been unplugged


def webcam_frames(index: int, full_hd: bool) -> Generator[Frame | None, None, None]:
    """Until it fails. None stands for a bad frame."""
    capture, bad = cv2.VideoCapture(index), 0
    width, height = (1920, 1080) if full_hd else (1280, 720)
    try:
        # Many webcams give these sizes at full rate only when compressed.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        while bad < MOST_BAD_FRAMES:
            good, picture = capture.read()
            bad = 0 if good else bad + 1
            yield Frame(picture, time.monotonic()) if good else None
    finally:
        capture.release()


def ask_camera_permission() -> None:
    """macOS shows its permission prompt only to the main thread, so call this from there."""
    if sys.platform == "darwin":
        cv2.VideoCapture(0).release()
