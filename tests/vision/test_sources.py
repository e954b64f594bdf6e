import numpy as np
import pytest
from PIL import Image

from vision.errors import VisionError
from vision.photos import open_photo
from vision.sources import Frame, NewestFrame


def test_a_slow_reader_gets_the_newest_frame_only():
    slot = NewestFrame()
    for time in range(5):
        slot.put(Frame(np.zeros((1, 1, 3)), time))
    slot.close()
    assert [frame.time for frame in slot] == [4]


def test_a_photo_is_turned_upright(tmp_path):
    image, exif = Image.new("RGB", (40, 20)), Image.Exif()
    image.paste((255, 0, 0), (0, 0, 20, 20))
    exif[0x0112] = 6  # to be turned a quarter clockwise
    image.save(tmp_path / "é.jpg", exif=exif)
    picture = open_photo(tmp_path / "é.jpg")
    assert picture.shape == (40, 20, 3)
    assert picture[5, 10, 2] > 200 > picture[35, 10, 2]


@pytest.mark.parametrize(
    ("mode", "colour", "format_"),
    [
        ("L", 128, "PNG"),
        ("I;16", 128 << 8, "PNG"),
        ("CMYK", (0, 0, 0, 127), "JPEG"),
        ("RGB", (128,) * 3, "HEIF"),
    ],
)
def test_photo_formats_open_whatever_their_name(tmp_path, mode, colour, format_):
    Image.new(mode, (64, 64), colour).save(tmp_path / "photo.txt", format_)
    assert np.abs(open_photo(tmp_path / "photo.txt").astype(int) - 128).max() <= 2


def test_a_cut_off_photo_is_refused(tmp_path):
    Image.effect_noise((200, 200), 60).save(path := tmp_path / "cut.jpg")
    path.write_bytes(path.read_bytes()[:3000])
    with pytest.raises(VisionError, match="damaged"):
        open_photo(path)
