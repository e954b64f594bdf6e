"""Draws what the tracker made of a frame: every track, its state, and each decision's reason."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.sources import Frame
from vision.tracking.scene import Scene
from vision.tracking.track import Track
from vision.tracking.tracker import IDLE_STEP_S, Tracker

COLOURS = {
    "moving": (0, 190, 255),
    "resting": (90, 220, 60),
    "hidden": (255, 170, 60),
    "gone": (80, 80, 255),
}
GREY, WHITE, COVER_TINT = (170, 170, 170), (255, 255, 255), (90, 0, 70, 0)
LEAST_PX = 1280  # so that there is room for words
LINE_PX = 15
GONE_SHOWN_S = 0.4


def traced(frame: Frame, tracker: Tracker, last_scene: Scene | None) -> Picture:
    zoom = LEAST_PX / max(frame.picture.shape)
    picture = cv2.resize(frame.picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    shot, reason = tracker.shot, "the picture is black"
    if shot and frame.time - shot.time < IDLE_STEP_S:
        reason = tracker.reporter.reason
        mask = cv2.resize(tracker.cover.mask.astype(np.uint8), picture.shape[1::-1])
        cv2.add(picture, COVER_TINT, picture, mask)
        for track in tracker.tracks:
            if track.state == "gone" and frame.time - track.left_at > GONE_SHOWN_S:
                continue
            box = shot.in_frame(track.rest.die).box_xyxy * zoom
            left, top, right, bottom = box.round().astype(int).tolist()
            doubted = track.furniture or not (track.number or track.counts)
            colour = GREY if doubted else COLOURS[track.state]
            cv2.rectangle(picture, (left, top), (right, bottom), colour, 1)
            _write(picture, _about(track), left, bottom + LINE_PX, colour)
    _write(picture, [f"{frame.time:.2f} s: {reason}", _summary(last_scene)], 8, 20, WHITE)
    return picture


def _about(track: Track) -> list[str]:
    die, name = track.rest.die, f"#{track.number} " if track.number else ""
    state = "furniture" if track.furniture else track.state
    if not track.rest.on_table:
        state = "in a hand"
    return [f"{name}{die.face} ({die.confidence:.2f}) {state}", track.reason]


def _summary(scene: Scene | None) -> str:
    if not scene:
        return "no scene yet"
    dice = ", ".join(f"{resting.die.face} {resting.motion}" for resting in scene.dice) or "no dice"
    gap = ", after a time of not looking" if scene.after_gap else ""
    return f"scene at {scene.frame.time:.2f} s: {dice}{gap}"


def _write(picture: Picture, lines: list[str], x: int, y: int, colour: tuple[int, ...]) -> None:
    for at, line in enumerate(lines):
        (width, height), below = cv2.getTextSize(line, cv2.FONT_HERSHEY_SIMPLEX, 0.42, 1)
        base = y + at * LINE_PX
        picture[max(0, base - height) : max(0, base + below), max(0, x) : max(0, x + width)] //= 3
        cv2.putText(
            picture, line, (x, base), cv2.FONT_HERSHEY_SIMPLEX, 0.42, colour, 1, cv2.LINE_AA
        )
