cmake_minimum_required(VERSION 3.25)
project(Tessera VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Counted from the build folder or the prefix. `tessera env` knows them too.
set(TESSERA_XRT_FOLDER lib/tessera/xrt)
set(TESSERA_PEANO_FOLDER lib/tessera/peano)
set(TESSERA_PYTHON_FOLDER lib/tessera/python)
set(TESSERA_ROOT_FOLDER lib/tessera/root)

option(TESSERA_WERROR "Treat compiler warnings as errors" OFF)
option(TESSERA_SANITIZE "Build with AddressSanitizer, UBSan, assertions and coverage for libFuzzer" OFF)
option(TESSERA_PRECOMPILE "Precompile the MLIR and GoogleTest headers" ON)

# The libraries also go into shared ones, where nothing replaces their functions.
add_compile_options(-fPIC -fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
                    -ffunction-sections -fdata-sections $<$<BOOL:${TESSERA_WERROR}>:-Werror>)
add_link_options(-fuse-ld=lld -Wl,--gc-sections)

if(TESSERA_SANITIZE)
  include(cmake/Sanitizers.cmake)
endif()
include(cmake/Llvm.cmake)
set(Boost_USE_STATIC_LIBS ON CACHE BOOL "Link Boost.Context statically")
find_package(Boost REQUIRED CONFIG COMPONENTS context)
include(cmake/Targets.cmake)

# Each folder of lib/ and tools/ with a CMakeLists.txt is one target.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS lib/CMakeLists.txt lib/*/CMakeLists.txt tools/*/CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(python)
add_subdirectory(runtime)
add_subdirectory(runtime/root)
add_subdirectory(runtime/xrt)
add_subdirectory(test)
add_subdirectory(bench)
add_subdirectory(fuzz)
include(cmake/Library.cmake)
include(cmake/Package.cmake)
