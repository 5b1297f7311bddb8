"""The `footfall` command, which the package carries as a program."""

import os
import signal
import sys

from ._scene import INSTALLED


def main() -> None:
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(INSTALLED / "bin/footfall", ["footfall", *sys.argv[1:]])


if __name__ == "__main__":
    main()
