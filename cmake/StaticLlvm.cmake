# Finds MLIR and makes its targets link LLVM statically. Debian's point at libLLVM.so, and loading
# that takes longer than compiling most designs.
find_package(MLIR REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

function(tessera_static_llvm target)
  execute_process(COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-config --link-static --libfiles ${ARGN}
                  OUTPUT_VARIABLE archives OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(archives)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${target} INTERFACE ${archives} ZLIB::ZLIB ${ZSTD_LIBRARY} ${CMAKE_DL_LIBS})
  target_include_directories(${target} SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
endfunction()

tessera_static_llvm(StaticLlvmSupport support)
tessera_static_llvm(StaticLlvm core irreader bitwriter linker passes object frontendopenmp native)

foreach(target IN LISTS MLIR_EXPORTED_TARGETS)
  get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
  if(libraries)
    list(TRANSFORM libraries REPLACE "^(\\$<LINK_ONLY:)?LLVM>?$" StaticLlvm)
    set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
  endif()
endforeach()
