"""The training recipe, as datasets/recipe.toml gives it."""

import tomllib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, NonNegativeInt, PositiveFloat, PositiveInt

from vision.errors import VisionError


class Round(BaseModel, extra="forbid"):
    rendered_tiles: PositiveInt
    photo_tiles: NonNegativeInt
    locator_epochs: PositiveInt
    mining_epochs: NonNegativeInt = 0
    reader_epochs: PositiveInt
    learning_rate: PositiveFloat
    crops_per_epoch: PositiveInt = 100_000
    mirror_photos: bool = True  # pips are the same in a mirror, and digits are not
    frozen_layers: NonNegativeInt = 0  # the first cost the most time, and have least left to learn
    locator_share: float = Field(default=1, gt=0, le=1)
    reader_share: float = Field(default=1, gt=0, le=1)


class PhotoSet(BaseModel, extra="forbid"):
    box_scale: PositiveFloat = 1
    refit: bool = False
    upright: bool = False
    labels: Literal["all", "some", "none"] = "all"


class Recipe(BaseModel, extra="forbid"):
    rounds: list[Round] = Field(min_length=1)
    calibration_tables: PositiveInt = 2000
    photos: dict[str, PhotoSet] = {}

    @classmethod
    def load(cls, path: Path) -> "Recipe":
        try:
            return cls.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        except ValueError as error:
            raise VisionError(f"{path} is not a training recipe: {error}") from error
