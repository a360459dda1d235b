file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(xrt_coreutil SHARED ${sources})
target_include_directories(xrt_coreutil PUBLIC ${PROJECT_SOURCE_DIR}/runtime/xrt/include)
target_link_libraries(xrt_coreutil PRIVATE TesseraRuntime)
tessera_link_llvm_statically(xrt_coreutil)
# With its symbols local, it can share a process with another LLVM. The signal handlers forbid unloading.
target_link_options(xrt_coreutil PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    -Wl,--as-needed -Wl,-z,nodelete)
# A host holds copies of the inline functions in AMD's headers, which must not replace ours.
target_link_options(xrt_coreutil PRIVATE -Wl,-Bsymbolic-functions)
set_target_properties(xrt_coreutil PROPERTIES SOVERSION 2 LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TESSERA_XRT_FOLDER}/lib)
install(TARGETS xrt_coreutil LIBRARY DESTINATION ${TESSERA_XRT_FOLDER}/lib)
