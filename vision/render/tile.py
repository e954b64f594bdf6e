"""A random labelled square of table, for training."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.geometry import boxes
from vision.render.camera import as_video, photograph
from vision.render.card import draw_card
from vision.render.die import Die, lying, turn
from vision.render.flat import UNIT_PX, Flat
from vision.render.hand import hand_sprite
from vision.render.lookalike import lookalike
from vision.render.paint import Sprite, paste, shadow_of, to_canvas, to_picture
from vision.render.pattern import busy_table
from vision.render.polyhedron import Polyhedron
from vision.render.style import Light, any_style, random_light
from vision.render.table import random_table
from vision.render.target_card import target_card
from vision.render.trinket import trinket

# Seen from lower than this, only "the top face is uppermost in the picture" tells it from a side.
ANY_WAY_UP_TILT = np.radians(36)
STEEPEST_TILT = np.radians(68)
FACE_SHARES = (0.21, 0.18, 0.15, 0.155, 0.155, 0.15)  # a 1 has the least to tell it from clutter
NUMBERED = -1  # in place of a face
LEGIBLY_HIDDEN, MOSTLY_HIDDEN = 0.3, 0.6  # shares of a die under a hand


@dataclass(frozen=True)
class Labelled:
    picture: Picture
    boxes_xyxy: Floats
    faces: list[int]  # 0 where the face is unknown
    upright: bool  # turning the picture could change which face looks like the top
    decoys_xyxy: Sequence[Floats] = ()  # things that may be taken for dice
    numbered_xyxy: Sequence[Floats] = ()  # dice with digits: to be found, and given no face


def render_tile(rng: Generator, side: int, background: Picture | None = None) -> Labelled:
    light, close_up = random_light(rng), rng.random() < 0.35
    if rng.random() < 0.2:  # one bare lamp
        light = replace(light, shadow=rng.uniform(0.7, 0.97), softness=rng.uniform(0.03, 0.1))
    tilt = STEEPEST_TILT * (rng.beta(0.5, 0.6) if close_up else rng.random() ** 1.35)
    upright = bool(tilt > ANY_WAY_UP_TILT)
    roll = rng.normal(0, 0.2) if upright else rng.uniform(0, 2 * np.pi)
    view = turn((0, 0, 1), roll) @ turn((1, 0, 0), -tilt)
    edge = float(np.exp(rng.uniform(np.log(32 if close_up else 15), np.log(56))))
    canvas = _table(rng, side, view, edge) if background is None else to_canvas(background)
    if rng.random() < 0.08:  # lit from below
        canvas *= rng.uniform(1.2, 2.2) / max(0.4, canvas.max())
        light = replace(light, shadow=0)
    if rng.random() < 0.1:
        hand = hand_sprite(rng, rng.uniform(40, 110), rng.uniform(0, 7), arm_palms=2)
        paste(canvas, hand, rng.uniform(0, side, 2))
    decoys = _strew_trinkets(rng, canvas, light) if rng.random() < 0.25 else []
    xyxy, faces, spots = np.zeros((0, 4)), list[int](), _scatter(rng, side / edge)
    if (kind := rng.random()) < 0.06:  # too large for the locator, so that their pips are no dice
        edge = rng.uniform(115, 260)
        spots, decoys = _scatter(rng, side / edge), []
    elif kind < 0.3:
        decoys += _lay_lookalikes(rng, canvas, light, view)
        spots = spots[: rng.integers(4)]
    elif kind < 0.44 and not upright:
        xyxy, faces = _lay_card(rng, canvas, light, view, edge * rng.uniform(0.8, 1.2))
        spots, decoys = spots[: rng.integers(5)], []
    thrown_xyxy, thrown = _throw(rng, canvas, light, view, edge, spots, xyxy)
    xyxy, faces = np.vstack([xyxy, thrown_xyxy]), faces + thrown
    if faces and NUMBERED not in faces and edge < 40 and rng.random() < 0.1:
        hidden = _reach_over(rng, canvas, light, edge, xyxy)
        faces = np.where(hidden < LEGIBLY_HIDDEN, faces, 0)[hidden < MOSTLY_HIDDEN].tolist()
        xyxy = xyxy[hidden < MOSTLY_HIDDEN]
    if edge < 44 and rng.random() < 0.15:  # video whose pixels are not square
        stretch_xy = rng.permutation([1, rng.uniform(1.1, 1.55)])
        canvas = cv2.resize(canvas, None, fx=stretch_xy[0], fy=stretch_xy[1])[:side, :side]
        xyxy = xyxy * np.tile(stretch_xy, 2)
        decoys = [box * np.tile(stretch_xy, 2) for box in decoys]
    picture = _shot(rng, canvas, edge, close_up)
    pips = np.array(faces) != NUMBERED
    faces = [face for face in faces if face != NUMBERED]
    return Labelled(picture, xyxy[pips], faces, upright, decoys, list(xyxy[~pips]))


def _shot(rng: Generator, canvas: Floats, edge: float, close_up: bool) -> Picture:
    if close_up:  # shrunk from a large photo, so it is sharp
        return photograph(rng, canvas, 0.1)
    if edge > 20 and rng.random() < 0.22:
        return as_video(rng, photograph(rng, canvas, 0.2), edge)
    return photograph(rng, canvas, min(edge / 35, 1.5))


def _table(rng: Generator, side: int, view: Floats, edge: float) -> Floats:
    return busy_table(rng, side, view, edge) if rng.random() < 0.6 else random_table(rng, side)


def _throw(
    rng: Generator,
    canvas: Floats,
    light: Light,
    view: Floats,
    edge: float,
    spots: Sequence[tuple[Floats, float]],
    taken_xyxy: Floats,
) -> tuple[Floats, list[int]]:
    """Draws a die at each spot that is not taken, and returns their boxes and faces."""
    style, mixed = any_style(rng), rng.random() < 0.65
    numbered_share, dice = rng.choice([0, 0.6], p=[0.93, 0.07]), []
    for spot, yaw in spots:
        x, y, distance = view @ [*spot, 0] * edge
        centre = np.array([x, y]).round() + len(canvas) // 2
        if boxes.shared_area(boxes.around(centre, edge * 1.1)[None], taken_xyxy).any():
            continue
        (face,) = _faces(rng, 1)
        own_view = turn(rng.normal(0, 0.04, 3), 1) @ view  # stands in for perspective
        own_style = any_style(rng) if mixed else style
        if rng.random() < 0.03:  # a plain block, which is no die
            own_style, face = replace(own_style, pip_radius=1e-4, emblem_face=0), 0
        own_edge = edge * (rng.uniform(0.8, 1.05) if mixed else 1)
        pose, shape = lying(face or 1, yaw), Die
        if face and rng.random() < numbered_share:
            own_style, face = replace(own_style, numerals=True), NUMBERED
            shape = Polyhedron if rng.random() < 0.5 else Die
        die = shape(own_style, pose, own_view, own_edge, int(rng.integers(1 << 30)))
        dice.append((distance, centre, die, face))
    dice.sort(key=lambda placed: -placed[0])
    for _, centre, die, _ in dice:
        paste(canvas, die.shadow(light), centre)
    found, faces = [], []
    for _, centre, die, face in dice:
        sprite = die.sprite(light)
        paste(canvas, sprite, centre)
        if face:
            found.append(sprite.box_at(centre))
            faces.append(face)
    return np.reshape(found, (-1, 4)), faces


def _faces(rng: Generator, count: int) -> list[int]:
    return [int(face) + 1 for face in rng.choice(6, count, p=FACE_SHARES)]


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


def _lay_lookalikes(rng: Generator, canvas: Floats, light: Light, view: Floats) -> list[Floats]:
    marks: list[Floats] = []
    for _ in range(rng.integers(1, 4)):
        turned, at = view @ turn((0, 0, 1), rng.uniform(0, 7)), rng.uniform(0.15, 0.85, 2)
        unit_px = np.exp(rng.uniform(np.log(18), np.log(62)))
        marks += list(lookalike(rng).lay(canvas, light, turned, unit_px, at * len(canvas)))
    return marks


def _lay_card(
    rng: Generator, canvas: Floats, light: Light, view: Floats, edge: float
) -> tuple[Floats, list[int]]:
    """Pictured dice count as dice: it is for the game to tell them from thrown ones."""
    faces = _faces(rng, rng.choice([2, 3, 4, 6]))
    if rng.random() < 0.65:
        card = target_card(rng, faces)
    else:
        drawn = draw_card(rng, faces, int(rng.integers(1, 20)), UNIT_PX)
        card = Flat(to_picture(np.dstack([drawn.sprite.colour, drawn.sprite.alpha])))
        card.marks += list(drawn.boxes_xyxy / UNIT_PX + np.tile(card.size_wh / 2, 2))
    # Most cards lie square to the camera.
    bearing = rng.normal(0, 0.08) if rng.random() < 0.6 else rng.uniform(0, 7)
    turned = view @ turn((0, 0, 1), bearing - np.arctan2(view[1, 0], view[0, 0]))
    return card.lay(canvas, light, turned, edge, rng.uniform(0.3, 0.7, 2) * len(canvas)), faces


def _reach_over(rng: Generator, canvas: Floats, light: Light, edge: float, xyxy: Floats) -> Floats:
    """Draws a hand with its fingertips at a die, and returns the share of each box it hides."""
    palm, bearing = edge * rng.uniform(2.8, 4), rng.uniform(0, 2 * np.pi)
    hand = hand_sprite(rng, palm, bearing, arm_palms=1.8)
    back = palm * rng.uniform(1.1, 1.5) * np.array([np.cos(bearing), np.sin(bearing)])
    centre = boxes.centres(rng.choice(xyxy)) - back
    paste(canvas, shadow_of(hand.alpha, light.shadow * 0.6, 3), centre + rng.normal(0, edge / 3, 2))
    paste(canvas, hand, centre)
    seen = np.ones_like(canvas)
    paste(seen, Sprite(hand.colour * 0, hand.alpha), centre)
    inner = np.clip(boxes.scaled(xyxy, 0.8), 0, len(canvas) - 1).astype(int)
    return np.array([1 - seen[t : b + 1, left : r + 1].mean() for left, t, r, b in inner])


def _scatter(rng: Generator, side_edges: float) -> list[tuple[Floats, float]]:
    """Spots on the table, in die edges from the centre, with yaws: loose, heaped or in rows."""
    count = 0 if rng.random() < 0.08 else rng.integers(2, min(13, 3 + int(side_edges**2 / 4)))
    flush, touching = rng.random() < 0.15, rng.choice([0, 0.3, 0.8, 1])
    row_yaw = rng.uniform(0, 2 * np.pi)
    placed: list[tuple[Floats, float]] = []
    for _ in range(count * (20 if touching == 1 else 6)):
        spot, yaw = rng.uniform(-0.47, 0.47, 2) * side_edges, rng.uniform(0, 2 * np.pi)
        if flush:
            yaw = row_yaw + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.02)
        if placed and rng.random() < (0.9 if flush else touching):
            bearing = yaw if flush else rng.uniform(0, 2 * np.pi)
            gap = rng.uniform(1.02, 1.1 if flush else 1.2 if touching == 1 else 1.45)
            step = gap * np.array([np.cos(bearing), np.sin(bearing)])
            spot = placed[rng.integers(len(placed))][0] + step
        in_view = np.abs(spot).max() < side_edges / 2
        if len(placed) < count and in_view and all(_apart((spot, yaw), o) for o in placed):
            placed.append((spot, yaw))
    return placed


def _apart(*dice: tuple[Floats, float]) -> bool:
    squares = [((float(x), float(y)), (0.95, 0.95), np.degrees(yaw)) for (x, y), yaw in dice]
    return cv2.rotatedRectangleIntersection(squares[0], squares[1])[0] == cv2.INTERSECT_NONE
