# The manual and the examples that are installed, and the Debian package that `cpack` makes.
install(DIRECTORY docs examples DESTINATION share/doc/tessera PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION share/doc/tessera)
install(FILES LICENSE DESTINATION share/doc/tessera RENAME copyright)
install(FILES /usr/share/doc/libjemalloc-dev/copyright DESTINATION share/doc/tessera RENAME copyright.jemalloc OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tessera)
set(CPACK_PACKAGE_CONTACT "The Tessera project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiler and simulator for AMD AI Engine arrays")
set(CPACK_PACKAGE_DESCRIPTION "Tessera compiles MLIR-AIE designs, and runs them and their XRT host programs\nwithout an NPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# Kernels and cores are compiled on the user's machine, and pyxrt fits one release of Python.
get_directory_property(python_minor DIRECTORY tools/pyxrt DEFINITION Python3_VERSION_MINOR)
set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${llvm}, lld-${llvm}, llvm-${llvm}, libclang-rt-${llvm}-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3.${python_minor}, python3-numpy, g++, make, uuid-dev")
include(CPack)
