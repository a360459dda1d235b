tessera_library(TesseraToolchain TesseraCores)
target_include_directories(TesseraToolchain PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
set_source_files_properties(Host/Clang.cpp PROPERTIES COMPILE_DEFINITIONS
                            TESSERA_DEFAULT_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
# As one unit, our Instruction and ArrayType would hide LLVM's.
set_target_properties(TesseraToolchain PROPERTIES UNITY_BUILD OFF)
