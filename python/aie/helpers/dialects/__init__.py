"""Loops, branches and functions of a core, written as Python's."""
