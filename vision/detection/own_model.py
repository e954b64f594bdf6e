"""A user's own model, in place of the shipped pair."""

import ast
import os
import shutil
import subprocess
import sys
from importlib.metadata import requires
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.detection.candidates import read_boxes
from vision.detection.class_names import SIX_FACES, faces_by_class
from vision.detection.colour import colour_name
from vision.detection.detector import Detector
from vision.detection.networks import Network, best_boxes
from vision.detection.reading import SURELY_A_DIE, Die, Reading
from vision.detection.scratch import scratch_variables
from vision.errors import VisionError
from vision.geometry import boxes
from vision.geometry.crops import resized

LEAST_SCORE, COUNTED_SCORE = 0.15, 0.25  # the second is Ultralytics' default
PADDING_GREY = 114
TRAIN_MODULES = ("ultralytics", "torch", "onnx", "onnxslim")


class YoloNetwork(Network):
    """Any Ultralytics detector, exported to ONNX."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        about = self._session.get_modelmeta().custom_metadata_map
        if about.get("task") not in ("detect", "segment"):
            raise VisionError(f"{path} is not an Ultralytics detection model")
        self.names: dict[int, str] = ast.literal_eval(about["names"])
        self._size_hw: list[int] = ast.literal_eval(about["imgsz"])
        self._picks_boxes = about.get("end2end") == "True" or "'nms': True" in about.get("args", "")
        self._batch = self._input.shape[0] if isinstance(self._input.shape[0], int) else 1
        self._type = np.float16 if "16" in self._input.type else np.float32

    def detect(self, picture: Picture) -> tuple[Floats, Floats]:
        """Boxes, and for each a score for every class."""
        zoom = float(np.divide(self._size_hw, picture.shape[:2]).min())
        small = resized(picture, zoom)
        down, across = np.subtract(self._size_hw, small.shape[:2]).tolist()
        edges = (down // 2, down - down // 2, across // 2, across - across // 2)
        padded = cv2.copyMakeBorder(small, *edges, cv2.BORDER_CONSTANT, value=[PADDING_GREY] * 3)
        batch = cv2.dnn.blobFromImages([padded] * self._batch, 1 / 255, swapRB=True)
        rows = self._run(batch.astype(self._type, copy=False))[0].astype(np.float32, copy=False)
        if self._picks_boxes:
            xyxy, scores = (
                rows[:, :4],
                np.eye(len(self.names))[rows[:, 5].astype(int)] * rows[:, 4:5],
            )
        else:
            xyxy, scores = boxes.around(rows[:2].T, rows[2:4].T), rows[4 : 4 + len(self.names)].T
        best = best_boxes(xyxy, scores.max(axis=1), LEAST_SCORE)
        xyxy = (xyxy[best] - (edges[2], edges[0]) * 2) / zoom
        return np.clip(xyxy, 0, picture.shape[1::-1] * 2), scores[best]


class OwnModel(Detector):
    """A detector that only finds dice has their faces read by the shipped reader."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._network = YoloNetwork(path)
        names = self._network.names
        self._faces = faces_by_class(names)
        if len(names) > 1 and len(set(self._faces.values())) < 6:
            listed = ", ".join(list(names.values())[:12])
            raise VisionError(f"the model's classes do not name the six faces: {listed}")

    def read(self, picture: Picture) -> Reading:
        xyxy, scores = self._network.detect(picture)
        if len(self._network.names) == 1:
            return read_boxes(self._exact.reader, picture, xyxy, scores[:, 0])
        probabilities = np.zeros((len(xyxy), 6))
        for index, face in self._faces.items():
            probabilities[:, face - 1] += scores[:, index]
        # A detector scores each class by itself, so two may both be high.
        probabilities /= np.maximum(probabilities.sum(axis=1, keepdims=True), 1)
        found = [
            Die(box, faces, colour_name(picture, box), _belief(float(score.max())))
            for box, faces, score in zip(xyxy, probabilities, scores, strict=True)
            if score.argmax() in self._faces
        ]
        dice = sorted((die for die in found if die.counted), key=lambda die: die.box_xyxy[0])
        return Reading(tuple(dice), tuple(die for die in found if not die.counted))

    def survey(self, picture: Picture) -> Reading:
        return self.read(picture)

    def read_at(
        self, picture: Picture, die_px: float, regions: Floats | None = None, closer: float = 1
    ) -> Reading:
        """It has one scale, and so no closer look."""
        return self.read(picture) if closer == 1 else Reading(())


def _belief(score: float) -> float:
    return min(1, score / COUNTED_SCORE * SURELY_A_DIE)


def load_detector(model: Path | None, any_classes: bool = False) -> Detector:
    """The shipped models, a folder that `train` or `teach` wrote, or an Ultralytics detector."""
    if model is None:
        return Detector()
    if not model.exists():
        raise VisionError(f"{model}: no such model")
    if model.is_dir():
        return Detector(model) if any_classes else for_games(Detector(model))
    if model.suffix.casefold() != ".pt":
        return OwnModel(model)
    with TemporaryDirectory() as folder:  # Ultralytics exports beside the checkpoint
        return OwnModel(exported(Path(shutil.copy(model, Path(folder) / "model.pt")), model.name))


def for_games(detector: Detector) -> Detector:
    if detector.classes != SIX_FACES:
        listed = ", ".join(detector.classes[:12])
        raise VisionError(f"games need the faces 1 to 6, and this model reads {listed}")
    return detector


def has_train_extra() -> bool:
    return all(map(find_spec, TRAIN_MODULES))


def train_packages() -> list[str]:
    parts = (needed.partition(";") for needed in requires("dicekeeper") or [])
    return [package.strip() for package, _, marker in parts if "train" in marker]


def need_train_extra(what: str) -> None:
    if not has_train_extra():
        packages = " ".join(f'"{package}"' for package in train_packages())
        raise VisionError(
            f"{what} needs the train extra. Install it under Teach on the labelling page, or with: "
            f'"{sys.executable}" -m pip install {packages}'
        )


def exported(model: Path, name: str, *size_hw: int) -> Path:
    """In a process of its own, since PyTorch takes more memory than all the rest."""
    need_train_extra(name)
    print(f"Exporting {name} to ONNX", file=sys.stderr)
    command = [
        sys.executable,
        "-P",
        "-m",
        "vision.training.to_onnx",
        model.name,
        *map(str, size_hw),
    ]
    env = os.environ | scratch_variables(model.parent)
    done = subprocess.run(
        command, cwd=model.parent, env=env, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        reason = (done.stderr.strip() or "it stopped").splitlines()[-1][:200]
        raise VisionError(f"{name} could not be exported: {reason}")
    return model.with_suffix(".onnx")
