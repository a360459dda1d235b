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

set(debian ${CMAKE_CURRENT_LIST_DIR}/debian)
set(CPACK_PRE_BUILD_SCRIPTS ${debian}/LinkPackages.cmake)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${debian}/postinst ${debian}/prerm)

# Kernels and cores are compiled on the user's machine.
set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang-${llvm}, lld-${llvm}, llvm-${llvm}, libclang-rt-${llvm}-dev, python3 (>= 3.10), python3-numpy")
# For building host programs, and programs that use the C++ library.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS g++ make uuid-dev cmake libmlir-${llvm}-dev llvm-${llvm}-dev
       mlir-${llvm}-tools libboost-context-dev libexpat1-dev libzstd-dev zlib1g-dev)
include(CPack)
