"""The labelling routes lose nothing, double nothing, and use no id twice."""

import io
import shutil
import sys
from itertools import chain
from pathlib import Path
from zipfile import ZipFile

import pytest

from server.labelling.jobs import Job
from server.labelling.lesson import Report
from server.labelling.models import TaughtModels
from tests.labelled import STAGE, faces, rows, send, sheets, throw
from tests.support import eventually, write_video
from vision.evaluation.comparison import Scores
from vision.render.film import Film

FIRST_RELEASE = Path(__file__).with_name("stored") / "first-release" / "datasets"


def create(server, name="Ours", **more):
    return server.http.post("/api/datasets", json={"name": name, **more}).json()


def edit(server, picture, before, after, dataset=1):
    body = [{"picture": picture, "before": before, "after": after}]
    return server.http.post(f"/api/datasets/{dataset}/edits", json=body)


def finished(server, job):
    server.http.post(f"/api/datasets/1/jobs/{job}")
    eventually(lambda: not server.http.get("/api/datasets/1").json()["job"]["running"])


def test_a_deleted_datasets_id_is_never_given_again(start_server, tmp_path):
    folder = shutil.copytree(FIRST_RELEASE, tmp_path / "data" / "datasets")
    server = start_server("--source", "99")
    assert server.http.delete("/api/datasets/1", params={"name": "Other"}).status_code == 409
    assert server.http.delete("/api/datasets/1", params={"name": "Our dice"}).is_success
    server.kill()
    server = start_server("--source", "99")
    assert create(server) == 2
    assert server.http.delete("/api/datasets/1").status_code == 404
    server.kill()
    shutil.rmtree(folder / "2")
    assert create(start_server("--source", "99")) == 3


def test_a_new_model_takes_the_id_of_none_that_is_gone_damaged_or_chosen(tmp_path):
    scores = Scores(photos=1, dice=1, errors_before=0, errors_after=0)
    report = Report(
        dataset="Ours",
        taught_from=5,
        held_back=scores,
        ordinary=scores,
        ordinary_still_read=True,
        pairs=0,
    )
    lesson = "import pathlib, sys; (d := pathlib.Path(sys.argv[1])).mkdir(); "
    lesson += "(d / 'report.json').write_text(sys.argv[2])"

    def taught(models, chosen=0):
        out = tmp_path / "unfinished"
        models._run([sys.executable, "-c", lesson, str(out), report.model_dump_json()], out, chosen)
        return max(models.reports())

    for old in ("1", "2"):
        (tmp_path / old).mkdir()
        (tmp_path / old / "report.json").write_text("{")
    models = TaughtModels(tmp_path)
    shutil.rmtree(tmp_path / "2")
    assert taught(models) == 3
    shutil.rmtree(tmp_path / "3")
    assert [taught(TaughtModels(tmp_path)), taught(models, chosen=7)] == [4, 8]
    assert (tmp_path / "1" / "report.json").exists()


def test_a_video_gives_each_throw_once_whatever_is_corrected(start_server, tmp_path):
    def throws():
        film = Film(4, STAGE)
        for shown in ([1, 2], [3, 4]):
            yield from film.collect(film.pieces) if film.pieces else ()
            yield from chain(film.wait(0.5), film.throw(shown), film.wait(0.3))

    def capture(dataset, shown=0):
        def going(again=False):
            body = {"shown": shown, "again": again}
            return server.http.post(f"/api/datasets/{dataset}/capture", json=body).json()[
                "capturing"
            ]

        going(again=True)
        eventually(lambda: not going())
        return [sorted(each) for each in faces(server, dataset)]

    server = start_server("--source", write_video(tmp_path / "throws.mp4", throws()))
    for dataset, shown, read in [(create(server), 0, [[1, 2], [3, 4]]), (create(server), 6, None)]:
        assert capture(dataset, shown) == (read or [[6, 6]] * 2)
        assert not server.state["capturing"]
        labels = sheets(server, dataset)[0]["labels"]
        corrected = {"labels": [labels[0] | {"face": 5, "source": "person"}]}
        edit(server, 1, {"labels": labels}, corrected, dataset).raise_for_status()
        assert capture(dataset, shown) == [[5], read[1] if read else [6, 6]]
    export = ZipFile(io.BytesIO(server.http.get("/api/datasets/1/exports/yolo").content))
    images = [name.split("/")[1] for name in export.namelist() if name.startswith("images/")]
    assert (sorted(images), export.testzip()) == (["train", "val"], None)


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize("packed", [lambda files: files, lambda files: {"a.zip": zipped(files)}])
def test_files_add_up_until_they_are_imported_and_corrected_labels_replace_theirs(server, packed):
    create(server)
    (first, here), (second, there) = throw([1, 2]), throw([3, 4], seed=2)
    for files, waiting in [
        ({"image.jpg": first, "image.txt": "oops"}, 1),
        ({"image.jpg": first, "image.txt": rows([0], here[:1])}, 1),
        ({"image.jpg": second, "image.txt": rows([3], there[1:])}, 2),
    ]:
        assert Job(**send(server, packed(files), preview=True)).found.pictures == waiting
    assert (send(server, {})["notes"], sorted(faces(server))) == ([], [[1], [4]])


def test_a_kept_finding_stays_kept_and_a_deletion_may_be_sent_twice(server):
    create(server)
    photo, places = throw([1, 2, 3])
    send(server, {"a.jpg": photo, "a.txt": rows([4, 1, 2], places)})
    (finding,), labels = (sheet := sheets(server)[0])["findings"], sheet["labels"]
    edit(server, 1, {}, {"at": {"box": finding["box"]}})
    finished(server, "read-again")
    assert sheets(server)[0]["findings"] == []

    for _ in range(2):
        assert edit(server, 1, {"labels": labels[1:2]}, {}).is_success
    assert edit(server, 1, {"labels": [labels[2] | {"face": 6}]}, {}).status_code == 409
    assert faces(server) == [[5, 3]]
