# Finds LLVM and MLIR. The libraries leave it to each program whether LLVM is linked statically.
find_package(MLIR REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

execute_process(COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-config --link-static --libfiles
                        core irreader bitwriter linker passes object frontendopenmp native
                OUTPUT_VARIABLE archives OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(archives)
add_library(StaticLlvm INTERFACE IMPORTED GLOBAL)
target_link_libraries(StaticLlvm INTERFACE ${archives} ZLIB::ZLIB ${ZSTD_LIBRARY} ${CMAKE_DL_LIBS})

# The property is that of the program which is being linked.
add_library(ChosenLlvm INTERFACE IMPORTED GLOBAL)
target_link_libraries(ChosenLlvm INTERFACE $<IF:$<BOOL:$<TARGET_PROPERTY:TESSERA_STATIC_LLVM>>,StaticLlvm,LLVM>)

foreach(target IN LISTS MLIR_EXPORTED_TARGETS)
  get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
  if(libraries)
    list(TRANSFORM libraries REPLACE "^(\\$<LINK_ONLY:)?LLVM>?$" ChosenLlvm)
    set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
  endif()
endforeach()

# Loading libLLVM.so takes longer than compiling most designs.
function(tessera_link_llvm_statically target)
  set_target_properties(${target} PROPERTIES TESSERA_STATIC_LLVM ON)
endfunction()
