"""A filmed table: a hand throws, moves and collects dice and cards, frame by frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.media import Frame
from vision.render.card import draw_card
from vision.render.die import Die, lying, turn
from vision.render.hand import hand_sprite
from vision.render.paint import Decal, Sprite, hsv, noise, shadow_of, to_picture
from vision.render.style import Light, Style

FPS = 30
Frames: TypeAlias = Iterator[Frame]


@dataclass(frozen=True)
class Stage:
    """Where a film is shot."""

    size_wh: tuple[int, int] = (960, 540)
    dice_across: float = 23  # how many would span the picture
    table: Floats | None = None  # by default, green felt
    light: Light = field(default_factory=Light)
    tilt: float = 0.3
    landing_ltrb: tuple[float, float, float, float] = (0.15, 0.27, 0.85, 0.78)
    fps: int = FPS  # or a whole share of it
    shutter_s: float = 0  # what moves is smeared, in a film with seats


@dataclass(eq=False)
class Piece:
    """A die, or with face 0 a card."""

    face: int
    xy: Floats
    yaw: float = 0
    style: Style = field(default_factory=Style)
    spin: Floats = field(default_factory=lambda: np.zeros(3))  # what it has still to tumble
    layers: tuple[Decal, Decal] | None = None  # its shadow and itself


class Film:
    """Each action yields its frames. The hand comes from the bottom of the picture at first."""

    def __init__(self, seed: int, stage: Stage | None = None) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._stage = stage = stage or Stage()
        width, height = stage.size_wh
        self.size, self.edge = np.array(stage.size_wh, float), width / stage.dice_across
        felt = 1 + 0.025 * noise(rng, stage.size_wh, (2, 2))
        felt += 0.035 * noise(rng, stage.size_wh, (300, 300))
        table = felt[..., None] * hsv(0.42, 0.62, 0.42) if stage.table is None else stage.table
        self._table = to_picture(table)
        self._grain = rng.integers(0, 5, (5, height, width, 3), np.uint8)
        self._palm = max(self.edge * 3.4, width / 10)
        hand = hand_sprite(rng, self._palm, -np.pi / 2, arm_palms=height / self._palm)
        self._hand = Decal.of(shadow_of(hand.alpha, 0.3, self.edge / 4)), Decal.of(hand)
        self._side = 1  # the bottom, or -1 for the top
        self._hand_xy = self._away = self.before_the_hand(0.55, 1 + self._palm * 1.8 / height)
        self._frames = -1
        self.pieces: list[Piece] = []
        self.start = 0.0  # frames before this time are not drawn

    @property
    def time(self) -> float:
        return self._frames / FPS

    def before_the_hand(self, across: float, down: float) -> Floats:
        """A place by shares of the picture, as whoever acts sees it."""
        return np.asarray(self.size * (0.5 + self._side * (np.array([across, down]) - 0.5)))

    def change_sides(self) -> None:
        """Someone across the table acts next. The hand must be away."""
        self._side, self._hand = -self._side, (self._hand[0].turned(), self._hand[1].turned())
        self._hand_xy = self._away = self.size - self._away

    def wait(self, seconds: float) -> Frames:
        for _ in range(round(seconds * FPS)):
            yield from self._shoot()

    def throw(self, faces: Sequence[int], style: Style | None = None) -> Frames:
        """The thrown dice are added to the end of `pieces`."""
        yield from self.reach(self.before_the_hand(0.55, 1.02), 0.15)
        start, flights = self._hand_xy, []
        for face in faces:
            yaw = self._rng.uniform(0, 2 * np.pi)
            self.pieces.append(piece := Piece(face, self._free_spot(), yaw, style or Style()))
            frames = self._rng.integers(11, 19)
            flights.append((piece, piece.xy, self._rng.normal(0, 6, 3), frames))
        for frame in range(1, max(flight[3] for flight in flights) + 1):
            for piece, end, spin, frames in flights:
                if frame <= frames:
                    to_go = (1 - frame / frames) ** 1.6
                    piece.xy = end + (start - end) * to_go
                    piece.spin, piece.layers = spin * to_go, None
            self._hand_xy = start + (self._away - start) * min(1, frame / 6)
            yield from self._shoot()

    def slide(self, piece: Piece, to_xy: Floats) -> Frames:
        """Pushes a piece with a fingertip."""
        fingertip = np.array([0, self._side * self._palm * 1.2])
        yield from self.reach(piece.xy + fingertip, 0.2)
        for _ in self._travel(to_xy + fingertip, 0.25):
            piece.xy = self._hand_xy - fingertip
            yield from self._shoot()

    def carry(self, piece: Piece, to_xy: Floats) -> Frames:
        """Picks a die up, and puts it down on the same face."""
        yield from self.reach(piece.xy, 0.2)
        self.pieces.remove(piece)
        piece.xy, piece.yaw, piece.layers = to_xy, self._rng.uniform(0, 2 * np.pi), None
        yield from self.reach(to_xy, 0.25)
        self.pieces.append(piece)

    def lay_card(self, faces: Sequence[int], points: int, to_xy: Floats) -> Frames:
        """The card is added to the start of `pieces`."""
        card = draw_card(self._rng, faces, points, self.edge * 0.95).sprite
        lit = Sprite(card.colour * 0.92, card.alpha)
        layers = Decal.of(shadow_of(card.alpha, 0.2, 1)), Decal.of(lit)
        self.pieces.insert(0, piece := Piece(0, self._away, layers=layers))
        yield from self.slide(piece, to_xy)
        yield from self.withdraw()

    def collect(self, pieces: Sequence[Piece]) -> Frames:
        for piece in sorted(pieces, key=lambda piece: piece.xy[0]):
            yield from self.reach(piece.xy, 0.1)
            self.pieces.remove(piece)
        yield from self.withdraw()

    def withdraw(self) -> Frames:
        yield from self.reach(self._away, 0.2)

    def reach(self, palm_xy: Floats, seconds: float) -> Frames:
        for _ in self._travel(palm_xy, seconds):
            yield from self._shoot()

    def _travel(self, palm_xy: Floats, seconds: float) -> Iterator[None]:
        for step in np.linspace(self._hand_xy, palm_xy, round(seconds * FPS) + 1)[1:]:
            self._hand_xy = step
            yield

    def _free_spot(self) -> Floats:
        landing = self._stage.landing_ltrb
        while True:
            spot = self._rng.uniform(landing[:2], landing[2:]) * self.size
            if all(np.hypot(*(spot - piece.xy)) > 1.6 * self.edge for piece in self.pieces):
                return np.asarray(spot)

    def _draw(self) -> Picture:
        picture = self._table.copy()
        for layer in (0, 1):
            for piece in self.pieces:
                self._layers(piece)[layer].stamp(picture, piece.xy)
        self._hand[0].stamp(picture, self._hand_xy + self.edge * 0.6)
        self._hand[1].stamp(picture, self._hand_xy)
        return picture

    def _layers(self, piece: Piece) -> tuple[Decal, Decal]:
        if piece.layers is None:
            pose = turn(piece.spin, 1) @ lying(piece.face, piece.yaw)
            die, light = Die(piece.style, pose, *self._view_and_edge(piece.xy)), self._stage.light
            piece.layers = Decal.of(die.shadow(light)), Decal.of(die.sprite(light))
        return piece.layers

    def _view_and_edge(self, xy: Floats) -> tuple[Floats, float]:
        return turn((1, 0, 0), -self._stage.tilt), self.edge

    def _shoot(self) -> Frames:
        self._frames += 1
        if self.time >= self.start and self._frames % (FPS // self._stage.fps) == 0:
            grain = self._grain[self._frames % len(self._grain)]
            yield Frame(cv2.add(self._draw(), grain), self.time)


def wobbled(frame: Frame, by_px: float) -> Frame:
    """As from a camera on a thin arm, which swings three and four times a second."""
    shift = by_px * np.sin(2 * np.pi * np.array([3, 4]) * frame.time)
    move, size = np.column_stack([np.eye(2), shift]), frame.picture.shape[1::-1]
    picture = cv2.warpAffine(frame.picture, move, size, borderMode=cv2.BORDER_REPLICATE)
    return Frame(picture, frame.time)
