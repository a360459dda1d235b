"""Loops and branches that stay in the design, where Python's own run while it is traced."""

from aie.helpers.dialects.scf import _for as range_
from aie.helpers.dialects.scf import else_, if_, yield_

__all__ = ["else_", "if_", "range_", "yield_"]
