"""The forms of earlier releases of MLIR-AIE. Each ends here, by turning into today's form."""
