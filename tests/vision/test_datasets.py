import numpy as np
import pytest

from vision import datasets
from vision.class_names import face_named, faces_by_class
from vision.errors import VisionError


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.mark.parametrize(
    "name", ["5", "five", "Five", "dice_5", "die 5", "d6-5", "D6_five", "5pips"]
)
def test_a_class_names_its_face_however_it_is_spelt(name):
    assert face_named(name) == 5


@pytest.mark.parametrize("name", ["dice", "7", "15", "0", "phone", "2-5", ""])
def test_other_classes_name_no_face(name):
    assert face_named(name) is None


def test_the_bare_names_0_to_5_count_from_nothing():
    assert faces_by_class(dict(enumerate("012345"))) == {n: n + 1 for n in range(6)}


@pytest.mark.parametrize(
    "files",
    [
        {"images/a.jpg": "", "labels/a.txt": "4 0.5 0.5 0.2 0.4"},
        {"a.JPG": "", "a.txt": "\ufeff1 0.5 0.5 0.2 0.4\r\n\r\n", "classes.txt": "cup\r\nfive\r\n"},
        {
            "data.yaml": "train: ../train/images\nnames: {0: dice_5, 1: hand}",
            "valid/images/a.png": "",
            "valid/labels/a.txt": "0 0.4 0.3 0.6 0.3 0.5 0.7\n1 0.5 0.5 1 1",
        },
        {"data.yaml": "names: [6, 5]", "images/x/a.jpg": "", "labels/x/a.txt": "1 .5 .5 .2 .4"},
    ],
)
def test_yolo_datasets_load_as_people_have_them(tmp_path, files):
    (example,) = datasets.load(write(tmp_path, files | {"unlabelled.jpg": ""}))
    assert example.faces == (5,)
    assert np.allclose(example.boxes_xyxy, [[0.4, 0.3, 0.6, 0.7]])


def test_answers_give_faces_a_total_or_no_dice(tmp_path):
    answers = "File;Faces;Total\r\na.jpg;1, 6;\r\n\r\nb.jpg;;9\r\nc.jpg;;\r\n"
    examples = datasets.load(write(tmp_path, {"answers.csv": answers}))
    assert [(e.faces, e.total) for e in examples] == [((1, 6), None), ((), 9), ((), None)]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no labelled photos"),
        ({"a.jpg": "", "a.txt": "\n9 .5 .5 .1 .1"}, "a.txt, line 2: there is no class 9"),
        ({"a.jpg": "", "a.txt": "1 50 50 10 10"}, "a.txt, line 1: expected a box"),
        ({"a.jpg": "", "a.txt": "1 nan .5 .1 .1"}, "a.txt, line 1: expected a box"),
        ({"a.jpg": "", "a.txt": "five"}, "a.txt, line 1: expected a class"),
        ({"data.yaml": "nc: 6"}, "does not list the classes"),
        ({"data.yaml": "names: [cat, dog]"}, "none of its classes names a face: cat, dog"),
        ({"answers.csv": "file,faces\na.jpg,1 7"}, "line 2: expected faces from 1 to 6"),
        ({"answers.csv": "file,faces\na.jpg,1,2"}, "line 2: more cells than columns"),
        ({"answers.csv": "a.jpg,1"}, "line 1: the first line must name the columns"),
    ],
)
def test_a_bad_dataset_is_refused_with_the_place_and_the_cause(tmp_path, files, message):
    with pytest.raises(VisionError, match=message):
        datasets.load(write(tmp_path, files))
