"""The two YOLO models, on ONNX Runtime."""

import ast
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, Self

import cv2
import numpy as np
import onnxruntime

from vision.arrays import Floats, Picture
from vision.detection.calibration import Calibration
from vision.detection.class_names import SIX_FACES, Classes
from vision.errors import VisionError
from vision.geometry import boxes
from vision.geometry.crops import cut, reader_input

STRIDE = 16
CELL_PX = 8
MOST_BOXES = 150
LEAST_BOX_PX = 8
BAND_PIXELS, OVERLAP_PX = 400_000, 48
INT8 = ".int8.onnx"
OWN_READER = "own-reader.onnx"


class Network:
    def __init__(self, path: Path, threads: int = 0) -> None:
        onnxruntime.disable_telemetry_events()  # Windows' own, which are apart from the rest
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Spinning between frames would hold a whole core on a still table.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        try:
            self._session = onnxruntime.InferenceSession(
                path.read_bytes(), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # its errors share no narrower base class
            raise VisionError(f"the model {path} cannot be loaded: {error}") from error
        self._input = self._session.get_inputs()[0]

    def _run(self, batch: Floats) -> Floats:
        return np.asarray(self._session.run(None, {self._input.name: batch})[0])


class Locator(Network):
    def locate(self, picture: Picture, least_score: float = 0.12) -> tuple[Floats, Floats]:
        """Boxes and scores of what may be dice, best where they are 22 to 64 pixels wide."""
        height, width = picture.shape[:2]
        if any(beyond := (0, -height % STRIDE, 0, -width % STRIDE)):
            picture = cv2.copyMakeBorder(picture, *beyond, cv2.BORDER_REPLICATE)
        xyxy, scores = self._proposals(picture, least_score)
        best = best_boxes(xyxy, scores, least_score)
        return xyxy[best].clip(0, (width, height, width, height)), scores[best]

    def _proposals(self, picture: Picture, least_score: float) -> tuple[Floats, Floats]:
        rows = self._run(locator_input(picture)[None])[0]
        rows = rows[:, rows[4] > least_score].T
        return boxes.around(rows[:, :2], rows[:, 2:4]), rows[:, 4]


class QuickLocator(Locator):
    """The 8-bit copy, which gives each cell's distances to a box's edges, and a logit."""

    def _proposals(self, picture: Picture, least_score: float) -> tuple[Floats, Floats]:
        rows = max(2 * OVERLAP_PX, BAND_PIXELS // picture.shape[1] // STRIDE * STRIDE)
        bands = [self._band(picture, top, top + rows) for top in range(0, len(picture), rows)]
        distances, (logits,) = (np.concatenate(parts, axis=1) for parts in zip(*bands, strict=True))
        scores = 1 / (1 + np.exp(-logits))
        y, x = np.nonzero(scores > least_score)
        cells = np.array([x, y, x, y]).T + 0.5
        return (cells + distances[:, y, x].T * (-1, -1, 1, 1)) * CELL_PX, scores[y, x]

    def _band(self, picture: Picture, top: int, bottom: int) -> list[Floats]:
        """A run takes 30 bytes for each pixel, so a large picture goes in overlapping bands."""
        above = min(top, OVERLAP_PX)
        rgba = cv2.cvtColor(picture[top - above : bottom + OVERLAP_PX], cv2.COLOR_BGR2RGBA)
        own = slice(above // CELL_PX, (above + bottom - top) // CELL_PX)
        return [maps[0, :, own] for maps in self._session.run(None, {self._input.name: rgba[None]})]


class Reader(Network):
    classes: Classes = SIX_FACES
    calibration = Calibration()

    def read(self, picture: Picture, boxes_xyxy: Floats) -> Floats:
        """For each box, the probability of each class."""
        if not len(boxes_xyxy):
            return np.zeros((0, len(self.classes)))
        return self._run(_crops(picture, boxes_xyxy))[:, 1:]

    def judge(self, picture: Picture, xyxy: Floats, located: Floats) -> tuple[Floats, Floats]:
        """Those probabilities, and the belief that each box holds a die."""
        probabilities = self.read(picture, xyxy)
        return probabilities, np.sqrt(located) * probabilities.sum(axis=1)


class QuickReader(Reader):
    """Gives half of the crops to a second thread.

    ONNX Runtime's own threads would share each layer of each crop, which is too little to share.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path, threads=1)
        self._helper = ThreadPoolExecutor(1, "reader")

    def read(self, picture: Picture, boxes_xyxy: Floats) -> Floats:
        if (half := len(boxes_xyxy) // 2) < 2:
            return super().read(picture, boxes_xyxy)
        helped = self._helper.submit(self._run, first := _crops(picture, boxes_xyxy[:half]))
        second = self._run(_crops(picture, boxes_xyxy[half:]))
        # If every core is busy, the helper has not even begun.
        return np.vstack([self._run(first) if helped.cancel() else helped.result(), second])[:, 1:]


class CarefulReader(Reader):
    """Looks at each crop in a mirror too, where pips are the same and its own slips are not."""

    def _run(self, batch: Floats) -> Floats:
        return np.asarray((super()._run(batch) + super()._run(batch[..., ::-1].copy())) / 2)


class OwnReader(Reader):
    """Taught faces that are not pips. What it does not know, it leaves to the reader of pips."""

    def __init__(self, path: Path, pips: Reader) -> None:
        super().__init__(path)
        names = ast.literal_eval(self._session.get_modelmeta().custom_metadata_map["names"])
        self.classes, self._pips = tuple(names.values())[1:], pips

    def judge(self, picture: Picture, xyxy: Floats, located: Floats) -> tuple[Floats, Floats]:
        own = self.read(picture, xyxy)
        found = located**0.2  # the locator is less sure of dice that have no pips
        if self.classes != SIX_FACES:
            return own, found * own.sum(axis=1)
        pips, in_pips = self._pips.judge(picture, xyxy, located)
        # It has seen few real pips, so the surer their reader is, the less its own odds count.
        doubt, known = 1.001 - pips.max(axis=1, keepdims=True), own.sum(axis=1, keepdims=True)
        own = own * doubt / (known * doubt + np.maximum(1 - known, 0))
        rest = 1 - own.sum(axis=1)
        return own + rest[:, None] * pips, found * (1 - rest) + rest * in_pips


class NoReader(Reader):
    """Takes the locator's word, for dice that no reader has been taught yet."""

    classes = ()

    def __init__(self) -> None:
        pass

    def judge(self, picture: Picture, xyxy: Floats, located: Floats) -> tuple[Floats, Floats]:
        return np.ones((len(xyxy), 1)), located**0.4


class Networks(NamedTuple):
    locator: Locator
    reader: Reader

    @classmethod
    def exact(cls, models: Path) -> Self:
        pips = CarefulReader(models / "reader.onnx")
        return cls(Locator(models / "locator.onnx"), _reader(models, pips))

    @classmethod
    def quick(cls, models: Path) -> Self:
        pips = QuickReader(models / f"reader{INT8}")
        return cls(QuickLocator(models / f"locator{INT8}"), _reader(models, pips))


def _reader(models: Path, pips: Reader) -> Reader:
    pips.calibration = Calibration.load(models)
    return OwnReader(models / OWN_READER, pips) if (models / OWN_READER).exists() else pips


def _crops(picture: Picture, xyxy: Floats) -> Floats:
    return np.array([reader_input(cut(picture, box)) for box in xyxy])


def locator_input(picture: Picture) -> Floats:
    """Channels first, RGB, from 0 to 1."""
    return np.multiply(np.stack(cv2.split(picture)[::-1]), 1 / 255, dtype=np.float32)


def best_boxes(xyxy: Floats, scores: Floats, least_score: float) -> Floats:
    """The indices of the best box for each thing."""
    likely = np.flatnonzero(scores > least_score)
    xywh = np.hstack([xyxy[likely, :2], boxes.sizes_wh(xyxy[likely])])
    best = cv2.dnn.NMSBoxes(xywh.tolist(), scores[likely].tolist(), 0, 0.45)
    return np.asarray(likely[np.array(best, int)[:MOST_BOXES]])
