"""What to change about the camera or the light, judged from a picture and the dice in it."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.detection.reading import Die, boxes_of
from vision.geometry import boxes
from vision.geometry.crops import window

SMALLEST_DIE_PX = 24
DARK = 55  # the level of the picture's brightest parts
BURNT_OUT = 0.2  # share of the picture
BLURRED = 0.72
LOW_VIEW = 0.7  # a pip's width over its length
SHAKY = 0.004  # how far the picture moves between looks, as a share of its width
SHAKES = 2  # of the last few looks; one is only a knock
LOOKS = 4
THUMBNAIL = 160, 120


class Check(NamedTuple):
    name: str
    passed: bool | None  # none until there are dice to judge by
    advice: str  # for when it fails


def checks(picture: Picture, dice: Sequence[Die]) -> list[Check]:
    sample = picture[::8, ::8]
    lit = bool(np.percentile(sample.max(axis=2), 99.7) >= DARK)
    matt = bool((sample.min(axis=2) > 250).mean() <= BURNT_OUT)
    large = sharp = overhead = inside = None
    if dice:
        xyxy = boxes_of(dice)
        large = bool(np.median(boxes.sides(xyxy)) >= SMALLEST_DIE_PX)
        if large:
            sharp = bool(np.median([_blur(picture, box) for box in xyxy[:8]]) <= BLURRED)
        if sharp:
            overhead = _pip_roundness(picture, xyxy[:8]) >= LOW_VIEW
        far_edges = np.subtract(picture.shape[1::-1], 1)
        inside = bool(xyxy[:, :2].min() >= 1 and (xyxy[:, 2:] <= far_edges).all())
    return [
        Check("Enough light", lit, "The picture is dark. Switch on a lamp."),
        Check("No glare", matt, "There is glare on the table. Move the lamp, or put down a cloth."),
        Check("Dice large enough", large, "The dice look too small. Move the camera closer."),
        Check(
            "In focus",
            sharp,
            "The dice are blurred. Wipe the lens, or move the camera until it can focus.",
        ),
        Check(
            "Seen from above",
            overhead,
            "The camera sees the dice from low down. Raise it, to look down on them.",
        ),
        Check(
            "All in view",
            inside,
            "A die is at the edge of the picture. Move it in, or move the camera back.",
        ),
    ]


class Steadiness:
    """Whether the whole picture keeps shifting, as it does when the camera is held or wobbles."""

    def __init__(self) -> None:
        self._last: Floats | None = None
        self._shaken = deque[bool](maxlen=LOOKS)

    def check(self, picture: Picture) -> Check:
        small = cv2.resize(picture[::3, ::3], THUMBNAIL, interpolation=cv2.INTER_AREA)
        grey = small.mean(axis=2, dtype=np.float32)
        if self._last is not None:
            shift, agreement = cv2.phaseCorrelate(self._last, grey)
            self._shaken.append(agreement > 0.3 and math.hypot(*shift) > SHAKY * THUMBNAIL[0])
        self._last = grey
        steady = sum(self._shaken) < SHAKES if len(self._shaken) >= SHAKES else None
        return Check(
            "Steady", steady, "The picture keeps moving. Fix the camera to something firm."
        )


def _blur(picture: Picture, box: Floats) -> float:
    """How much of a die's detail survives more blur: near 1 if it had none to lose."""
    crop = window(picture, boxes.centres(box), float(boxes.sides(box)), 32).astype(np.float32)
    sharp, soft = (cv2.Laplacian(cv2.GaussianBlur(crop, (0, 0), s), -1).std() for s in (0.6, 1.1))
    return float(soft / (sharp + 1e-6))


def _pip_roundness(picture: Picture, dice_xyxy: Floats) -> float:
    """1 from overhead. From low down, the pips on every face are squashed."""
    axes = []
    for box in dice_xyxy:
        crop = window(picture, boxes.centres(box), float(boxes.sides(box)), 64)
        crop = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
        brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (17, 17))
        dark, pale = (
            cv2.morphologyEx(crop, kind, brush) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
        )
        middle = crop[16:48, 16:48]
        spots = dark if middle.mean() < np.median(middle) else pale
        mask = (spots > spots.max() * 0.5).astype(np.uint8)
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            if cv2.contourArea(outline) > 6 and outline.min() > 1 and outline.max() < 62:
                axes.append(sorted(cv2.fitEllipse(outline)[1]))
    if len(axes) < 4:
        return 1
    widths, lengths = np.transpose(axes)
    return float(np.quantile(widths / lengths, 0.7))
