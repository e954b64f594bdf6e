"""The 8-bit models under ONNX Runtime's ARM kernels. Run by `.ci/arm`."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from vision.detection.reading import boxes_of
from vision.geometry.crops import resized
from vision.media.photos import open_photo

PYTHON = Path(os.environ["DICEKEEPER_ARM"])
# Each has more instructions. A Raspberry Pi 4's has plain NEON, a Pi 5's adds dot products, and the
# last adds matrix products, as newer Macs do.
PARTS = {"cortex-a72": "0xd08", "cortex-a76": "0xd0b", "max,sve=off,sme=off,pauth=off": "0xd49"}
CORE = "processor : {}\nCPU implementer : 0x41\nCPU architecture : 8\nCPU part : {}\n\n"
SIDE_PX, EVERY = 640, 5


def surveyed(pictures, *python):
    command = [*python, "-m", "tests.systems.surveying", pictures]
    return pickle.loads(subprocess.check_output(command))


@pytest.fixture(scope="module")
def pictures(real_data, tmp_path_factory):
    """Decoded here, so that both get the same pixels."""
    paths = sorted((real_data / "unseen" / "table").glob("*/*.jpg"))[::EVERY]
    photos = [open_photo(path) for path in paths]
    file = tmp_path_factory.mktemp("arm") / "pictures.npz"
    np.savez(file, *(resized(photo, SIDE_PX / max(photo.shape)) for photo in photos))
    return file


@pytest.fixture(scope="module")
def native(pictures):
    return surveyed(pictures, sys.executable)


@pytest.mark.parametrize("processor", PARTS)
def test_the_same_dice_are_read(pictures, native, processor):
    root = PYTHON / "aarch64-conda-linux-gnu" / "sysroot"
    # QEMU would show this machine's own, on which ONNX Runtime crashes.
    cores = (CORE.format(core, PARTS[processor]) for core in range(os.cpu_count()))
    (root / "proc").mkdir(exist_ok=True)
    (root / "proc" / "cpuinfo").write_text("".join(cores))
    qemu = ["qemu-aarch64", "-cpu", processor, "-L", root, PYTHON / "bin" / "python"]
    pairs = []
    for ours, theirs in zip(native, surveyed(pictures, *qemu), strict=True):
        assert len(ours.dice) == len(theirs.dice)
        for die in ours.dice:
            nearest = np.abs(boxes_of(theirs.dice) - die.box_xyxy).sum(1).argmin()
            pairs.append((die, theirs.dice[nearest]))
    moved = [np.abs(a.box_xyxy - b.box_xyxy).max() for a, b in pairs]
    changed = [np.abs(a.probabilities - b.probabilities).max() for a, b in pairs]
    print(
        f"\n{processor}: {len(native)} pictures, {len(pairs)} dice,",
        f"{sum(a.face == b.face for a, b in pairs)} with the same face,",
        f"{sum(a.sure == b.sure for a, b in pairs)} as sure. At most, a box differs by",
        f"{max(moved):.2f} px and a probability by {max(changed):.4f}",
    )
    assert all(a.face == b.face for a, b in pairs)
    assert max(moved) < 3
    assert max(changed) < 0.1
