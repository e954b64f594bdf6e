"""Long work: how it reports progress, and running it behind a page."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

from pydantic import BaseModel

from server.errors import AppError
from vision.errors import VisionError

T = TypeVar("T")
MOST_NOTES = 200


class Progress(Protocol):
    def __call__(self, items: Iterable[T], label: str, total: int) -> Iterable[T]: ...


class CancelledError(AppError):
    pass


class UnclearClassesError(AppError):
    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(names)
        super().__init__(f"it is not clear which face these classes are: {', '.join(self.names)}")


class Job(BaseModel):
    running: bool = False
    label: str = ""
    done: int = 0
    total: int = 0
    outcome: str = ""
    notes: list[str] = []
    unclear: list[str] = []  # class names to ask about


class Worker:
    """Runs one job at a time."""

    def __init__(self) -> None:
        self.job = Job()
        self.cancelled = threading.Event()
        self._starting = threading.Lock()

    def start(self, label: str, work: Callable[[], str]) -> None:
        """`work` returns what to say when it is done."""
        with self._starting:
            if self.job.running:
                raise AppError(f"wait for, or cancel: {self.job.label}")
            self.cancelled.clear()
            self.job = Job(running=True, label=label)
            threading.Thread(target=self._run, args=[work], daemon=True).start()

    def track(self, items: Iterable[T], label: str, total: int) -> Iterator[T]:
        self.job.label, self.job.total = label, total
        for done, item in enumerate(items):
            self.job.done = done
            if self.cancelled.is_set():
                raise CancelledError("Cancelled. What was done so far is kept")
            yield item

    def note(self, text: str) -> None:
        self.job.notes = [*self.job.notes, text][:MOST_NOTES]

    def _run(self, work: Callable[[], str]) -> None:
        try:
            self.job.outcome = work()
        except UnclearClassesError as error:
            self.job.unclear = error.names
        except (AppError, VisionError, OSError) as error:
            self.job.outcome = f"{error}."
        except Exception:
            logging.getLogger(__name__).exception("%s failed", self.job.label)
            self.job.outcome = "That failed. The terminal has the details."
        self.job.running = False
