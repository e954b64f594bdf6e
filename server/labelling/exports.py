"""Writing a dataset out, as a folder or a zip."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from server.errors import AppError
from server.labelling.labels import UNNAMED
from vision.datasets.example import Example, Files


def usable(examples: Iterable[Example]) -> tuple[list[Example], list[str]]:
    """Those that can be exported or taught from, and why each of the others cannot."""
    kept, left_out = [], []
    for example in examples:
        if not example.path.is_file():
            left_out.append(f"{example.name}: its file, {example.path.name}, is missing")
        elif UNNAMED in example.faces:
            left_out.append(f"{example.name}: a die in it has no class yet")
        else:
            kept.append(example)
    return kept, left_out


def check_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise AppError(f"{folder} is already in use; name a new or empty folder")


def to_folder(files: Files, folder: Path) -> None:
    for name, content in files:
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, path)
        else:
            path.write_bytes(content.encode())


def to_zip(files: Files, path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in files:
            if isinstance(content, Path):
                archive.write(content, name)
            else:
                archive.writestr(name, content)
