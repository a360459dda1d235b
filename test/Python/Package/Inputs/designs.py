"""Designs that the tests of the package `tessera` share."""

from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[4]
SCALE = ROOT / "examples/scale/design.mlir"
COUNTER = ROOT / "test/Xrt/Inputs/counter.mlir"
CHATTY = Path(__file__).with_name("chatty.cc")


def ramp(count=4096):
    return np.arange(count, dtype=np.int32)


def scale_text(old="", new=""):
    text = SCALE.read_text()
    assert old in text
    return text.replace(old, new, 1)


def starved():
    """The sequence sends half of what it waits for."""
    return scale_text("len = 4096", "len = 2048")
