"""A random labelled square of table, for training."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.render.camera import photograph
from vision.render.card import draw_card
from vision.render.die import Die, lying, turn
from vision.render.hand import hand_sprite
from vision.render.paint import paste, shadow_of, to_canvas
from vision.render.style import Light, random_light, random_style
from vision.render.table import random_table
from vision.render.trinket import trinket

# Seen from lower than this, only "the top face is uppermost in the picture" tells it from a side.
ANY_WAY_UP_TILT = np.radians(36)
STEEPEST_TILT = np.radians(62)


@dataclass(frozen=True)
class Labelled:
    picture: Picture
    boxes_xyxy: Floats
    faces: list[int]  # 0 where the face is unknown
    upright: bool  # turning the picture could change which face looks like the top
    trinkets_xyxy: Sequence[Floats] = ()


def render_tile(rng: Generator, side: int, background: Picture | None = None) -> Labelled:
    canvas = random_table(rng, side) if background is None else to_canvas(background)
    if rng.random() < 0.03:
        return _card_tile(rng, canvas)
    if rng.random() < 0.12:
        hand = hand_sprite(rng, rng.uniform(40, 110), rng.uniform(0, 7), arm_palms=2)
        paste(canvas, hand, rng.uniform(0, side, 2))
    light, tilt = random_light(rng), STEEPEST_TILT * rng.random() ** 1.25
    upright = bool(tilt > ANY_WAY_UP_TILT)
    roll = rng.normal(0, 0.2) if upright else rng.uniform(0, 2 * np.pi)
    view = turn((0, 0, 1), roll) @ turn((1, 0, 0), -tilt)
    edge = float(np.exp(rng.uniform(np.log(15), np.log(56))))
    giant = rng.random() < 0.08  # unlabelled, so that a near die's pips are not taken for dice
    if giant:
        edge = rng.uniform(115, 260)
    trinkets = _strew_trinkets(rng, canvas, light) if rng.random() < 0.3 else []
    style, mixed = random_style(rng), rng.random() < 0.7
    dice = []
    for spot, yaw in _scatter(rng, side / edge):
        face = int(rng.integers(1, 7))
        own_view = turn(rng.normal(0, 0.04, 3), 1) @ view  # stands in for perspective
        own_style = random_style(rng) if mixed else style
        if rng.random() < 0.04:  # a plain block, which is no die
            own_style, face = replace(own_style, pip_radius=1e-4, emblem_face=0), 0
        die = Die(
            own_style,
            lying(face or 1, yaw),
            own_view,
            edge * (rng.uniform(0.8, 1.05) if mixed else 1),
            int(rng.integers(1 << 30)),
        )
        x, y, distance = view @ [*spot, 0] * edge
        dice.append((distance, np.array([x, y]).round() + side // 2, die, face))
    dice.sort(key=lambda placed: -placed[0])
    for _, centre, die, _ in dice:
        paste(canvas, die.shadow(light), centre)
    boxes, faces = [], []
    for _, centre, die, face in dice:
        sprite = die.sprite(light)
        paste(canvas, sprite, centre)
        if face and not giant:
            boxes.append(sprite.box_at(centre))
            faces.append(face)
    xyxy = np.reshape(boxes, (-1, 4))
    if edge < 44 and rng.random() < 0.2:  # video whose pixels are not square
        stretch_xy = rng.permutation([1, rng.uniform(1.1, 1.55)])
        canvas = cv2.resize(canvas, None, fx=stretch_xy[0], fy=stretch_xy[1])[:side, :side]
        xyxy = xyxy * np.tile(stretch_xy, 2)
        trinkets = [box * np.tile(stretch_xy, 2) for box in trinkets]
    return Labelled(photograph(rng, canvas, min(edge / 35, 1.5)), xyxy, faces, upright, trinkets)


def _strew_trinkets(rng: Generator, canvas: Floats, light: Light) -> list[Floats]:
    strewn = []
    for _ in range(rng.integers(1, 6)):
        sprite = trinket(rng, light, rng.uniform(22, 66))
        centre, lift = rng.uniform(20, len(canvas) - 20, 2), rng.uniform(1, 9)
        shadow = shadow_of(np.pad(sprite.alpha, 8), light.shadow, 0.5 + 6 * light.softness)
        paste(canvas, shadow, centre - lift * light.towards_lamp[:2])
        paste(canvas, sprite, centre)
        strewn.append(sprite.box_at(centre))
    return strewn


def _card_tile(rng: Generator, canvas: Floats) -> Labelled:
    side, edge = len(canvas), rng.uniform(20, 50)
    faces = rng.integers(1, 7, rng.choice([2, 3, 4, 6])).tolist()
    card = draw_card(rng, faces, int(rng.integers(1, 20)), edge)
    centre = (rng.uniform(0.3, 0.7, 2) * side).round()
    paste(canvas, card.sprite, centre)
    picture = photograph(rng, canvas, min(edge / 35, 1.5))
    return Labelled(picture, card.boxes_xyxy + np.tile(centre, 2), faces, upright=False)


def _scatter(rng: Generator, side_edges: float) -> list[tuple[Floats, float]]:
    """Spots on the table, in die edges from the centre, with yaws: loose, touching or in rows."""
    count = 0 if rng.random() < 0.08 else rng.integers(2, min(13, 3 + int(side_edges**2 / 4)))
    flush, touching = rng.random() < 0.15, rng.choice([0, 0.3, 0.8])
    row_yaw = rng.uniform(0, 2 * np.pi)
    placed: list[tuple[Floats, float]] = []
    for _ in range(count * 6):
        spot, yaw = rng.uniform(-0.47, 0.47, 2) * side_edges, rng.uniform(0, 2 * np.pi)
        if flush:
            yaw = row_yaw + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.02)
        if placed and rng.random() < (0.9 if flush else touching):
            bearing = yaw if flush else rng.uniform(0, 2 * np.pi)
            gap = rng.uniform(1.02, 1.1 if flush else 1.45)
            step = gap * np.array([np.cos(bearing), np.sin(bearing)])
            spot = placed[rng.integers(len(placed))][0] + step
        in_view = np.abs(spot).max() < side_edges / 2
        if len(placed) < count and in_view and all(_apart((spot, yaw), o) for o in placed):
            placed.append((spot, yaw))
    return placed


def _apart(*dice: tuple[Floats, float]) -> bool:
    squares = [((float(x), float(y)), (0.95, 0.95), np.degrees(yaw)) for (x, y), yaw in dice]
    return cv2.rotatedRectangleIntersection(squares[0], squares[1])[0] == cv2.INTERSECT_NONE
