# The C++ library, as an installed CMake package.
include(CMakePackageConfigHelpers)

add_library(Tessera INTERFACE)
target_link_libraries(Tessera INTERFACE TesseraCompiler TesseraRuntime)
target_compile_features(Tessera INTERFACE cxx_std_20)
install(TARGETS Tessera EXPORT TesseraTargets INCLUDES DESTINATION include)

install(DIRECTORY include/tessera ${TESSERA_GENERATED_DIR}/tessera DESTINATION include
        PATTERN *.d EXCLUDE PATTERN *.cpp.inc EXCLUDE)
install(EXPORT TesseraTargets NAMESPACE Tessera:: DESTINATION lib/cmake/Tessera)
configure_package_config_file(cmake/TesseraConfig.cmake.in TesseraConfig.cmake INSTALL_DESTINATION lib/cmake/Tessera)
write_basic_package_version_file(TesseraConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/TesseraConfig.cmake ${PROJECT_BINARY_DIR}/TesseraConfigVersion.cmake
        DESTINATION lib/cmake/Tessera)
