tessera_library(TesseraCores TesseraProgram Boost::context)
target_include_directories(TesseraCores PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
# As one unit, <elf.h> would clash with LLVM's ELF.h.
set_target_properties(TesseraCores PROPERTIES UNITY_BUILD OFF)
