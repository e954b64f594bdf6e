"""The steps that bring a dataset's database up to date. See docs/labelling.md."""

from server.storage import formats

STEPS = [
    *formats.DATASET,
    """ALTER TABLE about ADD COLUMN classes TEXT NOT NULL DEFAULT '["1","2","3","4","5","6"]';""",
]
