tessera_mlir_library(TesseraTargets
  MLIRAffineToStandard
  MLIRAffineTransforms
  MLIRArithToLLVM
  MLIRArithTransforms
  MLIRBuiltinToLLVMIRTranslation
  MLIRControlFlowToLLVM
  MLIRFuncToLLVM
  MLIRIndexToLLVM
  MLIRLLVMToLLVMIRTranslation
  MLIRMathToLLVM
  MLIRMathTransforms
  MLIRMemRefToLLVM
  MLIRMemRefTransforms
  MLIRUBToLLVM
  MLIRVectorToLLVM
  MLIRVectorToSCF
  MLIRSCFToControlFlow
  MLIRVectorTransforms
  MLIREmitCDialect
  MLIRTargetCpp
  TesseraCores
  TesseraDialect
)
# For #embed.
target_compile_options(TesseraTargets PRIVATE -Wno-c23-extensions)
