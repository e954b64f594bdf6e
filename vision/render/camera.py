"""What uneven light and a cheap camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.render.paint import noise, to_canvas, to_picture


def photograph(rng: Generator, canvas: Floats, most_blur: float) -> Picture:
    size_wh = (canvas.shape[1], canvas.shape[0])
    light = 1 + 0.18 * rng.random() * noise(rng, size_wh, (150, 150))
    if rng.random() < 0.15:
        edge = noise(rng, size_wh, (120, 120)) * rng.uniform(2, 25)
        light *= 1 - rng.uniform(0.3, 0.7) * np.clip(edge, 0, 1)
    canvas = canvas / max(0.4, min(1, float(np.quantile(canvas[::4, ::4], 0.99))))  # auto exposure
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
    return _compressed(canvas, int(rng.integers(40 if exposure > 0.6 else 80, 100)))


def as_video(rng: Generator, picture: Picture, die_px: float) -> Picture:
    """A webcam's faults, each no worse than leaves a die of that size legible."""
    canvas, fault = to_canvas(picture), rng.choice(["defocus", "shake", "grain", "compression"])
    size_wh = (picture.shape[1], picture.shape[0])
    if fault in ("defocus", "shake"):
        reach = die_px * rng.uniform(0.035, 0.075)
        y, x = np.mgrid[-5:6, -5:6]
        kernel = np.clip(reach + 0.5 - np.hypot(x, y), 0, 1)
        if fault == "shake":
            bearing = rng.uniform(0, np.pi)
            kernel *= np.clip(1 - np.abs(x * np.sin(bearing) - y * np.cos(bearing)), 0, 1)
        canvas = cv2.filter2D(canvas, -1, kernel / kernel.sum())
    if fault == "grain":
        cell, level = rng.uniform(1, 2), rng.uniform(0.2, 0.45)
        canvas *= min(1, level / (canvas.max() + 0.01) * 1.5)
        blotches = np.dstack([noise(rng, size_wh, (3 * cell, 3 * cell)) for _ in range(3)])
        grain = noise(rng, size_wh, (cell, cell))[..., None] + 0.5 * blotches
        canvas += grain * canvas.max() * rng.uniform(0.015, 0.05)
    hard = fault == "compression" and canvas.std() > 0.08
    return _compressed(canvas, int(rng.integers(14, 35) if hard else rng.integers(55, 90)))


def _compressed(canvas: Floats, quality: int) -> Picture:
    jpeg = cv2.imencode(".jpg", to_picture(canvas), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
