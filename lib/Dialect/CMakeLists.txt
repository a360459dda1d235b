set(folder tessera/Dialect)

# Generates the declarations and definitions of one KIND of record.
function(generate name source kind)
  tessera_tablegen(${folder}/${name}.h.inc ${folder}/${source}.td -gen-${kind}-decls ${ARGN})
  tessera_tablegen(${folder}/${name}.cpp.inc ${folder}/${source}.td -gen-${kind}-defs ${ARGN})
endfunction()

tessera_tablegen(${folder}/Enums.h.inc ${folder}/Enums.td -gen-enum-decls)
tessera_tablegen(${folder}/Enums.cpp.inc ${folder}/DeviceEnums.td -gen-enum-defs)
generate(AieDialect Base dialect -dialect=aie)
generate(AiexDialect Base dialect -dialect=aiex)
generate(Attributes Attributes attrdef -attrdefs-dialect=aie)
generate(AieTypes Attributes typedef -typedefs-dialect=aie)
generate(AiexTypes Attributes typedef -typedefs-dialect=aiex)
generate(FactsDialect Origin dialect)
generate(OriginEnums Origin enum)
generate(Origin Origin attrdef)
foreach(topic Structure Routing Dma Fifo Trace Retired Npu Sequence Cert Legacy)
  generate(${topic}Ops ${topic}Ops op)
endforeach()

tessera_mlir_library(TesseraDialect TesseraDevice TesseraSolvers MLIRAffineDialect MLIRArithDialect
  MLIRBytecodeWriter MLIRParser MLIRControlFlowDialect MLIRDLTIDialect MLIRFuncDialect MLIRIndexDialect MLIRLLVMDialect
  MLIRMathDialect MLIRMemRefDialect MLIRSCFDialect MLIRUBDialect MLIRVectorDialect)
# The generated code of the dialects' types and attributes uses the same local names.
set_source_files_properties(BlockFloatType.cpp Origin.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_custom_target(reference
  COMMAND ${CMAKE_COMMAND} -DTABLEGEN=$<TARGET_FILE:mlir-tblgen> -DLLVM_INCLUDE_DIR=${LLVM_INCLUDE_DIR}
          -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DOUTPUT_DIR=${PROJECT_SOURCE_DIR}/docs/reference
          -P ${PROJECT_SOURCE_DIR}/cmake/WriteReference.cmake
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/generate_python.py ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen ${LLVM_INCLUDE_DIR}
  VERBATIM)
