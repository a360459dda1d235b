# RUN: %python %s %build
"""The packages find the tools of their own build folder, whatever is on PATH."""

import os
import sys
from pathlib import Path

from aie._installation import prefix, tool

os.environ["PATH"] = ""
assert prefix().samefile(sys.argv[1])
assert tool("aie-opt").samefile(Path(sys.argv[1], "bin", "aie-opt"))
