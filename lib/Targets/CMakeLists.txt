tessera_mlir_library(TesseraTargets
  TesseraDialect
  TesseraFormats
  TesseraSolvers
)
