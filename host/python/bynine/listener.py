"""Takes the library's notes, warnings, progress and errors to where Python expects them."""

import logging
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NoReturn, TypeAlias

from bynine.declared import in_keywords
from bynine.errors import BynineWarning, FailedError, UsageError

Progress: TypeAlias = bool | Callable[[float], object] | None

LOGGER = logging.getLogger("bynine")
QUIET_SECONDS = 0.5


def new_bar() -> Any:
    from tqdm import tqdm  # only long runs pay for the import

    shape = "{bar:30} {percentage:3.0f}%, {remaining} left"
    return tqdm(
        total=1, bar_format=shape, delay=QUIET_SECONDS, leave=False, mininterval=0.25, miniters=0, smoothing=0
    )


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class Listener:
    """Hears one call. The module _core calls these methods, and stops the call if one of them raises."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._bar: Any = None

    def note(self, name: str, text: str) -> None:
        if LOGGER.isEnabledFor(logging.INFO):
            LOGGER.info(in_keywords(text), extra={"diagnostic": name})

    def warn(self, name: str, text: str) -> None:
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
        ours = takewhile(lambda frame: frame.f_globals.get("__package__") == __package__, frames)
        warnings.warn(BynineWarning(in_keywords(text), name), stacklevel=len(list(ours)) + 1)

    def fail(self, is_usage: int, name: str, text: str) -> NoReturn:
        raise (UsageError if is_usage else FailedError)(
            in_keywords(re.sub("^the array", "the frame", text)), name
        )

    def progress(self, share: float) -> None:
        if callable(self._progress):
            self._progress(share)
        elif share >= 1:
            self.close()
        elif self._bar is not None:
            self._bar.update(share - self._bar.n)
        elif is_watched() if self._progress is None else self._progress:
            self._bar = new_bar()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None
