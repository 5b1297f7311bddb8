"""Calls into the engine, which works without the GIL."""

import atexit
import os
import threading
from collections.abc import Callable
from typing import NoReturn, TypeVar, TypeVarTuple

from ._errors import warn

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class _Daemons:
    """Has daemon threads leave the engine before Python ends, which would abort them in it."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.changed = threading.Condition()
        self.inside = 0
        self.are_recalled = False

    def recall(self) -> None:
        with self.changed:
            self.are_recalled = True
            self.changed.wait_for(lambda: self.inside == 0)


_daemons = _Daemons()
atexit.register(_daemons.recall)
os.register_at_fork(after_in_child=_daemons.reset)


def leave_if_recalled() -> None:
    if _daemons.are_recalled and threading.current_thread().daemon:
        raise SystemExit


def call(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    if not threading.current_thread().daemon:
        return function(*arguments)
    with _daemons.changed:
        leave_if_recalled()
        _daemons.inside += 1
    try:
        return function(*arguments)
    finally:
        with _daemons.changed:
            _daemons.inside -= 1
            _daemons.changed.notify_all()


class Turns:
    """Keeps an object of the engine to one thread at a time, and passes on its warnings."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._queue = threading.Lock()
        self._turn = threading.Lock()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "this cannot be copied or pickled. Pass the scene, and make another from it."
        )

    def take(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        # Locks are not fair: without this, a thread that steps would keep a reader out.
        with self._queue, self._turn:
            pass
        with self._turn:
            try:
                result = call(function, *arguments)
                told = self.warnings.copy()
            finally:
                self.warnings.clear()
        for message in told:
            warn(message)
        return result
