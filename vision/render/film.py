"""A filmed table: a hand throws, slides and collects dice, frame by frame."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.render.die import Die, lying, turn
from vision.render.hand import hand_sprite
from vision.render.paint import Sprite, hsv, noise, paste, shadow_of, to_picture
from vision.render.style import Light, Style
from vision.sources import Frame

FPS = 30
Frames: TypeAlias = Iterator[Frame]


@dataclass(eq=False)
class Piece:
    face: int
    xy: Floats
    yaw: float
    spin: Floats = field(default_factory=lambda: np.zeros(3))  # what it has still to tumble
    layers: tuple[Sprite, Sprite] | None = None


class Film:
    """Each action yields its frames. The hand comes from the bottom; dice are kept at the top."""

    def __init__(
        self, seed: int, size_wh: tuple[int, int] = (960, 540), style: Style | None = None
    ) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._size = np.array(size_wh, float)
        self._edge = size_wh[0] / 23
        self._style, self._light = style or Style(), Light()
        self._view = turn((1, 0, 0), -0.3)
        felt = 1 + 0.025 * noise(rng, size_wh, (2, 2)) + 0.035 * noise(rng, size_wh, (300, 300))
        self._table = felt[..., None] * hsv(0.42, 0.62, 0.42)
        self._grain = rng.integers(0, 5, (5, size_wh[1], size_wh[0], 3), np.uint8)
        self._hand = _trimmed(hand_sprite(rng, self._edge * 3.4, -np.pi / 2, arm_palms=4.2))
        self._hand_shadow = shadow_of(self._hand.alpha, 0.3, self._edge / 4)
        self._away = self._size * (0.55, 1) + (0, self._edge * 6)
        self._hand_xy = self._away
        self._frames = -1
        self.pieces: list[Piece] = []
        self.start = 0.0  # frames before this time are not drawn

    @property
    def time(self) -> float:
        return self._frames / FPS

    def wait(self, seconds: float) -> Frames:
        still = cache(self._draw)
        for _ in range(round(seconds * FPS)):
            yield from self._shoot(still)

    def throw(self, faces: Sequence[int]) -> Frames:
        """The thrown dice are added to the end of `pieces`."""
        yield from self.reach(self._size * (0.55, 1.02), 0.15)
        start, flights = self._hand_xy, []
        for face in faces:
            piece = Piece(face, self._free_spot(), self._rng.uniform(0, 2 * np.pi))
            self.pieces.append(piece)
            frames = self._rng.integers(11, 19)
            flights.append((piece, piece.xy, self._rng.normal(0, 6, 3), frames))
        for frame in range(1, max(flight[3] for flight in flights) + 1):
            for piece, end, spin, frames in flights:
                if frame <= frames:
                    to_go = (1 - frame / frames) ** 1.6
                    piece.xy = end + (start - end) * to_go
                    piece.spin, piece.layers = spin * to_go, None
            self._hand_xy = start + (self._away - start) * min(1, frame / 6)
            yield from self._shoot(self._draw)

    def slide_aside(self, piece: Piece, slot: int) -> Frames:
        """Pushes a die with a fingertip into a row along the top."""
        fingertip = np.array([0, self._edge * 4.1])
        yield from self.reach(piece.xy + fingertip, 0.2)
        target = self._size * (0.2, 0.1) + (slot * self._edge * 1.7, 0)
        for _ in self._travel(target + fingertip, 0.25):
            piece.xy = self._hand_xy - fingertip
            yield from self._shoot(self._draw)

    def collect(self, pieces: Sequence[Piece]) -> Frames:
        for piece in sorted(pieces, key=lambda piece: piece.xy[0]):
            yield from self.reach(piece.xy, 0.1)
            self.pieces.remove(piece)
        yield from self.withdraw()

    def withdraw(self) -> Frames:
        yield from self.reach(self._away, 0.2)

    def reach(self, palm_xy: Floats, seconds: float) -> Frames:
        for _ in self._travel(palm_xy, seconds):
            yield from self._shoot(self._draw)

    def _travel(self, palm_xy: Floats, seconds: float) -> Iterator[None]:
        for step in np.linspace(self._hand_xy, palm_xy, round(seconds * FPS) + 1)[1:]:
            self._hand_xy = step
            yield

    def _free_spot(self) -> Floats:
        while True:
            spot = self._rng.uniform((0.15, 0.27), (0.85, 0.78)) * self._size
            if all(np.hypot(*(spot - piece.xy)) > 1.6 * self._edge for piece in self.pieces):
                return np.asarray(spot)

    def _draw(self) -> Picture:
        canvas = self._table.copy()
        for layer in (0, 1):
            for piece in self.pieces:
                paste(canvas, self._layers(piece)[layer], piece.xy)
        paste(canvas, self._hand_shadow, self._hand_xy + self._edge * 0.6)
        paste(canvas, self._hand, self._hand_xy)
        return to_picture(canvas)

    def _layers(self, piece: Piece) -> tuple[Sprite, Sprite]:
        if piece.layers is None:
            pose = turn(piece.spin, 1) @ lying(piece.face, piece.yaw)
            die = Die(self._style, pose, self._view, self._edge)
            piece.layers = die.shadow(self._light), die.sprite(self._light)
        return piece.layers

    def _shoot(self, draw: Callable[[], Picture]) -> Frames:
        self._frames += 1
        if self.time >= self.start:
            yield Frame(cv2.add(draw(), self._grain[self._frames % len(self._grain)]), self.time)


def _trimmed(upright_hand: Sprite) -> Sprite:
    """Without its empty sides, which would take most of the time to paste."""
    margin = upright_hand.alpha.shape[1] * 35 // 100
    middle = np.s_[:, margin:-margin]
    return Sprite(upright_hand.colour[middle].copy(), upright_hand.alpha[middle].copy())
