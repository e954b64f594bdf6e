"""The calibration plot and the sheet of failures."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Picture
from vision.datasets import Example
from vision.detection.annotate import annotated
from vision.detection.class_names import Classes
from vision.detection.reading import Reading, boxes_of
from vision.evaluation.tally import Band
from vision.geometry import boxes
from vision.geometry.crops import resized

TILE_PX, CAPTION_PX, COLUMNS = 440, 54, 4
PLOT_PX, MARGIN_PX = 500, 70
INK, FAINT, ACCENT = (30, 30, 30), (215, 215, 215), (74, 105, 23)


def failure_tile(example: Example, picture: Picture, reading: Reading, classes: Classes) -> Picture:
    """The part of a photo that has its dice, with what was read and what is right."""
    drawn, found = annotated(picture, reading, classes), boxes_of(reading.dice + reading.doubtful)
    if len(reading.dice) >= max(1, len(example.faces)):  # otherwise a missed die could be cut off
        padded = np.maximum(boxes.padded(found, float(boxes.sides(found).max())), 0).astype(int)
        (left, top), (right, bottom) = padded[:, :2].min(axis=0), padded[:, 2:].max(axis=0)
        drawn = drawn[top:bottom, left:right]
    small = resized(drawn, (TILE_PX - 4) / max(drawn.shape))
    tile = np.full((TILE_PX + CAPTION_PX, TILE_PX, 3), 255, np.uint8)
    tile[CAPTION_PX : CAPTION_PX + small.shape[0], : small.shape[1]] = small
    right_faces = " ".join(classes[face - 1] for face in sorted(example.faces)) or "no dice"
    lines = [
        example.path.name.encode("ascii", "replace").decode()[-44:],
        f"right: {right_faces if example.total is None else f'total {example.total}'}",
        f"read:  {' '.join(classes[face - 1] for face in sorted(d.face for d in reading.dice))}"
        + (" (sure)" if reading.sure else " (flagged)"),
    ]
    for row, line in enumerate(lines):
        _write(tile, line, 2, 15 + 17 * row)
    return tile


def sheet(tiles: Sequence[Picture]) -> Picture:
    blanks = [np.full_like(tiles[0], 255)] * (-len(tiles) % min(COLUMNS, len(tiles)))
    cells = [*tiles, *blanks]
    return np.vstack([np.hstack(cells[at : at + COLUMNS]) for at in range(0, len(cells), COLUMNS)])


def calibration_plot(bands: Sequence[Band]) -> Picture:
    """A calibrated model's points lie on the diagonal."""
    plot = np.full((PLOT_PX + 2 * MARGIN_PX, PLOT_PX + 2 * MARGIN_PX, 3), 255, np.uint8)

    def at(x: float, y: float) -> tuple[int, int]:
        return round(MARGIN_PX + x * PLOT_PX), round(MARGIN_PX + (1 - y) * PLOT_PX)

    for share in np.linspace(0, 1, 6).tolist():
        cv2.line(plot, at(share, 0), at(share, 1), FAINT)
        cv2.line(plot, at(0, share), at(1, share), FAINT)
        _write(plot, f"{share:.0%}", *at(share - 0.03, -0.05))
        _write(plot, f"{share:.0%}", *at(-0.1, share - 0.01))
    cv2.line(plot, at(0, 0), at(1, 1), INK, 1, cv2.LINE_AA)
    _write(plot, "Share of dice read right", *at(-0.1, 1.06))
    _write(plot, "Confidence", *at(0.42, -0.11))
    for row, band in enumerate(bands):
        cv2.circle(plot, at(band.confidence, band.right), 5, ACCENT, -1, cv2.LINE_AA)
        text = f"{band.dice} dice at {band.confidence:.1%}: {band.right:.1%} right"
        _write(plot, text, *at(0.42, 0.04 + 0.04 * row))
    return plot


def _write(picture: Picture, text: str, x: int, y: int) -> None:
    cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.48, INK, 1, cv2.LINE_AA)
