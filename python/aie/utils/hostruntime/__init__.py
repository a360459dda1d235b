"""Tensors, and the runtime that launches designs with them."""

from aie.utils.current_device import set_current_device

__all__ = ["set_current_device"]
