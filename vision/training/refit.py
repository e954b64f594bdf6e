"""Using one round's models to improve the real photos' labels for the next."""

from dataclasses import replace

import numpy as np

from vision import boxes
from vision.finder import Finder
from vision.reading import boxes_of
from vision.training.photos import Photo
from vision.training.recipe import PhotoSet


def refitted(photo: Photo, source: PhotoSet, finder: Finder) -> Photo:
    """Faces stay as the set's authors gave them, except in a set that has no labels."""
    picture = photo.picture()
    reading = finder.read(picture)
    found = boxes_of(reading.dice)
    if source.labels == "none":
        if not reading.sure:
            return photo
        photo = replace(
            photo, boxes_xyxy=found, faces=[d.face for d in reading.dice], complete=True
        )
    elif len(found) and len(photo.faces):
        overlap = boxes.iou(photo.boxes_xyxy, found)
        matched = overlap.max(axis=1) > (0.2 if source.refit else 0.4)
        # A confident find without a label is more often a forgotten die than a mistake.
        unlabelled = [
            d for d, best in zip(reading.dice, overlap.max(axis=0), strict=True) if best < 0.2
        ]
        complete = photo.complete and not any(die.confidence > 0.99 for die in unlabelled)
        photo = replace(photo, complete=complete)
        if source.refit:
            photo = replace(
                photo,
                boxes_xyxy=found[overlap.argmax(axis=1)][matched],
                faces=np.array(photo.faces)[matched].tolist(),
                complete=complete and bool(matched.all()),
            )
    elif source.refit:
        return replace(photo, boxes_xyxy=np.zeros((0, 4)), faces=[])
    suspects = finder.suspects(picture)
    wrong = suspects[(boxes.iou(suspects, photo.boxes_xyxy) < 0.2).all(axis=1)]
    return replace(photo, false_alarms_xyxy=wrong) if photo.complete else photo
