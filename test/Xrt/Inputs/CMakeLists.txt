cmake_minimum_required(VERSION 3.20)
project(Host CXX)
find_package(XRT REQUIRED)

add_executable(host host.cpp)
target_include_directories(host PRIVATE ${XRT_INCLUDE_DIRS})
target_link_directories(host PRIVATE ${XRT_LINK_DIRS})
target_link_libraries(host PRIVATE xrt_coreutil)
