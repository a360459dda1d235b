"""The runtime over `pyxrt`: AMD's for an NPU, or Tessera's for the simulator."""
