# Helpers that define Tessera's targets. Each takes the sources in and below the calling folder.

set(TESSERA_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
include_directories(${PROJECT_SOURCE_DIR}/include)
include_directories(SYSTEM ${TESSERA_GENERATED_DIR})
add_custom_target(TesseraGenerated)

# A target whose precompiled header others reuse.
function(tessera_precompiled_header target header)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PUBLIC ChosenLlvm)
  if(TESSERA_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/${header})
    target_compile_options(${target} PUBLIC "SHELL:-Xclang -fno-pch-timestamp")
  endif()
endfunction()

function(tessera_reuse_header target owner)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${owner}>)
  if(TESSERA_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()

tessera_precompiled_header(TesseraMlirHeaders MlirHeaders.h)
target_compile_options(TesseraMlirHeaders PUBLIC -fno-exceptions)
add_dependencies(TesseraMlirHeaders TesseraGenerated)
tessera_precompiled_header(TesseraPlainHeaders PlainHeaders.h)

function(tessera_add_library target header_owner)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC ${ARGN} $<BUILD_INTERFACE:ChosenLlvm> $<INSTALL_INTERFACE:LLVM>)
  tessera_reuse_header(${target} ${header_owner})
  install(TARGETS ${target} EXPORT TesseraTargets ARCHIVE DESTINATION lib/tessera)
endfunction()

# tessera_library(TARGET [LIBRARY...]): a part that includes no MLIR header.
function(tessera_library target)
  tessera_add_library(${target} TesseraPlainHeaders ${ARGN})
endfunction()

# tessera_mlir_library(TARGET [LIBRARY...]): a part that works on IR.
function(tessera_mlir_library target)
  tessera_add_library(${target} TesseraMlirHeaders ${ARGN} MLIRIR)
  add_dependencies(${target} TesseraGenerated)
endfunction()

# tessera_embed(SOURCE GLOB): the source takes in these files with #embed. ccache does not notice
# that, and would serve an outdated object, so their digest goes on the command line.
function(tessera_embed source pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set(digest "")
  foreach(file IN LISTS files)
    file(SHA1 ${file} content)
    string(SHA1 digest ${digest}${content})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-Wno-c23-extensions;-DTESSERA_EMBEDDED=${digest}")
endfunction()

# tessera_tablegen(OUTPUT SOURCE FLAG...): OUTPUT and SOURCE are written as in an #include.
function(tessera_tablegen output source)
  set(file ${TESSERA_GENERATED_DIR}/${output})
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${file}
    COMMAND mlir-tblgen ${ARGN} -I${PROJECT_SOURCE_DIR}/include -I${LLVM_INCLUDE_DIR}
            ${PROJECT_SOURCE_DIR}/include/${source} --write-if-changed -o ${file} -d ${file}.d
    DEPENDS ${PROJECT_SOURCE_DIR}/include/${source}
    DEPFILE ${file}.d
    VERBATIM)
  string(MAKE_C_IDENTIFIER ${output} target)
  add_custom_target(${target} DEPENDS ${file})
  add_dependencies(TesseraGenerated ${target})
endfunction()

# tessera_pass_library(GROUP [LIBRARY...]): the passes of tessera/Transforms/GROUP/Passes.td, as the
# target Tessera<GROUP>Passes. lib/Pipelines registers every group.
function(tessera_pass_library group)
  set(folder tessera/Transforms/${group})
  tessera_tablegen(${folder}/Passes.h.inc ${folder}/Passes.td -gen-pass-decls -name ${group})
  tessera_mlir_library(Tessera${group}Passes TesseraDialect MLIRPass MLIRTransforms ${ARGN})
endfunction()
