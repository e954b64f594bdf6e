"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

AsJson = Annotated[bool, Option("--json", help="Print JSON, for scripts.")]
Model = Annotated[
    Path | None,
    Option(help="Your own Ultralytics detector (.onnx or .pt), or a folder that teach wrote."),
]
Labelled = Annotated[Path, Argument(metavar="DATASET", help="YOLO or COCO, as a folder or a zip.")]
Out = Annotated[Path, Argument(help="A new or empty folder.")]
Classes = Annotated[
    list[str] | None, Option("--class", metavar="NAME=FACE", help="For a class that names no face.")
]
