"""Messages and progress, on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

from server.errors import brief

T = TypeVar("T")


def complain(message: object) -> None:
    print(brief(" ".join(str(message).splitlines())), file=sys.stderr)


def with_progress(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    with _progress() as progress:
        yield from progress.track(items, total=total or None, description=label)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """For work that may not be needed: it shows once it is told a share that is done."""
    with _progress() as progress:
        task = progress.add_task(label, total=1, visible=False)
        yield lambda share: progress.update(task, completed=share, visible=True)


def _progress() -> Progress:
    console = Console(stderr=True, markup=False)
    # Rich would otherwise draw piped results on the terminal instead of passing them on.
    return Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    )
