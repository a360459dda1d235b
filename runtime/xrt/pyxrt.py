"""Stands in for XRT's module."""

import sys

import tessera.xrt

sys.modules[__name__] = tessera.xrt
sys.modules[f"{__name__}.ext"] = tessera.xrt.ext
