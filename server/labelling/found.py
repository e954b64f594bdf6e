"""What an import says before it stores anything, and what a person may answer."""

from typing import Annotated

from pydantic import BaseModel, Field

from vision.datasets.loading import ANY_FACE


class Answers(BaseModel):
    faces: dict[str, Annotated[int, Field(ge=ANY_FACE)]] = Field(
        default={}, description="By class name; 0 for what is no die, -1 for the model to read it."
    )
    own_classes: bool | None = Field(default=None, description="Keep the files' own classes.")
    mend: bool | None = Field(default=None, description="Mend a doubt, or take labels as they are.")
    update: bool = Field(default=False, description="Relabel pictures that it has already.")


class ClassFound(BaseModel):
    name: str
    labels: int
    face: int | None


class Doubt(BaseModel):
    """Why the labels as a whole look wrong."""

    cause: str
    mend: str  # empty if none is known
    sheet: str  # a data URL of some labels' crops


class Found(BaseModel):
    pictures: int  # new to the dataset
    unlabelled: int  # of those
    videos: int
    names: list[ClassFound]
    classes: list[str]  # that the dataset will have
    own_classes: bool
    splits: dict[str, int]
    relabelled: int  # pictures that the dataset has already, with other labels
    relabelled_checked: int  # of those, how many hold a person's work
    problems: list[str]
    left_out: list[str]  # through no fault
    doubt: Doubt | None

    def in_doubt(self, answers: Answers) -> bool:
        if not self.doubt or answers.mend is False:
            return False
        return not (answers.mend and self.doubt.mend)

    @property
    def unclear(self) -> list[str]:
        return [each.name for each in self.names if each.face is None]
