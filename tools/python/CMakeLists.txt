# The two libraries under the package `tessera`. They need any Python's headers, and link none.
set(Python3_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that runs the tests")
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter Development.Module)

function(tessera_python_library target sources folder)
  file(GLOB sources CONFIGURE_DEPENDS ${sources}/*.cpp)
  add_library(${target} MODULE ${sources})
  target_include_directories(${target} PRIVATE .)
  target_include_directories(${target} SYSTEM PRIVATE ${Python3_INCLUDE_DIRS})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(${target} PRIVATE -Wl,--version-script=${exports} -Wl,--as-needed)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  install(TARGETS ${target} LIBRARY DESTINATION ${folder})
endfunction()

tessera_python_library(pytessera Library lib/tessera)
target_link_libraries(pytessera PRIVATE Tessera)
tessera_reuse_header(pytessera TesseraMlirHeaders)
tessera_link_llvm_statically(pytessera)

tessera_python_library(pyxrt Xrt ${TESSERA_XRT_FOLDER}/lib)
target_link_libraries(pyxrt PRIVATE xrt_coreutil)
target_include_directories(pyxrt PRIVATE ${PROJECT_SOURCE_DIR}/lib/Xrt)
set_target_properties(pyxrt PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
