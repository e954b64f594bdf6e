"""`dicekeeper train`. Every step leaves its result in the work folder and is skipped next time."""

import pickle
from pathlib import Path
from shutil import copytree

from rich.progress import track

from vision.detection import shipped
from vision.detection.detector import Detector
from vision.errors import VisionError
from vision.training import shards
from vision.training.calibrate import calibrate
from vision.training.photos import Photo, load_set
from vision.training.quantise import quantise
from vision.training.recipe import Recipe
from vision.training.refit import refitted
from vision.training.shards import Shard


def run(recipe_file: Path, photo_sets: Path, work: Path, out: Path) -> None:
    from vision.training import trainers  # here, so that tile workers do not load PyTorch

    recipe = Recipe.load(recipe_file)
    for name in recipe.photos:
        if not (photo_sets / name / "images").is_dir():
            raise VisionError(f"{photo_sets / name / 'images'} is missing; see datasets/README.md")
    models = None
    for number, plan in enumerate(recipe.rounds, start=1):
        print(f"Round {number} of {len(recipe.rounds)}", flush=True)
        folder = work / f"round-{number}"
        tiles, checks = prepare(recipe, number, photo_sets, folder, models)
        for name, train, share in [
            ("locator", trainers.train_locator, plan.locator_share),
            ("reader", trainers.train_reader, plan.reader_share),
        ]:
            start = models / f"{name}.pt" if models else shipped.MODELS / f"{name}.yaml"
            train(start, tiles, checks, plan, folder / name)
            trainers.export(folder / name, folder / "models" / name, start, share)
        models = folder / "models"
        quantise(models, tiles)
    assert models is not None
    calibrate(models, recipe.calibration_tables)
    copytree(models, out, dirs_exist_ok=True)
    print(f"The models are in {out}")


def prepare(
    recipe: Recipe, number: int, photo_sets: Path, folder: Path, models: Path | None
) -> tuple[list[Shard], list[Shard]]:
    """A round's tiles to train on, and rendered ones to check progress with."""
    plan = recipe.rounds[number - 1]
    photos = _photos(recipe, photo_sets, folder / "photos.pickle", models)
    tiles = shards.plan(folder / "tiles", plan.rendered_tiles, number, rendered=True)
    if photos:
        tiles += shards.plan(folder / "tiles", plan.photo_tiles, number, rendered=False)
    checks = shards.plan(folder / "checks", min(plan.rendered_tiles, 400), 0, rendered=True)
    missing = [shard for shard in tiles + checks if not shard.index.exists()]
    for _ in track(shards.write_all(missing, photos, models), "Making tiles", len(missing)):
        pass
    return tiles, checks


def _photos(recipe: Recipe, photo_sets: Path, saved: Path, models: Path | None) -> list[Photo]:
    if not saved.exists():
        photos = []
        for name, source in recipe.photos.items():
            if models:
                detector, loaded = Detector(models), load_set(photo_sets / name, source)
                photos += [refitted(p, source, detector) for p in track(loaded, f"Checking {name}")]
            elif not source.refit:
                photos += load_set(photo_sets / name, source)
        saved.parent.mkdir(parents=True, exist_ok=True)
        partial = saved.with_suffix(".partial")
        partial.write_bytes(pickle.dumps([p for p in photos if p.faces or p.complete]))
        partial.replace(saved)
    return list(pickle.loads(saved.read_bytes()))
