"""A Roll For It! card as the published ones are described: flat dice over the points in a disc."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from vision.geometry import boxes
from vision.render.flat import Flat, pip_spots
from vision.render.paint import hsv

# By the number of dice: the field's hue, the points, and the places from the pictures' middle.
LAYOUTS = {
    2: (0.57, 2, [(-0.8, -0.6), (0.8, 0.6)]),
    3: (0.14, 5, [(-1, -1), (0, 0), (1, 1)]),
    4: (0.33, 10, [(x, y) for y in (-0.55, 0.55) for x in (-0.9, 0.9)]),
    6: (0.78, 15, [(x, y) for y in (-1, 0, 1) for x in (-0.9, 0.9)]),
}


def target_card(rng: Generator, faces: Sequence[int]) -> Flat:
    """Its marks are the pictured dice, in the order of `faces`."""
    hue, points, places = LAYOUTS[len(faces)]
    hue = hue + rng.normal(0, 0.02) if rng.random() < 0.8 else rng.random()  # editions differ
    field = hsv(hue, rng.uniform(0.45, 0.95), rng.uniform(0.5, 0.97))
    white, black = hsv(0.13, 0.06 * rng.random(), 0.96), hsv(0, 0, rng.uniform(0.03, 0.2))
    flat, pitch = Flat.blank(3.8, 5.8), rng.uniform((0.65, 1.1), (0.95, 1.35))
    whole = np.array([0, 0, *flat.size_wh])
    flat.slab(whole, (white, black, field)[rng.integers(3)], 0.2)
    flat.slab(boxes.padded(whole, -rng.uniform(0.1, 0.25)), field, 0.12)
    middle, ray = np.array([1.9, 2.25]), field * rng.uniform(0.8, 1.2)
    for radius in np.arange(1.6, 0, -0.4) if rng.random() < 0.4 else ():
        flat.disc(middle, radius, ray)
        flat.disc(middle, radius - 0.2, field)
    outline, rounding = rng.uniform(0.015, 0.08), rng.uniform(0.05, 0.22)
    spread, radius = rng.uniform(0.22, 0.28), rng.uniform(0.07, 0.108)
    for face, centre in zip(faces, np.array(places) * pitch + middle, strict=True):
        flat.marks.append(box := boxes.around(centre, 1))
        flat.slab(box, black, rounding)
        flat.slab(boxes.padded(box, -outline), white, max(0, rounding - outline))
        for spot in pip_spots(face)[:, :: rng.choice([1, -1])] * spread * (rng.choice([1, -1]), 1):
            flat.disc(centre + spot, radius, black)
    disc, radius = np.array([1.9, 4.85]), rng.uniform(0.45, 0.65)
    flat.disc(disc, radius, (white, black)[rng.integers(2)])
    flat.disc(disc, radius - rng.uniform(0, 0.08), hsv(rng.normal(0, 0.01), 0.88, 0.82))
    flat.text(disc, str(points), radius * 0.8, white)
    return flat
