"""Draws a reading on its picture."""

import cv2

from vision.arrays import Picture
from vision.detection.class_names import SIX_FACES, Classes
from vision.detection.reading import Reading

SURE, UNSURE, INK = (90, 220, 60), (0, 190, 255), (0, 0, 0)


def annotated(picture: Picture, reading: Reading, classes: Classes = SIX_FACES) -> Picture:
    drawn = picture.copy()
    for die in (*reading.dice, *reading.doubtful):
        left, top, right, bottom = (int(edge) for edge in die.box_xyxy)
        counted = die in reading.dice
        colour = SURE if counted and die.sure else UNSURE
        text = f"{classes[die.face - 1] if counted else ''}{'' if colour == SURE else '?'}"
        scale = max(0.5, (right - left) / 70)
        weight = round(scale * 2)
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
        base = max(top, height + 6)
        cv2.rectangle(drawn, (left, top), (right, bottom), colour, weight)
        cv2.rectangle(drawn, (left, base - height - 6), (left + width + 6, base), colour, -1)
        at = (left + 3, base - 3)
        cv2.putText(drawn, text, at, cv2.FONT_HERSHEY_SIMPLEX, scale, INK, weight, cv2.LINE_AA)
    return drawn
