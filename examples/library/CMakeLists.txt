# cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE-TESSERA-IS-INSTALLED && cmake --build build && build/embed
cmake_minimum_required(VERSION 3.20)
project(Embed CXX)

find_package(Tessera REQUIRED)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE Tessera::Tessera)
target_compile_definitions(embed PRIVATE
  KERNEL_HEADERS="${Tessera_KERNEL_HEADERS}"
  KERNEL_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/square.cc")
