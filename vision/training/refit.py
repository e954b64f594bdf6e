"""Using one round's models to improve the real photos' labels for the next."""

from dataclasses import replace

import numpy as np

from vision.datasets.audit import audit
from vision.detection.detector import Detector
from vision.detection.reading import boxes_of
from vision.geometry import boxes
from vision.training.photos import Photo
from vision.training.recipe import PhotoSet


def refitted(photo: Photo, source: PhotoSet, detector: Detector) -> Photo:
    """A face that the audit disputes is left out. Only a set with no labels gets the model's."""
    picture = photo.picture()
    reading = detector.read(picture)
    found = boxes_of(reading.dice)
    if source.labels == "none":
        if not reading.sure:
            return photo
        photo = replace(
            photo, boxes_xyxy=found, faces=[d.face for d in reading.dice], complete=True
        )
    elif len(found) and len(photo.faces):
        disputed = {f.label for f in audit(photo.boxes_xyxy, photo.faces, reading.dice)}
        # A confident find without a label is more often a forgotten die than a mistake.
        complete = photo.complete and None not in disputed
        faces = [0 if at in disputed else face for at, face in enumerate(photo.faces)]
        photo = replace(photo, faces=faces, complete=complete)
        if source.refit:
            overlap = boxes.iou(photo.boxes_xyxy, found)
            matched = overlap.max(axis=1) > 0.2
            photo = replace(
                photo,
                boxes_xyxy=found[overlap.argmax(axis=1)][matched],
                faces=np.array(photo.faces)[matched].tolist(),
                complete=complete and bool(matched.all()),
            )
    elif source.refit:
        return replace(photo, boxes_xyxy=np.zeros((0, 4)), faces=[], complete=False)
    suspects = detector.suspects(picture)
    wrong = suspects[(boxes.iou(suspects, photo.boxes_xyxy) < 0.2).all(axis=1)]
    return replace(photo, false_alarms_xyxy=wrong) if photo.complete else photo
