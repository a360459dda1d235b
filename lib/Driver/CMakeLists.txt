tessera_mlir_library(TesseraDriver
  MLIRAffineToStandard
  MLIRPass
  MLIRReconcileUnrealizedCasts
  MLIRSCFToControlFlow
  MLIRTransforms
  TesseraCorePasses
  TesseraDialect
  TesseraFifoPasses
  TesseraFormats
  TesseraRoutePasses
  TesseraTargets
  TesseraHost
  TesseraTargets
  TesseraTrace
)
set_source_files_properties(Commands.cpp PROPERTIES COMPILE_DEFINITIONS TESSERA_VERSION="${PROJECT_VERSION}")
