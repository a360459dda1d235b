"""Designs for AI Engine arrays, written in Python as for any release of MLIR-AIE.

`aie.iron` describes a design and runs it. `aie.dialects` is the placed API below it, and
`aie.ir` the IR that both build.
"""

from aie import _imports

_imports.install()
