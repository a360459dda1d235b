file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(tessera ${sources})
target_link_libraries(tessera PRIVATE Tessera)
tessera_reuse_header(tessera TesseraMlirHeaders)
tessera_link_llvm_statically(tessera)
# A fixed load address spares the loader MLIR's relocations on each start.
target_link_options(tessera PRIVATE -no-pie -Wl,--as-needed)
# MLIR makes and frees many small objects. glibc's allocator scatters them, so that walks over a
# large design miss the processor's caches.
if(NOT TESSERA_SANITIZE)
  find_library(JEMALLOC_LIBRARY NAMES libjemalloc.a jemalloc REQUIRED)
  target_link_libraries(tessera PRIVATE ${JEMALLOC_LIBRARY})
endif()
install(TARGETS tessera RUNTIME DESTINATION bin)

# One binary under several names.
foreach(name aie-opt aie-translate aiecc aiecc.py)
  add_custom_command(TARGET tessera POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E create_symlink tessera $<TARGET_FILE_DIR:tessera>/${name})
  install(FILES $<TARGET_FILE_DIR:tessera>/${name} DESTINATION bin)
endforeach()
