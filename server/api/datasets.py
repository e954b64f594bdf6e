"""The labelling page's routes."""

import os
import re
import shutil
from pathlib import Path as FilePath
from tempfile import mkstemp
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Query, Request
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field, StringConstraints
from starlette.background import BackgroundTask
from starlette.requests import ClientDisconnect

from server.api.common import FILE_BODY, Running
from server.app import App
from server.errors import AppError, MissingError, StaleError, StorageError
from server.labelling import corrections, exports, intake
from server.labelling.collection import Collection, Counts, Crop, Sheet
from server.labelling.jobs import Job
from server.labelling.labels import Label
from server.storage.database import guarded
from vision import datasets
from vision.datasets.archives import path_within
from vision.datasets.example import Source

router = APIRouter(prefix="/datasets")

Id = Annotated[int, Path(ge=1, lt=2**63)]
Offset = Annotated[int, Query(ge=0, lt=2**31)]


def _collection(app: Running, dataset: Id) -> Collection:
    return app.datasets.get(dataset)


Dataset = Annotated[Collection, Depends(_collection)]


class Named(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


class Overview(BaseModel):
    counts: Counts
    job: Job
    capturing: bool


class Classes(BaseModel):
    faces: dict[str, Annotated[int, Field(ge=0, le=6)]] = Field(
        default={}, description="By class name, where that is unclear; 0 for what is no die."
    )


class Switch(BaseModel):
    on: bool


class Edit(BaseModel):
    revision: int
    source: Source
    labels: list[Label] = Field(max_length=1000)
    dismiss: int | None = Field(default=None, description="The `read` of a finding to drop.")


@router.get("")
def names(app: Running) -> dict[int, str]:
    def name(id_: int) -> str:
        try:
            return app.datasets.get(id_).name
        except StorageError:
            return f"Dataset {id_} (cannot be opened)"

    return {id_: name(id_) for id_ in app.datasets.ids()}


@router.post("")
def create(app: Running, body: Named) -> int:
    return app.datasets.create(body.name)


@router.get("/{dataset}")
def overview(app: Running, dataset: Id) -> Overview:
    shop = app.datasets
    counts = shop.get(dataset).counts()
    return Overview(counts=counts, job=shop.worker.job, capturing=shop.capturing(dataset))


@router.delete("/{dataset}")
def delete(app: Running, dataset: Id) -> bool:
    app.datasets.delete(dataset)
    return True


@router.put("/{dataset}/uploads", openapi_extra=FILE_BODY)
async def upload(
    app: Running, request: Request, dataset: Id, path: str, first: bool = False
) -> bool:
    """One file, to wait for `import`. The `first` of a batch clears any that still wait."""
    if app.datasets.worker.job.running:
        raise AppError("wait for the work in progress, or cancel it")
    folder = app.datasets.uploads(dataset)
    if first:
        shutil.rmtree(folder, ignore_errors=True)
    target = path_within(folder, path)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
    except (OSError, ValueError, ClientDisconnect) as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise AppError(f"{path} could not be taken: {getattr(error, 'strerror', error)}") from error
    return True


@router.post("/{dataset}/import")
def import_uploads(app: Running, dataset: Id, body: Classes) -> Job:
    app.datasets.import_uploads(dataset, body.faces)
    return app.datasets.worker.job


@router.post("/{dataset}/capture")
def capture(app: Running, dataset: Id, body: Switch) -> Overview:
    """Capture ends unless this is repeated every few seconds."""
    app.datasets.capture(dataset, body.on)
    return overview(app, dataset)


@router.post("/{dataset}/snap")
def snap(app: Running, dataset: Id) -> str:
    return app.datasets.snap(dataset)


@router.get("/{dataset}/corrections")
def offered(app: Running, collection: Dataset) -> int:
    """How many pictures with dice corrected in games it does not have yet."""
    return len(_new_corrections(app, collection))


@router.post("/{dataset}/jobs/{job}")
def start(
    app: Running, dataset: Id, job: Literal["corrections", "refit", "read-again", "cancel"]
) -> Job:
    worker, collection = app.datasets.worker, app.datasets.get(dataset)

    def add_corrections() -> str:
        taker, found = app.datasets.intake(dataset), _new_corrections(app, collection)
        for correction in worker.track(found, "Adding corrections", len(found)):
            corrections.add(taker, app.table.album, correction)
        return taker.outcome

    work = {
        "corrections": add_corrections,
        "refit": lambda: intake.refit(collection, worker.track),
        "read-again": lambda: intake.read_again(collection, app.camera.detector, worker.track),
    }
    if job == "cancel":
        worker.cancelled.set()
    else:
        worker.start("Starting", work[job])
    return worker.job


@router.get("/{dataset}/queue")
def queue(collection: Dataset) -> list[int]:
    """Every picture's id: the unchecked first, and of those the least sure."""
    return collection.queue()


@router.get("/{dataset}/audit")
def audit(collection: Dataset, offset: Offset = 0) -> list[Sheet]:
    """Twenty pictures in which the model confidently disagrees with the labels."""
    return [collection.sheet(id_) for id_ in collection.disputed()[offset : offset + 20]]


@router.get("/{dataset}/crops")
def crops(
    collection: Dataset, face: Annotated[int, Query(ge=1, le=6)], offset: Offset = 0
) -> list[Crop]:
    return collection.crops(face, offset, 120)


@router.get("/{dataset}/pictures/{picture}")
def sheet(collection: Dataset, picture: Id) -> Sheet:
    return collection.sheet(picture)


@router.put("/{dataset}/pictures/{picture}")
def edit(collection: Dataset, picture: Id, body: Edit) -> Sheet:
    with collection.editing(picture) as sheet:
        if sheet.revision != body.revision:
            raise StaleError("this picture")
        sheet.labels, sheet.source = body.labels, body.source
        for at, read in enumerate(sheet.seen):
            read.dismissed |= at == body.dismiss
    return collection.sheet(picture)


@router.delete("/{dataset}/pictures/{picture}")
def remove(collection: Dataset, picture: Id) -> bool:
    collection.remove(picture)
    return True


@router.get("/{dataset}/pictures/{picture}/image", response_class=FileResponse)
def image(collection: Dataset, picture: Id) -> FileResponse:
    if not (path := collection.path(picture)).is_file():
        raise MissingError("this picture's file is missing")
    return FileResponse(path)


@router.get("/{dataset}/exports/{kind}", response_class=FileResponse)
def export(collection: Dataset, kind: datasets.Format, checked_only: bool = False) -> FileResponse:
    if not (examples := collection.examples(checked_only)):
        raise AppError(f"there are no {'checked ' * checked_only}pictures to export")
    with guarded(collection.folder):
        handle, name = mkstemp(".zip", "export", collection.folder)
        os.close(handle)
        try:
            exports.to_zip(datasets.write(examples, kind), FilePath(name))
        except BaseException:
            FilePath(name).unlink()
            raise
    title = "-".join([*re.findall(r"\w+", collection.name), kind])
    return FileResponse(name, filename=f"{title}.zip", background=BackgroundTask(os.unlink, name))


def _new_corrections(app: App, collection: Collection) -> list[corrections.Correction]:
    with app.table.reading() as archive:
        return [c for c in corrections.corrections(archive) if not collection.has(name=c.name)]
