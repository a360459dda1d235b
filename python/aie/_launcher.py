"""What the commands that pip installs run."""

import os
import signal
import sys

from aie._installation import tool


def main() -> None:
    """Becomes the tool that has this command's name."""
    # A design in Python then sees the packages of this environment, even if it is not active.
    os.environ.setdefault("TESSERA_PYTHON", sys.executable)
    # Python ignores these, and a program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(tool("tessera"), [os.path.basename(sys.argv[0]), *sys.argv[1:]])
