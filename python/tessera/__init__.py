"""Compile, check and simulate designs for AMD's AI Engine arrays, in process."""
