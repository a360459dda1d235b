# The folder that `aie.utils.config.root_path()` names, with MLIR-AIE's layout, in the build tree and in
# an installed one alike. All are copies, since some programs put their own kernels among them.
set(root ${PROJECT_BINARY_DIR}/${TESSERA_ROOT_FOLDER})

function(tessera_add_to_root file folder)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${root}/${folder}/${name} COPYONLY)
  install(FILES ${file} DESTINATION ${TESSERA_ROOT_FOLDER}/${folder})
endfunction()

function(tessera_write_to_root path content)
  file(CONFIGURE OUTPUT ${root}/${path} CONTENT "${content}")
  cmake_path(GET path PARENT_PATH folder)
  install(FILES ${root}/${path} DESTINATION ${TESSERA_ROOT_FOLDER}/${folder})
endfunction()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  tessera_add_to_root(${header} ${folder})
  # One source serves both architectures.
  if(header MATCHES "^include/aie_kernels/(generic/(.*))")
    foreach(arch aie2 aie2p)
      tessera_write_to_root(include/aie_kernels/${arch}/${CMAKE_MATCH_2} "#include \"../${CMAKE_MATCH_1}\"\n")
    endforeach()
  endif()
endforeach()

foreach(arch AIE2 AIE2P)
  foreach(file lut_based_ops.h lut_based_ops.cpp)
    tessera_add_to_root(aie_runtime_lib/${file} aie_runtime_lib/${arch})
  endforeach()
endforeach()

# test_utils is all headers, so that it suits any compiler and either XRT. Projects still link its
# library or compile its source.
find_file(TESSERA_CXXOPTS cxxopts.hpp REQUIRED DOC "The header of Debian's libcxxopts-dev, or conda-forge's cxxopts")
file(GLOB headers CONFIGURE_DEPENDS test_lib/*.h)
foreach(header IN LISTS headers TESSERA_CXXOPTS)
  tessera_add_to_root(${header} runtime_lib/x86_64/test_lib/include)
  tessera_add_to_root(${header} runtime_lib/test_lib)
endforeach()
tessera_write_to_root(runtime_lib/x86_64/test_lib/lib/libtest_utils.a "!<arch>\n")
tessera_write_to_root(runtime_lib/test_lib/test_utils.cpp "// All of test_utils is in its headers.\n")
