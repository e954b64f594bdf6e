"""Keeping the training libraries' settings and caches out of the home folder."""

import os
from pathlib import Path


def scratch_variables(folder: Path) -> dict[str, str]:
    """Environment variables that send them to that folder. They are read on import."""
    names = ("YOLO_CONFIG_DIR", "MPLCONFIGDIR", "TORCHINDUCTOR_CACHE_DIR", "XDG_CACHE_HOME")
    return dict.fromkeys(names, str(folder.resolve()))


def use_scratch(folder: Path) -> None:
    """For training in this process."""
    settings = folder / "Ultralytics"
    settings.mkdir(parents=True, exist_ok=True)
    # Even when told that it is offline, it fetches this font for plots, which are switched off.
    (settings / "Arial.ttf").touch()
    os.environ.update(scratch_variables(folder))
