"""What uneven light and a cheap camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.render.paint import noise, to_picture


def photograph(rng: Generator, canvas: Floats, most_blur: float) -> Picture:
    size_wh = (canvas.shape[1], canvas.shape[0])
    light = 1 + 0.18 * rng.random() * noise(rng, size_wh, (150, 150))
    if rng.random() < 0.15:
        edge = noise(rng, size_wh, (120, 120)) * rng.uniform(2, 25)
        light *= 1 - rng.uniform(0.3, 0.7) * np.clip(edge, 0, 1)
    exposure = rng.uniform(0.22, 0.55) if rng.random() < 0.15 else rng.uniform(0.65, 1.2)
    cast = np.exp(rng.normal(0, 0.12) * np.array([-1, 0, 1]) + rng.normal(0, 0.04, 3))
    canvas = canvas * light[..., None] * (cast * exposure).astype(np.float32)
    if rng.random() < 0.2:
        cell = rng.uniform(20, 90)
        glare = np.maximum(noise(rng, size_wh, (cell, cell)), 0) * 0.3 * rng.random() * exposure
        canvas += glare[..., None]
    if rng.random() < 0.6:
        canvas = cv2.GaussianBlur(canvas, (0, 0), 0.3 + most_blur * rng.random() ** 2)
    if rng.random() < 0.2:
        canvas += (canvas - cv2.GaussianBlur(canvas, (0, 0), 1.5)) * rng.uniform(0.3, 1.2)
    canvas = (np.clip(canvas / exposure, 0, 1 / exposure) ** rng.uniform(0.8, 1.4)) * exposure
    canvas += rng.standard_normal(canvas.shape, np.float32) * 0.035 * rng.random() ** 3 * exposure
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40 if exposure > 0.6 else 80, 100))]
    picture = cv2.imdecode(cv2.imencode(".jpg", to_picture(canvas), quality)[1], cv2.IMREAD_COLOR)
    return np.asarray(picture)
