"""Small datasets of rendered dice, with the renderer's own answers."""

import json
from dataclasses import replace

import cv2
import numpy as np

from tests.support import eventually
from vision.media.photos import to_jpeg
from vision.render.emblem import EMBLEM_PX
from vision.render.film import Film, Stage
from vision.render.style import Style

STAGE = Stage((480, 270), 14)


def throw(faces, seed=4, style=None):
    """A JPEG, and each die's box as the four numbers of a YOLO row."""
    film = Film(seed, STAGE)
    film.start = np.inf  # only the last frame is drawn
    list(film.throw(faces, style))
    film.start = 0
    (last,) = film.wait(1 / 30)
    return to_jpeg(last.picture), [[*p.xy / film.size, *32 / film.size] for p in film.pieces]


def marked(text):
    """Dice whose 6 is that text."""
    mask = np.zeros((EMBLEM_PX, EMBLEM_PX), np.uint8)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 2, 5)
    at = ((EMBLEM_PX - width) // 2, (EMBLEM_PX + height) // 2)
    cv2.putText(mask, text, at, cv2.FONT_HERSHEY_SIMPLEX, 2, 255, 5)
    return replace(Style(), emblem_face=6, emblem=lambda _: mask > 127)


def rows(classes, places):
    pairs = zip(classes, places, strict=True)
    return "".join(f"{index} {' '.join(map(str, place))}\n" for index, place in pairs)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def send(server, files, dataset=1, preview=False, **answers):
    """Imports them, and gives the finished job."""
    base = f"/api/datasets/{dataset}"
    for name, content in files.items():
        server.http.put(f"{base}/uploads", params={"path": name}, content=content)
    server.http.post(
        f"{base}/import?preview={json.dumps(preview)}", json=answers
    ).raise_for_status()
    return eventually(lambda: not (job := server.http.get(base).json()["job"])["running"] and job)


def sheets(server, dataset=1):
    base = f"/api/datasets/{dataset}"
    ids = sorted(server.http.get(f"{base}/queue").json())
    return [server.http.get(f"{base}/pictures/{id_}").json() for id_ in ids]


def faces(server, dataset=1):
    return [[label["face"] for label in sheet["labels"]] for sheet in sheets(server, dataset)]
