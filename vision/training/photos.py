"""Real labelled photos, and tiles cut from them."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision import boxes
from vision.arrays import Floats, Picture
from vision.crops import window
from vision.render.tile import Labelled
from vision.training.recipe import PhotoSet

LEGIBLE_PX = 19


@dataclass(frozen=True)
class Photo:
    path: Path
    boxes_xyxy: Floats
    faces: list[int]  # 0 where the face is unknown or disputed
    upright: bool
    complete: bool  # every die in it has a box
    false_alarms_xyxy: Floats = field(default_factory=lambda: np.zeros((0, 4)))

    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(np.fromfile(self.path, np.uint8), cv2.IMREAD_COLOR))


def load_set(folder: Path, source: PhotoSet) -> list[Photo]:
    """A YOLO set whose classes 0 to 5 are faces 1 to 6. A polygon row gives its bounding box."""
    photos = []
    for path in sorted((folder / "images").iterdir()):
        photo = Photo(path, np.zeros((0, 4)), [], source.upright, source.labels == "all")
        if source.labels != "none":
            text = (folder / "labels" / f"{path.stem}.txt").read_text(encoding="utf-8")
            rows = [np.array(line.split(), float) for line in text.splitlines() if line.strip()]
            xyxy = np.reshape([_box(row[1:]) for row in rows], (-1, 4))
            xyxy = boxes.scaled(xyxy * np.tile(photo.picture().shape[1::-1], 2), source.box_scale)
            photo = replace(photo, boxes_xyxy=xyxy, faces=[int(row[0]) + 1 for row in rows])
        photos.append(photo)
    return photos


def _box(numbers: Floats) -> Floats:
    if len(numbers) == 4:
        return boxes.around(numbers[:2], numbers[2:])
    points = numbers.reshape(-1, 2)
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def cut_tile(rng: Generator, photo: Photo, side: int) -> Labelled:
    """A tile near a die or a false alarm, on a die's pips, or just anywhere."""
    picture = photo.picture()
    size_wh = np.array(picture.shape[1::-1])
    alarmed = len(photo.false_alarms_xyxy) > 0 and rng.random() < 0.35
    target = rng.choice(photo.false_alarms_xyxy if alarmed else photo.boxes_xyxy)
    target_px = np.exp(rng.uniform(np.log(22), np.log(68)))
    if not alarmed and boxes.sides(target) > 60 and rng.random() < 0.15:
        target_px = rng.uniform(140, 300)
    span = min(side * float(boxes.sides(target)) / target_px, 2.0 * size_wh.max())
    centre = boxes.centres(target) + rng.uniform(-0.35, 0.35, 2) * span
    if not alarmed and rng.random() < 0.1:
        centre = rng.random(2) * size_wh
    slack = np.maximum(size_wh - span, 0) / 2
    centre = np.clip(centre, size_wh / 2 - slack, size_wh / 2 + slack)
    origin, zoom = np.tile(np.round(centre - round(span) / 2), 2), side / round(span)
    xyxy = (photo.boxes_xyxy - origin) * zoom
    faces = np.where(boxes.sides(photo.boxes_xyxy) < LEGIBLE_PX, 0, photo.faces).tolist()
    return Labelled(window(picture, centre, span, side), xyxy, faces, photo.upright)


def cut_background(rng: Generator, photo: Photo, side: int) -> Picture | None:
    """A part of the photo with no die in it, if one turns up."""
    picture = photo.picture()
    size_wh = np.array(picture.shape[1::-1])
    for _ in range(8):
        span = size_wh.min() * rng.uniform(0.15, 0.6)
        centre = rng.uniform(span / 2, size_wh - span / 2)
        area = boxes.around(centre, span)[None]
        if not boxes.shared_area(area, boxes.scaled(photo.boxes_xyxy, 1.6)).any():
            return np.rot90(window(picture, centre, span, side), int(rng.integers(4))).copy()
    return None
