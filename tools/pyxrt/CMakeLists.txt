set(Python3_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that pyxrt is built for")
find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h REQUIRED)

Python3_add_library(pyxrt MODULE WITH_SOABI Module.cpp)
target_include_directories(pyxrt SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
target_link_libraries(pyxrt PRIVATE xrt_coreutil)
# The module only passes calls on, and optimising it takes several times as long as compiling it.
target_compile_options(pyxrt PRIVATE -O0 -fvisibility=hidden)
set_target_properties(pyxrt PROPERTIES INSTALL_RPATH $ORIGIN/../lib BUILD_WITH_INSTALL_RPATH ON
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TESSERA_XRT_FOLDER}/python)
install(TARGETS pyxrt LIBRARY DESTINATION ${TESSERA_XRT_FOLDER}/python)
