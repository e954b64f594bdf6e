"""What to change about the camera or the light, judged from a picture and the dice in it."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision import boxes
from vision.arrays import Floats, Picture
from vision.crops import window
from vision.reading import Die, boxes_of

SMALLEST_DIE_PX = 22
DARK = 55  # the level of the picture's brightest parts
BURNT_OUT = 0.2  # share of the picture
BLURRED = 0.72
LOW_VIEW = 1.17  # a die's height over its width


def advice(picture: Picture, dice: Sequence[Die]) -> Iterator[str]:
    sample = picture[::8, ::8]
    if np.percentile(sample.max(axis=2), 99.7) < DARK:
        yield "The picture is dark. Switch on a lamp."
    if (sample.min(axis=2) > 250).mean() > BURNT_OUT:
        yield "There is glare on the table. Move the lamp, or put down a cloth."
    if not dice:
        return
    xyxy = boxes_of(dice)
    if np.median(boxes.sides(xyxy)) < SMALLEST_DIE_PX:
        yield "The dice look too small. Move the camera closer."
    elif np.median([_blur(picture, box) for box in xyxy[:8]]) > BLURRED:
        yield "The dice are blurred. Wipe the lens, or move the camera until it can focus."
    widths, heights = boxes.sizes_wh(xyxy).T
    if len(dice) > 2 and np.median(heights / widths) > LOW_VIEW:
        yield "The camera sees the dice from low down. Raise it, to look down on them."
    if xyxy[:, :2].min() < 1 or (xyxy[:, 2:] > np.subtract(picture.shape[1::-1], 1)).any():
        yield "A die is at the edge of the picture. Move it in, or move the camera back."


def _blur(picture: Picture, box: Floats) -> float:
    """How much of a die's detail survives more blur: near 1 if it had none to lose."""
    crop = window(picture, boxes.centres(box), float(boxes.sides(box)), 32).astype(np.float32)
    sharp, soft = (cv2.Laplacian(cv2.GaussianBlur(crop, (0, 0), s), -1).std() for s in (0.6, 1.1))
    return float(soft / (sharp + 1e-6))
