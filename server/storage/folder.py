"""Where the data is kept."""

from pathlib import Path

import platformdirs


def data_folder(chosen: Path | None) -> Path:
    return chosen or platformdirs.user_data_path("Dicekeeper", appauthor=False)
