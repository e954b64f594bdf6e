"""Real labelled photos, and tiles cut from them."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.datasets import yolo
from vision.geometry import boxes
from vision.geometry.crops import window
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
    if source.labels == "none":
        paths = sorted((folder / "images").iterdir())
        return [Photo(path, np.zeros((0, 4)), [], source.upright, False) for path in paths]
    photos = []
    for example in yolo.load(folder):
        shares = np.asarray(example.boxes_xyxy).reshape(-1, 4)
        photo = Photo(
            example.path, shares, [*example.faces], source.upright, source.labels == "all"
        )
        xyxy = boxes.scaled(shares * (photo.picture().shape[1::-1] * 2), source.box_scale)
        photos.append(replace(photo, boxes_xyxy=xyxy))
    return photos


def cut_tile(rng: Generator, photo: Photo, side: int) -> Labelled:
    """A tile near a die or a false alarm, on a die's pips, or just anywhere."""
    picture = photo.picture()
    size_wh = np.array(picture.shape[1::-1])
    alarmed = len(photo.false_alarms_xyxy) > 0 and (not photo.faces or rng.random() < 0.35)
    targets = photo.false_alarms_xyxy if alarmed else photo.boxes_xyxy
    if not len(targets):
        targets = boxes.around(rng.random((1, 2)) * size_wh, size_wh.min() * rng.uniform(0.05, 0.3))
    target = rng.choice(targets)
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
