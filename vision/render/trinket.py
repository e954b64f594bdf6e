"""Solid things of a die's size that are not dice: coins, buttons, sweets, stones and cutlery."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.render.paint import Sprite, any_colour, hsv, noise
from vision.render.style import Light

DRAWN_PX = 72
SIZE_WH = (DRAWN_PX, DRAWN_PX)


def trinket(rng: Generator, light: Light, side_px: float) -> Sprite:
    """A relief, lit by the lamp."""
    coin = rng.random() < 0.4
    y, x = np.mgrid[-1 : 1 : DRAWN_PX * 1j, -1 : 1 : DRAWN_PX * 1j] * 1.12
    power, lumps = (2, 0) if coin else (rng.choice([2, 2, 2.5, 3.5]), 0.14 * rng.random())
    reach = (np.abs(x) ** power + np.abs(y) ** power) ** (1 / power)
    reach *= 1 + lumps * noise(rng, SIZE_WH, (30, 30))
    height = (_stamped(rng, reach) if coin else _domed(rng, reach)).astype(np.float32)
    normals = np.dstack([*np.gradient(-height)[::-1], -np.ones_like(height)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)

    lit = light.ambient + (1 - light.ambient) * np.maximum(normals @ light.towards_lamp, 0)
    colour = _paint(rng, coin) * lit[..., None]
    for _ in range(rng.integers(0, 6)):  # lamps and windows, mirrored in it
        mirrored = np.array([*rng.normal(0, 0.45, 2), -1])
        facing = np.maximum(normals @ mirrored / np.linalg.norm(mirrored), 0)
        colour += (facing ** np.exp(rng.uniform(2.5, 6)) * rng.uniform(0.1, 0.8))[..., None]
    inside = (reach < 1).astype(np.float32)
    bgra = np.dstack([np.minimum(colour, 1.1) * inside[..., None], inside]).astype(np.float32)
    size_wh = (round(side_px), round(side_px * rng.uniform(0.65, 1)))
    small = np.rot90(cv2.resize(bgra, size_wh, interpolation=cv2.INTER_AREA), int(rng.integers(4)))
    return Sprite(small[..., :3], np.ascontiguousarray(small[..., 3]))


def _stamped(rng: Generator, reach: Floats) -> Floats:
    cell, fine = rng.uniform(5, 22), rng.uniform(2, 5)
    figure = np.clip(2 * noise(rng, SIZE_WH, (cell, cell)), 0, 1) * (reach < 0.75)
    rim = np.exp(-(((reach - 0.92) / 0.06) ** 2))
    detail = 0.3 * rng.random() * noise(rng, SIZE_WH, (fine, fine))
    return np.asarray((figure + rim + detail) * rng.uniform(0.5, 3))


def _domed(rng: Generator, reach: Floats) -> Floats:
    dome = np.sqrt(np.maximum(1 - reach**2, 0)) * rng.uniform(8, 34) * rng.choice([1, 1, -1])
    cell = rng.uniform(6, 30)
    return np.asarray(dome + noise(rng, SIZE_WH, (cell, cell)) * cell * 0.25 * rng.random())


def _paint(rng: Generator, metal: bool) -> Floats:
    warm = hsv(rng.uniform(0.03, 0.15), rng.uniform(0, 0.7), rng.uniform(0.3, 0.9))
    base, cell = warm if metal or rng.random() < 0.4 else any_colour(rng), rng.uniform(4, 35)
    stains = np.clip(3 * noise(rng, SIZE_WH, (cell, cell * rng.uniform(0.4, 1))) - 1, 0, 1)
    stains = stains[..., None] * rng.random() * (0.5 if metal else 1)
    other = any_colour(rng) if rng.random() < 0.4 and not metal else base * 0.2
    return np.asarray(base * (1 - stains) + other * stains)
