find_package(GTest REQUIRED)
tessera_precompiled_header(TesseraTestHeaders TestHeaders.h)
target_link_libraries(TesseraTestHeaders PUBLIC GTest::gmock_main)
# Tests spend their time in the libraries, so optimising their own code only slows the build.
target_compile_options(TesseraTestHeaders PUBLIC -O0)

# unit/PART holds the GoogleTest sources for the library TesseraPART. lit runs the executables.
add_custom_target(unit-tests)
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true unit/*)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    cmake_path(GET folder FILENAME part)
    add_executable(${part}Tests ${sources})
    set_target_properties(${part}Tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)
    target_link_libraries(${part}Tests PRIVATE Tessera${part})
    target_include_directories(${part}Tests PRIVATE unit)
    tessera_reuse_header(${part}Tests TesseraTestHeaders)
    add_dependencies(unit-tests ${part}Tests)
  endif()
endforeach()
# The simulator is checked against the encoder of access patterns, and holds shortened streams to theirs.
target_link_libraries(SimTests PRIVATE TesseraRegisters TesseraSolvers)
# Machine code is held to the kernels' headers, which are a system's headers here as in a kernel.
target_include_directories(CoresTests SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
# The compiler's tests compile the examples.
target_compile_definitions(CompilerTests PRIVATE TESSERA_EXAMPLES="${PROJECT_SOURCE_DIR}/examples"
                           TESSERA_KERNEL_HEADERS="${PROJECT_BINARY_DIR}/share/tessera/include")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)
