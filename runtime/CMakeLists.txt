# The headers that kernels are compiled against. `tessera` looks for them in ../share/tessera/include,
# counted from its own folder, in the build tree and in an installed one alike.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  configure_file(${header} ${PROJECT_BINARY_DIR}/share/tessera/${header} COPYONLY)
endforeach()
install(DIRECTORY include DESTINATION share/tessera)
