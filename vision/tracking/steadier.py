"""The camera's own movement, measured from corners on the table, so that it can be taken out."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.detection.reading import Die
from vision.geometry import boxes
from vision.media import Frame

MOST_CORNERS, FEWEST_CORNERS = 48, 6
NEW_CORNERS_S = 1.0


@dataclass(frozen=True, eq=False)
class Shot:
    """A frame, and where the table is in it. A place on the table is a pixel of the first shot."""

    frame: Frame
    picture: Picture  # the part of the frame that is watched
    corner_xy: Floats  # of that part
    pose: Floats  # 3 by 3, from the table to that part

    @property
    def time(self) -> float:
        return self.frame.time

    def to_picture(self, xyxy: Floats) -> Floats:
        return boxes.moved(xyxy, self.pose)

    def to_table(self, xyxy: Floats) -> Floats:
        return boxes.moved(xyxy, np.linalg.inv(self.pose))

    def in_grey(self) -> "Shot":
        """For keeping: a third of the memory, and all that a patch needs."""
        grey = cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY)
        return replace(self, frame=Frame(grey, self.time), picture=grey)

    def in_frame(self, die: Die) -> Die:
        return replace(die, box_xyxy=self.to_picture(die.box_xyxy) + np.tile(self.corner_xy, 2))


class Steadier:
    """Where the table shows too little to go by, the camera is taken to have stayed put."""

    def __init__(self) -> None:
        self._pose = self._key_pose = np.eye(3)
        self._key: Picture = np.zeros(0)
        self._corners: Floats = np.zeros((0, 2), np.float32)
        self._keyed_at = -np.inf

    def pose(self, thumbnail: Floats, covered: Floats, time: float) -> Floats:
        """From the first thumbnail to this one. Both are in log brightness."""
        detail = _detail(thumbnail)
        fit = self._fit(detail)
        if fit is not None:
            self._pose = fit @ self._key_pose
        if time - self._keyed_at > (NEW_CORNERS_S / 4 if fit is None else NEW_CORNERS_S):
            table = (~covered).astype(np.uint8)
            corners = cv2.goodFeaturesToTrack(detail, MOST_CORNERS, 0.02, 12, mask=table)
            self._corners = np.reshape([] if corners is None else corners, (-1, 2))
            self._key, self._key_pose, self._keyed_at = detail, self._pose, time
        return self._pose

    def _fit(self, detail: Picture) -> Floats | None:
        if len(self._corners) < FEWEST_CORNERS:
            return None
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._key, detail, self._corners, self._corners.copy(), winSize=(11, 11), maxLevel=2
        )
        before, now = self._corners[found[:, 0] > 0], moved[found[:, 0] > 0]
        if len(before) < FEWEST_CORNERS:
            return None
        fit, agree = cv2.estimateAffinePartial2D(
            before, now, ransacReprojThreshold=0.4, maxIters=60
        )
        agreeing = before[agree[:, 0] > 0]
        if fit is None or len(agreeing) < max(FEWEST_CORNERS, len(self._corners) / 3):
            return None
        # Corners that move together in one part of the picture may be a hand's, or a card's.
        spread = np.ptp(agreeing, axis=0) / detail.shape[::-1]
        return np.vstack([fit, (0, 0, 1)]) if spread.prod() > 0.15 else None


def _detail(thumbnail: Floats) -> Picture:
    """Without exposure, soft shadows or the bands of a flickering lamp."""
    grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY)
    fine = grey - cv2.blur(grey, (9, 9))
    fine -= fine.mean(axis=1, keepdims=True)
    return cv2.addWeighted(fine, 500, fine, 0, 128, dtype=cv2.CV_8U)
