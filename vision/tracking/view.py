"""The steadied thumbnail, and where it changes. This saves work, and finds no dice."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.geometry import boxes
from vision.tracking import thumbnails
from vision.tracking.steadier import Shot, Steadier
from vision.tracking.thumbnails import THUMBNAIL_PX, region

SLACK_PX = 3  # how far the camera may go before the thumbnail is laid afresh on the table
CALM_S = 0.05
INNER = np.s_[SLACK_PX:-SLACK_PX, SLACK_PX:-SLACK_PX]


class View:
    def __init__(self, first: Picture) -> None:
        self.zoom = THUMBNAIL_PX / max(first.shape)
        self.now = self.previous = self._unsteadied = thumbnails.thumbnail(first)
        self._searched = np.zeros_like(self.now)
        self._steadier = Steadier()
        self._anchor = np.eye(3)  # from the table, at the thumbnail's scale, to the thumbnail
        self._pose = np.eye(3)  # from the table to the picture
        self._scale = np.diag([self.zoom, self.zoom, 1])
        self._slip: Floats | None = None
        self.changed_xyxy = boxes.NOWHERE  # on the table, since it was last in such a box
        self.changed_at = -np.inf
        self._stirring = np.zeros((0, 5))  # the latest boxes of each change, and their times

    @property
    def unchanged(self) -> bool:
        return self._slip is None and not len(self.changed_xyxy)

    def take(self, shot: Shot, covered: Floats, glance: bool) -> Shot:
        """Gives the shot its pose. A glance goes no further if the thumbnail looks the same."""
        small, self._slip, self.changed_xyxy = (
            thumbnails.thumbnail(shot.picture),
            None,
            boxes.NOWHERE,
        )
        if not glance or thumbnails.differs(small, self._unsteadied)[INNER].any():
            self._steady(small, covered, shot.time)
            self._find_changes()
        return replace(shot, pose=self._pose)

    def realigned(self, memory: Floats, beyond: Floats) -> Floats:
        """Keeps an earlier thumbnail or map in line with this one. Call it once a frame."""
        if self._slip is None:
            return memory
        size, border = memory.shape[1::-1], cv2.BORDER_TRANSPARENT
        return cv2.warpAffine(memory, self._slip[:2], size, beyond.copy(), borderMode=border)

    def region(self, box: Floats) -> tuple[slice, slice]:
        """The thumbnail's pixels for a box on the table."""
        return region(boxes.moved(box * self.zoom, self._anchor))

    def mask(self, xyxy: Floats) -> Floats:
        mask = np.zeros(self.now.shape[:2], bool)
        for box in boxes.moved(xyxy * self.zoom, self._anchor):
            mask[region(box)] = True
        return mask

    def dismiss(self, unchanged_xyxy: Floats, time: float) -> None:
        """Drops the changes that are only those dice, slipping as the camera moves."""
        near = boxes.padded(unchanged_xyxy, (SLACK_PX + 2) / self.zoom)
        within = boxes.shared_area(self.changed_xyxy, near).max(axis=1, initial=0)
        self.changed_xyxy = self.changed_xyxy[within < 0.99 * boxes.areas(self.changed_xyxy)]
        if len(self.changed_xyxy):
            self.changed_at = time

    def calmed(self, time: float) -> Floats:
        """Where a change has just ended. Call it once a frame.

        A smeared die and the same die at rest may look alike in a thumbnail.
        """
        ended = self._stirring[~boxes.within(self._stirring[:, :4], self.changed_xyxy)]
        due = time - ended[:, 4] >= CALM_S
        latest = np.insert(self.changed_xyxy.astype(float), 4, time, axis=1)
        self._stirring = np.vstack([ended[~due], latest])
        return ended[due, :4]

    def _steady(self, small: Floats, covered: Floats, time: float) -> None:
        self._unsteadied, pose = small, self._steadier.pose(small, covered, time)
        self._pose = np.linalg.inv(self._scale) @ pose @ self._scale
        slip, size = pose @ np.linalg.inv(self._anchor), small.shape[1::-1]
        corners = np.array([[0, 0, 1], [*size, 1]]).T
        slip_px = np.abs(slip @ corners - corners).max()
        if slip_px > SLACK_PX:
            self._anchor, self._slip = pose, slip
        elif slip_px > 0.2:
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            small = cv2.warpAffine(small, slip[:2], size, None, flags, cv2.BORDER_REPLICATE)
        self.previous, self.now = self.realigned(self.now, small), small
        self._searched = self.realigned(self._searched, small)

    def _find_changes(self) -> None:
        changed = np.zeros(self.now.shape[:2], bool)
        changed[INNER] = thumbnails.differs(self.now, self._searched)[INNER]
        if self.changed_at == -np.inf:
            changed[:] = True
        if changed.any():
            blobs = boxes.of_blobs(thumbnails.grown(changed, 2))
            now = thumbnails.relit(self.now, -thumbnails.light(self.now, self._searched))
            for blob in blobs:
                self._searched[region(blob)] = now[region(blob)]
            self.changed_xyxy = boxes.moved(blobs, np.linalg.inv(self._anchor)) / self.zoom
