"""Where the shipped models and the training recipe are: in the wheel, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

MODELS = _ROOT / "models"
RECIPE = _ROOT / "datasets" / "recipe.toml"
