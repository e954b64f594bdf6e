"""What to change about the camera or the light, judged from a picture and the dice in it."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.detection.reading import Die, boxes_of
from vision.errors import _
from vision.geometry import boxes
from vision.geometry.crops import window

SMALLEST_DIE_PX = 24
DARK = 55  # the level of the picture's brightest parts
WHITE = 240  # in every colour; video seldom keeps the full 255
BURNT_OUT = 0.2  # share of the picture
WIDE_PATCH, LEAST_PATCH = 1 / 5, 1 / 14  # across a burnt one, as shares of the picture's length
BLURRED = 0.66
LOW_VIEW = 0.59  # a pip's width over its length, from about 62 degrees off the vertical
FINER = 3  # than pixels, whose steps make a small pip no oval
NO_DICE_S = 5  # from the camera's start
SHAKY = 0.004  # how far the picture moves between looks, as a share of its width
SHAKES, LOOKS = 5, 8  # fewer are a knock, or the camera being aimed
LOOK_EVERY_S = 1.13  # out of step with a round rate of shaking
LOOK_AGAIN_S = 0.43  # once it has moved
VOTES = 3
THUMBNAIL = 160, 120


class Check(NamedTuple):
    name: str
    passed: bool | None  # none until it can be judged
    advice: str  # for when it fails


def checks(picture: Picture, dice: Sequence[Die]) -> list[Check]:
    step = math.ceil(max(picture.shape) / THUMBNAIL[0])
    blue, green, red = cv2.split(picture[::step, ::step].copy())
    lit = bool((cv2.max(cv2.max(blue, green), red) >= DARK).mean() >= 0.003)
    whiteness = cv2.min(cv2.min(blue, green), red)
    for left, top, right, bottom in np.ceil(boxes_of(dice).clip(0) / step).astype(int):
        whiteness[top:bottom, left:right] = 0  # a die may be white
    matt = not _glares(whiteness)
    large = sharp = overhead = None
    xyxy = boxes_of(dice)
    if dice:
        large = bool(np.median(boxes.sides(xyxy)) >= SMALLEST_DIE_PX)
        if large:
            sharp = bool(np.median([_blur(picture, box) for box in xyxy[:8]]) <= BLURRED)
        if sharp and len(pips := [pip for box in xyxy[:8] for pip in _top_pips(picture, box)]) > 2:
            overhead = bool(np.median(pips) >= LOW_VIEW)
    far_edges = np.subtract(picture.shape[1::-1], 1)
    inside = bool((xyxy[:, :2] >= 1).all() and (xyxy[:, 2:] <= far_edges).all())
    return [
        Check(_("Enough light"), lit, _("The picture is dark. Switch on a lamp.")),
        Check(
            _("No glare"),
            matt,
            _("There is glare on the table. Move the lamp, or put down a cloth."),
        ),
        Check(_("Dice large enough"), large, _("The dice look too small. Move the camera closer.")),
        Check(
            _("In focus"),
            sharp,
            _("The dice are blurred. Wipe the lens, or move the camera until it can focus."),
        ),
        Check(
            _("Seen from above"),
            overhead,
            _("The camera sees the dice from low down. Raise it, to look down on them."),
        ),
        Check(
            _("All in view"),
            inside,
            _("A die is at the edge of the picture. Move it in, or move the camera back."),
        ),
    ]


class Aim:
    """The checks of a live picture, over time. One look may have caught a hand or a rolling die."""

    def __init__(self) -> None:
        self._steadiness, self._looked_at = Steadiness(), -math.inf
        self._votes = defaultdict[str, deque[bool]](lambda: deque(maxlen=VOTES))
        self._began_at, self._found = math.inf, False

    def due(self, time: float) -> bool:
        wait = LOOK_AGAIN_S if self._steadiness.just_moved else LOOK_EVERY_S
        return not 0 <= time - self._looked_at < wait

    def look(self, picture: Picture, dice: Sequence[Die], time: float) -> list[Check]:
        """Once dice are found, a check that they cannot settle is left out, so that none waits."""
        self._looked_at, self._began_at = time, min(time, self._began_at)
        self._found |= bool(dice)
        found = Check(
            _("Dice found"),
            self._found or (None if time - self._began_at < NO_DICE_S else False),
            _(
                "No dice seen yet. If some are in the picture, move the camera closer, wipe its "
                "lens, or put down a plain cloth of another colour."
            ),
        )
        voted = map(self._by_vote, checks(picture, dice))
        shown = (check for check in voted if check.passed is not None or not self._found)
        return [found, *shown, self._steadiness.check(picture)]

    def _by_vote(self, check: Check) -> Check:
        """What the dice showed stands when they are taken away, until the next ones."""
        votes = self._votes[check.name]
        if check.passed is not None:
            votes.append(check.passed)
        return check._replace(passed=2 * sum(votes) >= len(votes) if votes else None)


class Steadiness:
    """Whether the whole picture keeps shifting, as it does when the camera is held or wobbles."""

    def __init__(self) -> None:
        self._last: Floats | None = None
        self._shaken = deque[bool](maxlen=LOOKS)

    @property
    def just_moved(self) -> bool:
        return any(list(self._shaken)[-2:])

    def check(self, picture: Picture) -> Check:
        small = cv2.resize(picture[::3, ::3], THUMBNAIL, interpolation=cv2.INTER_AREA)
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32)
        if self._last is not None:
            shift, agreement = cv2.phaseCorrelate(self._last, grey)
            self._shaken.append(agreement > 0.3 and math.hypot(*shift) > SHAKY * THUMBNAIL[0])
        self._last = grey
        steady = sum(self._shaken) < SHAKES if self._shaken else None
        return Check(
            _("Steady"), steady, _("The picture keeps moving. Fix the camera to something firm.")
        )


def _glares(whiteness: Picture) -> bool:
    """A patch that could hide a die is glare if it fades out. A white card has an edge."""
    burnt, length = (whiteness >= WHITE).astype(np.uint8), max(whiteness.shape)
    if burnt.mean() > BURNT_OUT:
        return True
    depth = cv2.distanceTransform(np.pad(burnt, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    across = 2 * float(depth.max()) / length
    if not LEAST_PATCH <= across < WIDE_PATCH:
        return bool(across >= WIDE_PATCH)
    patches = cv2.connectedComponents(burnt)[1]
    others = (patches != patches.flat[depth.argmax()]).astype(np.uint8)
    away = cv2.distanceTransform(others, cv2.DIST_L2, 3)
    rim, table = np.median(whiteness[(away > 1.5) & (away < 3)]), np.median(whiteness)
    return bool(rim > (table + WHITE) / 2)


def _blur(picture: Picture, box: Floats) -> float:
    """How much of a die's detail survives more blur. Finer detail than this may be only grain."""
    crop = window(picture, boxes.centres(box), float(boxes.sides(box)), 32).astype(np.float32)
    sharp, soft = (cv2.Laplacian(cv2.GaussianBlur(crop, (0, 0), s), -1).std() for s in (1, 1.6))
    return float(soft / (sharp + 1e-6))


