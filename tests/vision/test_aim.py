import cv2
import numpy as np
import pytest

from vision.detection import aim
from vision.render.film import Film, Stage


def glare(picture):
    return cv2.circle(picture.copy(), (0, 0), 420, (255, 255, 255), -1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stage", "change", "advice"),
    [
        (Stage(), np.copy, []),
        (Stage(tilt=0), np.copy, []),
        (Stage(dice_across=70), np.copy, ["The dice look too small"]),
        (Stage(tilt=0.95), np.copy, ["The camera sees the dice from low down"]),
        (Stage(), lambda picture: picture // 6, ["The picture is dark"]),
        (Stage(), lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), ["The dice are blurred"]),
        (Stage(landing_ltrb=(0.5, 0.2, 0.9, 0.9)), glare, ["There is glare on the table"]),
    ],
)
def test_the_advice_names_what_is_wrong_and_nothing_else(detector, stage, change, advice):
    *_, last = Film(1, stage).throw([1, 2, 3, 4, 5, 6])
    picture = change(last.picture)
    checks = aim.checks(picture, detector.read(picture).dice)
    assert [check.advice.split(".")[0] for check in checks if check.passed is False] == advice


@pytest.mark.parametrize(
    ("shifts", "steady"), [((0, 0, 0), True), ((0, 0, 9, 9), True), ((0, 9, 0), False)]
)
def test_a_camera_that_keeps_shifting_is_unsteady_and_one_knock_is_not(shifts, steady):
    *_, last = Film(1).throw([1, 2, 3, 4, 5, 6])
    steadiness = aim.Steadiness()
    *_, verdict = (steadiness.check(np.roll(last.picture, shift, axis=1)) for shift in shifts)
    assert verdict.passed is steady
