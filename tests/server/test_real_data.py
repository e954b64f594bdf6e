"""The command on other people's photos and clips."""

import csv
import json

import pytest

from tests.support import dicekeeper


def read_and_compare(folder):
    """For each file, its scenes' faces and the right faces."""
    with (folder / "answers.csv").open(newline="") as file:
        answers = {str(folder / row["file"]): row["faces"] for row in csv.DictReader(file)}
    result = dicekeeper("read", "--json", *answers)
    assert result.returncode == 0, result.stderr
    scenes = {file: [] for file in answers}
    for scene in map(json.loads, result.stdout.splitlines()):
        scenes[scene["file"]].append(sorted(die["face"] for die in scene["dice"]))
    return [(scenes[file], [sorted(map(int, faces.split()))]) for file, faces in answers.items()]


@pytest.mark.parametrize(("folder", "files", "share"), [("table", 179, 0.98), ("clips", 2, 1)])
def test_unseen_dice_are_read_exactly(real_data, folder, files, share):
    results = read_and_compare(real_data / "unseen" / folder)
    assert len(results) == files
    assert sum(read == right for read, right in results) >= share * files
