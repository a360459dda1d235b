# The libFuzzer targets, which `make fuzz` builds with coverage and runs.
add_custom_target(fuzzers)
function(tessera_fuzzer name)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer -static-libsan)
  add_dependencies(fuzzers ${name})
endfunction()

add_library(DesignText OBJECT EXCLUDE_FROM_ALL DesignText.cpp)
target_link_libraries(DesignText PUBLIC TesseraDialect)
target_compile_options(DesignText PUBLIC -fno-exceptions)

tessera_fuzzer(BinaryFuzzer TesseraCores)
tessera_fuzzer(CompilerFuzzer DesignText TesseraCompiler)
tessera_fuzzer(ParserFuzzer DesignText)
tessera_fuzzer(SimulatorFuzzer TesseraFormats TesseraSim)
tessera_fuzzer(TraceFuzzer TesseraTrace)