def _top_pips(picture: Picture, box: Floats) -> list[float]:
    """The width over the length of the upper pips, which from low down are the top face's."""
    crop = window(picture, boxes.centres(box), float(boxes.sides(box)), 64)
    grey = cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), (0, 0), 0.8)
    brush, rivals = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (17, 17)), []
    for dark_or_pale in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
        spots = cv2.morphologyEx(grey, dark_or_pale, brush)
        contrast = int(spots[8:56, 8:56].max())
        ovals = list(_ovals(spots, contrast / 2))
        rivals.append((contrast * len(ovals), ovals))
    pips = sorted(max(rivals)[1])
    return [roundness for _, roundness in pips[: math.ceil(len(pips) / 2)]]


def _ovals(spots: Picture, level: float) -> Iterator[tuple[float, float]]:
    """Those of a pip's size: how far down each is, and its width over its length."""
    fine = cv2.resize(spots, None, fx=FINER, fy=FINER) > level
    for points in cv2.findContours(fine.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if len(outline := points.astype(np.float32) / FINER) >= 8 * FINER:
            (x, y), axes, _ = cv2.fitEllipse(outline)
            width, length = sorted(axes)
            oval = math.pi / 4 * width * length
            fits = 0.93 * oval < cv2.contourArea(outline) < 1.05 * oval
            if fits and 3.5 < length < 22 and 8 < x < 56 and 4 < y < 60:
                yield y, width / length
