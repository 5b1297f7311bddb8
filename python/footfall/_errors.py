"""The package's exception and warning."""

import inspect
import warnings
from pathlib import Path


class InputError(ValueError):
    """A fault in a scene, a file or an option. The message names the place and the remedy."""


class InputWarning(UserWarning):
    """Something doubtful that does not stop the work, such as a measuring line off the floor."""


def warn(message: str) -> None:
    """Issues the warning from the line that called into this package."""
    package = Path(__file__).parent
    frame, level = inspect.currentframe(), 1
    while frame and Path(frame.f_code.co_filename).parent == package:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)
