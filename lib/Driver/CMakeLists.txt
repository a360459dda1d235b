tessera_mlir_library(TesseraDriver
  MLIRAffineToStandard
  MLIRPass
  MLIRReconcileUnrealizedCasts
  MLIRSCFToControlFlow
  MLIRTransforms
  TesseraDialect
  TesseraFifoPasses
  TesseraFormats
  TesseraRoutePasses
  TesseraTargets
)
set_source_files_properties(Commands.cpp PROPERTIES COMPILE_DEFINITIONS TESSERA_VERSION="${PROJECT_VERSION}")
