# Writes the dialect and pass reference from the ODS files. The target `reference` runs it with
# TABLEGEN, LLVM_INCLUDE_DIR, SOURCE_DIR and OUTPUT_DIR set.
cmake_minimum_required(VERSION 3.25)
set(include ${SOURCE_DIR}/include)

# Appends a section to the variable `page`.
function(add_section title source)
  execute_process(COMMAND ${TABLEGEN} ${ARGN} -I${include} -I${LLVM_INCLUDE_DIR} ${include}/tessera/${source}
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  # Readers write IR, so the generator's C++ names and its guesses at attribute syntax only mislead.
  string(REGEX REPLACE "<!--[^\n]*\n" "" text "${text}")
  string(REGEX REPLACE " \\(::tessera::[A-Za-z0-9:]+\\)" "" text "${text}")
  string(REGEX REPLACE "(Interfaces|Effects): [^\n]*\n" "" text "${text}")
  string(REGEX REPLACE "::(tessera::aiex?|mlir)::" "" text "${text}")
  string(REGEX REPLACE "Syntax:\n\n```\n[#!][^`]*```\n" "" text "${text}")
  string(REPLACE "### `-" "### `--" text "${text}")
  string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")
  string(STRIP "${text}" text)
  set(page "${page}\n## ${title}\n\n${text}\n" PARENT_SCOPE)
endfunction()

function(start_page title)
  set(page "# ${title}\n\nGenerated from the ODS files by `cmake --build build --target reference`.\n" PARENT_SCOPE)
endfunction()

start_page("The `aie` dialect")
add_section("Structure and cores" Dialect/StructureOps.td -gen-op-doc)
add_section("Routing" Dialect/RoutingOps.td -gen-op-doc)
add_section("DMA programs" Dialect/DmaOps.td -gen-op-doc)
add_section("Object fifos" Dialect/FifoOps.td -gen-op-doc)
add_section("Trace" Dialect/TraceOps.td -gen-op-doc)
add_section("Retired ops" Dialect/RetiredOps.td -gen-op-doc)
add_section("Attributes" Dialect/Attributes.td -gen-attrdef-doc)
add_section("Facts for reports" Dialect/Origin.td -gen-attrdef-doc)
add_section("Types" Dialect/Attributes.td -gen-typedef-doc)
add_section("Enums" Dialect/DeviceEnums.td -gen-enum-doc)
file(WRITE ${OUTPUT_DIR}/aie.md "${page}")

start_page("The `aiex` dialect")
add_section("Instructions" Dialect/NpuOps.td -gen-op-doc)
add_section("Tasks, resets and parameters" Dialect/SequenceOps.td -gen-op-doc)
add_section("Shorthands and retired ops" Dialect/LegacyOps.td -gen-op-doc)
add_section("Microcontroller code" Dialect/CertOps.td -gen-op-doc)
file(WRITE ${OUTPUT_DIR}/aiex.md "${page}")

start_page("The passes of `aie-opt`")
file(GLOB groups RELATIVE ${include}/tessera/Transforms ${include}/tessera/Transforms/*/Passes.td)
foreach(source IN LISTS groups)
  cmake_path(GET source PARENT_PATH group)
  add_section(${group} Transforms/${source} -gen-pass-doc)
endforeach()
file(WRITE ${OUTPUT_DIR}/passes.md "${page}")
