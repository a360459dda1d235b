"""Ops, by dialect. `aie` and `aiex` are the placed API; the others are MLIR's, for core code."""
