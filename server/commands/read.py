"""`dicekeeper read`"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from server.commands.terminal import complain, with_progress
from server.games.setup import PLAY_AREA
from vision.annotate import annotated
from vision.arrays import Picture
from vision.datasets.loading import photos_in
from vision.errors import VisionError
from vision.finder import Finder
from vision.own_model import load_finder
from vision.photos import to_jpeg
from vision.reading import Reading
from vision.rest import WHOLE_PICTURE, Watcher
from vision.sources.files import VideoFile, photo_or_video


@dataclass(frozen=True)
class Result:
    file: str
    picture: Picture
    reading: Reading
    time: float | None = None


def read_files(files: list[str], as_json: bool, annotate: Path | None, model: Path | None) -> bool:
    """Whether every file could be read."""
    finder, all_read = load_finder(model), True
    if annotate:
        annotate.mkdir(parents=True, exist_ok=True)
    for file in (each for given in files for each in _files(given)):
        result = None
        try:
            for result in _results(finder, file):
                print(_as_json(result) if as_json else _as_text(result), flush=True)
                if annotate:
                    _save(result, annotate)
            if result is None and not as_json:
                print(f"{file}: no dice came to rest")
        except VisionError as error:
            complain(f"{file}: {error}")
            all_read = False
    return all_read


def _files(given: str) -> list[str]:
    """A folder stands for its photos."""
    return (Path(given).is_dir() and [str(photo) for photo in photos_in(Path(given))]) or [given]


def _results(finder: Finder, file: str) -> Iterator[Result]:
    opened = photo_or_video(Path(file), lambda warning: complain(f"{file}: {warning}"))
    if isinstance(opened, VideoFile):
        watcher = Watcher(finder)
        for frame in with_progress(opened.frames(), "Watching", opened.frame_count):
            area = frame.zones.get(PLAY_AREA, WHOLE_PICTURE)
            if (scene := watcher.watch(frame, area)) and scene.dice:
                yield Result(file, frame.picture, scene.reading, round(frame.time, 3))
    else:
        yield Result(file, opened, finder.read(opened))


def _as_json(result: Result) -> str:
    dice = [
        {
            "face": die.face,
            "box": [round(edge) for edge in die.box_xyxy.tolist()],
            "confidence": round(die.confidence, 3),
            "colour": die.colour,
        }
        for die in result.reading.dice
    ]
    time = {} if result.time is None else {"time": result.time}
    return json.dumps({"file": result.file, **time, "sure": result.reading.sure, "dice": dice})


def _as_text(result: Result) -> str:
    faces = sorted(die.face for die in result.reading.dice)
    where = result.file if result.time is None else f"{result.file} at {result.time:.1f} s"
    what = f"{' '.join(map(str, faces))} (total {sum(faces)})" if faces else "no dice"
    return f"{where}: {what}{'' if result.reading.sure else ', please check'}"


def _save(result: Result, folder: Path) -> None:
    """Never over another file, least of all the photo itself."""
    stem = Path(result.file).stem + ("" if result.time is None else f"-{result.time:.2f}s")
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.jpg" for n in count(1))
    target = next(path for path in names if not path.exists())
    target.write_bytes(to_jpeg(annotated(result.picture, result.reading)))
