"""`aie.dialects.arith`, whose `constant` and `index_cast` take their arguments in either order."""

from aie.dialects.arith import *  # noqa: F403
