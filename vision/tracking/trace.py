"""Draws what the tracker made of a frame: every track, its state, and each decision's reason."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.media import Frame
from vision.tracking.scene import Scene
from vision.tracking.track import Track
from vision.tracking.tracker import Tracker

COLOURS = {
    "moving": (0, 190, 255),
    "resting": (90, 220, 60),
    "hidden": (255, 170, 60),
    "gone": (80, 80, 255),
}
GREY, WHITE, COVER_TINT = (170, 170, 170), (255, 255, 255), (90, 0, 70, 0)
TRACE_PX = 1280  # so that there is room for words
LINE_PX = 15
GONE_SHOWN_S = 0.4


def traced(frame: Frame, tracker: Tracker, last_scene: Scene | None) -> Picture:
    zoom = TRACE_PX / max(frame.picture.shape)
    picture = cv2.resize(frame.picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    if follower := tracker.follower:
        left, top = (follower.shot.corner_xy * zoom).astype(int).tolist()
        height, width = (round(side * zoom) for side in follower.shot.picture.shape[:2])
        watched = picture[top : top + height, left : left + width]
        mask = cv2.resize(follower.cover.mask.astype(np.uint8), watched.shape[1::-1])
        watched[:] = cv2.add(watched, COVER_TINT, watched.copy(), mask)
        for track in follower.tracks:
            if track.state == "gone" and frame.time - track.left_at > GONE_SHOWN_S:
                continue
            box = follower.shot.in_frame(track.rest.die).box_xyxy * zoom
            left, top, right, bottom = box.round().astype(int).tolist()
            doubted = track.furniture or not (track.number or track.counts)
            colour = GREY if doubted else COLOURS[track.state]
            cv2.rectangle(picture, (left, top), (right, bottom), colour, 1)
            _write(picture, _about(track), left, bottom + LINE_PX, colour)
    _write(picture, [f"{frame.time:.2f} s: {tracker.reason}", _summary(last_scene)], 8, 20, WHITE)
    return picture


def _about(track: Track) -> list[str]:
    die, name = track.rest.die, f"#{track.number}: " if track.number else ""
    where = track.state if track.rest.on_table else "in a hand"
    state = "furniture" if track.furniture else where
    return [f"{name}a {die.face} ({die.confidence:.2f}) {state}", track.reason]


def _summary(scene: Scene | None) -> str:
    if not scene:
        return "no scene yet"
    dice = ", ".join(f"a {r.die.face} {r.motion}" for r in scene.dice) or "no dice"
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
