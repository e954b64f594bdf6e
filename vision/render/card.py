"""A playing card that pictures dice. The design is our own."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.render.die import Die, lying, turn
from vision.render.paint import Sprite, hsv, noise, paste, to_canvas, to_picture
from vision.render.style import Light, Style

SIZE_EDGES = np.array([3.7, 5.6])
FLAT_LIGHT = Light(ambient=1)


@dataclass(frozen=True)
class Card:
    sprite: Sprite
    boxes_xyxy: Floats  # of the pictured dice, from the card's centre


def draw_card(rng: Generator, faces: Sequence[int], points: int, edge_px: float) -> Card:
    """Up to six dice, each `edge_px` wide, above the points."""
    size = (SIZE_EDGES * edge_px).astype(int)
    width, height = size.tolist()
    ground = hsv(rng.random(), rng.uniform(0.4, 0.95), rng.uniform(0.35, 0.9))
    swirl = 1 + 0.15 * rng.random() * noise(rng, (width, height), (edge_px, edge_px))
    print_ = to_picture(swirl[..., None] * ground)
    white, weight = (240, 240, 240), 1 + int(edge_px / 14)
    cv2.rectangle(print_, (0, 0), (width, height), white, int(edge_px * rng.uniform(0.05, 0.3)) + 1)
    corner = (int(width / 2 - len(str(points)) * edge_px / 4), int(height - 0.45 * edge_px))
    cv2.putText(print_, str(points), corner, 0, edge_px / 40, white, weight, cv2.LINE_AA)
    canvas, boxes = to_canvas(print_), []
    style = Style(
        edge_radius=rng.uniform(0.1, 0.35),
        corner_ball=1.75,
        pip_radius=rng.uniform(0.15, 0.22),
        pip_spread=rng.uniform(0.46, 0.54),
        dimple=0,
        gloss=0,
    )
    view, askew = turn((1, 0, 0), -0.25 * rng.integers(2)), 0.15 * rng.integers(2)
    for face, spot in zip(faces, _spots(len(faces)), strict=True):
        pose = lying(face, rng.integers(4) * np.pi / 2 + rng.normal(0, askew))
        sprite, centre = Die(style, pose, view, edge_px).sprite(FLAT_LIGHT), spot * edge_px
        paste(canvas, sprite, centre)
        boxes.append(sprite.box_at(centre) - np.tile(size // 2, 2))
    return Card(Sprite(canvas, np.ones((height, width), np.float32)), np.array(boxes))


def _spots(count: int) -> Floats:
    columns = 1 if count < 4 else 2
    rows = -(-count // columns)
    grid = [(n % columns - (columns - 1) / 2, n // columns - (rows - 1) / 2) for n in range(count)]
    return np.asarray(np.array(grid) * 1.35 + (SIZE_EDGES[0] / 2, 2.3))
