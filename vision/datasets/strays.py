"""Files that lie among photos, and have no part in their YOLO or COCO labels."""

from pathlib import Path

from vision.datasets.example import read_text
from vision.datasets.yolo import ROW

PAPERS = {".txt", ".yaml", ".yml", ".json", ".names", ".labels", ".csv", ".md", ".xml", ".cache"}
PAPERS |= {".xmp", ".aae", ".db", ".ini", ".pdf", ".data", ".zip", ".html", ".py", ".cfg"}
# By a word that only it uses.
OTHER_FORMATS = {
    "<bndbox>": "Pascal VOC",
    " xtl=": "CVAT's XML",
    '"original_width"': "Label Studio's JSON",
    '"shape_type"': "LabelMe",
    '"coordinates"': "CreateML",
    "xmin,ymin": "CSV",
}
LARGEST_BYTES = 50_000_000


def lost_labels(path: Path) -> str:
    """Why the labels in it cannot be used. Empty if it has none."""
    textual = path.suffix.casefold() in (".txt", ".json", ".xml", ".csv")
    text = read_text(path) if textual and path.stat().st_size < LARGEST_BYTES else ""
    if ROW.match(text):
        return "these labels have no photo of the same name"
    found = next((name for word, name in OTHER_FORMATS.items() if word in text), None)
    return f"labels in {found} are not read; export them as YOLO or COCO" if found else ""
