"""The progress bar, which appears only once some work has lasted a second."""

import sys
from threading import Lock, Timer, current_thread
from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.views.terminal import is_terminal

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE_SECONDS = 1.0


class ProgressBar:
    """`arm` it when work starts, and `clear` it before writing anything else.

    Work that can count calls it with what is done and what there is in all. Otherwise it pulses.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._timer: Timer | None = None
        self._bar: Progress | None = None

    def arm(self) -> None:
        if self._timer is None and is_terminal(sys.stderr):
            self._timer = Timer(PATIENCE_SECONDS, self._appear, [_("Working…")])
            self._timer.daemon = True
            self._timer.start()

    def __call__(self, done: int, total: int) -> None:
        if bar := self._bar:
            bar.update(bar.task_ids[0], completed=done, total=total)

    def clear(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            if self._bar:
                self._bar.stop()
            self._timer = self._bar = None

    def _appear(self, label: str) -> None:
        from rich.console import Console
        from rich.progress import Progress

        console = Console(stderr=True)
        bar = Progress(
            console=console, transient=True, redirect_stdout=False, redirect_stderr=False
        )
        bar.add_task(label, total=None)
        with self._lock:
            # This runs in the timer's thread. After a `clear`, `_timer` is no longer that thread.
            if self._timer is current_thread():
                bar.start()
                self._bar = bar


PROGRESS = ProgressBar()  # there is one terminal, and so one bar
