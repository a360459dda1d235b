tessera_mlir_library(TesseraDriver
  MLIRAffineDialect
  MLIRArithDialect
  MLIRControlFlowDialect
  MLIRFuncDialect
  MLIRIndexDialect
  MLIRMathDialect
  MLIRMemRefDialect
  MLIRParser
  MLIRPass
  MLIRSCFDialect
  MLIRTransforms
  MLIRUBDialect
  MLIRVectorDialect
  TesseraFormats
)
set_source_files_properties(Commands.cpp PROPERTIES COMPILE_DEFINITIONS TESSERA_VERSION="${PROJECT_VERSION}")
