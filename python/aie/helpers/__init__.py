"""Helpers for writing designs: loops, functions, types and access patterns."""
