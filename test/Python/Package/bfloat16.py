# REQUIRES: ml_dtypes
# RUN: %python -W error %s
"""An array of ml_dtypes serves a `bf16` argument in place."""

import ml_dtypes
import numpy as np
import pyxrt
from designs import ROOT

import tessera

x, y = np.ones(4096, ml_dtypes.bfloat16), np.zeros(4096, ml_dtypes.bfloat16)
tessera.run(ROOT / "examples/softmax/design.mlir", x, y)
np.testing.assert_allclose(y.astype(np.float32), 1 / 256, rtol=0.02)

buffer = pyxrt.ext.bo(pyxrt.device(0), y.nbytes)
buffer.write(y)
assert bytes(buffer.map()) == y.tobytes()
