"""Conveniences over `aie.ir`: a module to build in, and short names for types."""
