"""The `footfall` command, which the package carries as a program."""

import os
import signal
import sys

from ._scene import INSTALLED


def main() -> None:
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # The extra footfall[ifc] puts IfcOpenShell in this Python, where the importer would not look.
    if not os.environ.get("FOOTFALL_PYTHON"):
        os.environ["FOOTFALL_PYTHON"] = sys.executable
    os.execv(INSTALLED / "bin/footfall", ["footfall", *sys.argv[1:]])


if __name__ == "__main__":
    main()
