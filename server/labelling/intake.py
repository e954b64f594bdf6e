"""Getting pictures into a dataset: photos, folders, zips, videos and scenes from the camera."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from server.errors import AppError
from server.labelling import labels as labelling
from server.labelling.collection import Collection, file_name
from server.labelling.jobs import Progress, UnclearClassesError
from server.labelling.labels import Label
from vision import datasets
from vision.arrays import Picture
from vision.datasets import Example
from vision.datasets.archives import unzip
from vision.datasets.clean import cleaned
from vision.datasets.loading import Loading, files_in
from vision.datasets.splits import original_named, recording_named
from vision.detection.detector import Detector
from vision.errors import VisionError
from vision.media.files import VideoFile, photo_or_video
from vision.media.photos import open_photo, to_jpeg
from vision.tracking import Scene, Tracker

# What else lies in datasets and photo folders.
PAPERS = {".txt", ".yaml", ".yml", ".json", ".names", ".csv", ".md", ".xml", ".cache", ".xmp"}
PAPERS |= {".aae", ".db", ".ini", ".pdf", ".data", ".zip"}


@dataclass
class Intake:
    collection: Collection
    detector: Detector
    complain: Callable[[str], None]
    skip_repeats: bool = True  # of the very same photo under the same name
    added: int = 0
    repeats: int = 0
    _throw: str = field(default="", init=False)
    _no_pictures: bool = field(default=False, init=False)
    _labels_ignored: bool = field(default=False, init=False)

    def take(self, source: Path, progress: Progress, told: Mapping[str, int] | None) -> None:
        """`told` gives the faces of unclear classes. With None, any labels there are ignored."""
        if not source.exists():
            raise AppError(f"{source}: no such file or folder")
        if source.suffix in (".yaml", ".yml", ".json") and source.is_file():
            source = source.parent
        with TemporaryDirectory(dir=self.collection.folder, prefix="unpacked") as unpacked:
            files = list(files_in(source)) if source.is_dir() else [source]
            for archive in (file for file in files if file.suffix.casefold() == ".zip"):
                unzip(archive, Path(unpacked) / archive.name)
            roots = [Path(unpacked), *([source] if source.is_dir() else [])]
            files += files_in(Path(unpacked))

            def complain(problem: str) -> None:
                self.complain(problem.replace(unpacked + os.sep, ""))

            labelled = {} if told is None else _labelled(roots, told, complain)
            files = [file for file in files if file.suffix.casefold() not in PAPERS]
            self._no_pictures = not files
            for file in progress(files, "Reading", len(files)):
                try:
                    self._file(labelled.get(file) or Example(file, source="model"), progress)
                except VisionError as error:
                    complain(f"{file}: {error}")

    def scene(self, scene: Scene, name: str, recording: str) -> None:
        """Scenes that share a die are one throw, and so stay on one side of a split."""
        if scene.dice:
            if not self._throw or all(die.motion in ("tumbled", "placed") for die in scene.dice):
                self._throw = f"{recording} {scene.frame.time:.2f}"
            self.frame(scene.frame.picture, name, recording, self._throw)

    def frame(self, picture: Picture, name: str, recording: str, throw: str = "") -> None:
        seen = labelling.reads(self.detector.read(picture), picture)
        labels = labelling.pre_labels(seen)
        if self.collection.twin(picture, labels):
            self.repeats += 1
            return
        about = Example(Path(), source="model", throw=throw, recording=recording, name=name)
        self.collection.add(about, (to_jpeg(picture, 95), ".jpg"), picture, labels, seen)
        self.added += 1

    def photo(
        self, about: Example, file: tuple[bytes, str], picture: Picture, labels: list[Label] | None
    ) -> None:
        seen = labelling.reads(self.detector.read(picture), picture)
        labels = labelling.pre_labels(seen) if labels is None else labels
        self.collection.add(about, file, picture, labels, seen)
        self.added += 1

    @property
    def outcome(self) -> str:
        if self._no_pictures:
            return "Added nothing: there was no photo or video among those files."
        repeats = f", and left out {self.repeats} that it had already" if self.repeats else ""
        if self._labels_ignored:
            repeats += ". Their labels here are unchanged; a new dataset would take the files' own"
        return f"Added {self.added} picture{'' if self.added == 1 else 's'}{repeats}."

    def _file(self, example: Example, progress: Progress) -> None:
        path = example.path
        name = path.stem.encode(errors="replace").decode()
        opened = photo_or_video(path, lambda warning: self.complain(f"{path.name}: {warning}"))
        if isinstance(opened, VideoFile):
            frames = progress(opened.frames(), f"Watching {name}", opened.frame_count)
            for scene in Tracker(self.detector).scenes(frames):
                self.scene(scene, f"{name}-{scene.frame.time * 1000:07.0f}", name)
            return
        file = cleaned(path.read_bytes(), opened)
        given = example.boxes_xyxy is not None
        if self.skip_repeats and self.collection.has(file_name(*file), name):
            self.repeats += 1
            self._labels_ignored |= given
            return
        about = replace(
            example,
            name=name,
            throw=example.throw or original_named(name),
            recording=example.recording or recording_named(name),
        )
        labels = [Label(face=f, box=box.tolist(), source=s) for f, box, s in example.labels()]
        self.photo(about, file, opened, labels if given else None)


def _labelled(
    roots: Sequence[Path], told: Mapping[str, int], complain: Callable[[str], None]
) -> dict[Path, Example]:
    problems = list[str]()
    loading = Loading(told, problems)
    examples = {e.path: e for root in roots for e in datasets.load_boxes(root, loading)}
    if loading.unclear:
        raise UnclearClassesError(loading.unclear)
    for problem in problems:
        complain(problem)
    return examples


def refit(collection: Collection, progress: Progress) -> str:
    pictures = collection.with_top_faces() and collection.queue()
    for id_ in progress(pictures, "Refitting", len(pictures)):
        if any(label.source == "imported" for label in collection.sheet(id_).labels):
            with collection.editing(id_) as sheet:
                sheet.labels = labelling.refitted(sheet.labels, sheet.seen)
    return "The boxes now cover whole dice."


def read_again(collection: Collection, detector: Detector, progress: Progress) -> str:
    """Renews the audit, and the labels of the pictures that nobody has touched."""
    pictures = collection.queue()
    for id_ in progress(pictures, "Reading again", len(pictures)):
        picture = open_photo(collection.path(id_))
        seen = labelling.reads(detector.read(picture), picture)
        with collection.editing(id_) as sheet:
            if sheet.source == "model" and sheet.labels == labelling.pre_labels(sheet.seen):
                sheet.labels = labelling.pre_labels(seen)
            sheet.seen = seen
    return f"Read {len(pictures)} pictures again."
