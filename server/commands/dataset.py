"""`dicekeeper dataset`"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from server.commands.terminal import complain, with_progress
from server.errors import AppError
from server.labelling import exports, intake
from server.labelling.collection import DATABASE, Collection
from server.labelling.jobs import UnclearClassesError
from vision import datasets
from vision.detection.own_model import load_detector


class Source:
    """Photos or a dataset named on the command line."""

    def __init__(self, path: Path, model: Path | None, classes: Sequence[str] | None) -> None:
        """With no `classes`, not even an empty list, the photos are labelled afresh."""
        self._path, self._model = path, model
        self._told = None if classes is None else _faces_by_name(classes)
        self.faultless = True

    @contextmanager
    def opened(self, refit: bool = False) -> Iterator[Collection]:
        if self._told is not None and (self._path / DATABASE).is_file():
            with closing(Collection(self._path)) as collection:
                yield collection
            return
        name = self._path.resolve().name.encode(errors="replace").decode()
        with TemporaryDirectory() as folder, closing(Collection(Path(folder), name)) as collection:
            detector = load_detector(self._model)
            taker = intake.Intake(collection, detector, self._complain, skip_repeats=False)
            try:
                taker.take(self._path, with_progress, self._told)
            except UnclearClassesError as error:
                hint = f'--class "{error.names[0]}=5", or =0 for what is no die'
                raise AppError(f"{error}. Say so for each, as in {hint}") from None
            if not taker.added:
                raise AppError(f"{self._path}: no photos, and no dice come to rest in a video")
            if refit:
                intake.refit(collection, with_progress)
            elif collection.with_top_faces():
                complain("These boxes cover only the top faces. `convert --refit` redraws them.")
            yield collection

    def _complain(self, problem: str) -> None:
        self.faultless = False
        complain(problem)


def write(source: Source, out: Path, format_: datasets.Format, refit: bool = False) -> None:
    exports.check_unused(out)
    with source.opened(refit) as collection:
        exports.to_folder(datasets.write(collection.examples(), format_), out)
        counts = collection.counts()
    pictures, dice = sum(counts.pictures.values()), sum(counts.labels.values())
    by_model = counts.labels.get("model", 0)
    print(f"Wrote {pictures} pictures to {out}, with {dice} dice, {by_model} model-labelled.")


def audit(source: Source, as_json: bool) -> None:
    with source.opened() as collection:
        sheets = (collection.sheet(id_) for id_ in collection.disputed())
        found = [(sheet, finding) for sheet in sheets for finding in sheet.findings]
        pictures = collection.counts().pictures
        if not found and set(pictures) == {"model"}:
            raise AppError("nothing to audit: all the labels are the model's own, and unchecked")
    for sheet, finding in found:
        label = None if finding.label is None else sheet.labels[finding.label].face
        if as_json:
            about = finding.model_dump(include={"face", "confidence", "box"})
            print(json.dumps({"name": sheet.name, "label": label, **about}))
        else:
            left, top = (f"{edge:.0%}" for edge in finding.box[:2])
            fault = f"is labelled {label}" if label else "has no box"
            print(f"{sheet.name}: a {finding.face} at {left} across, {top} down {fault}")
    if not as_json:
        print(f"Pictures: {sum(pictures.values())}. Findings: {len(found)}.")


def _faces_by_name(options: Sequence[str]) -> Mapping[str, int]:
    pairs = [option.rpartition("=") for option in options]
    if any(not name or face.strip() not in list("0123456") for name, _, face in pairs):
        raise AppError("--class takes a name and a face, as in five=5; 0 is for what is no die")
    return {name: int(face) for name, _, face in pairs}
