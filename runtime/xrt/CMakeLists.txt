# Folders shaped like XRT's and Peano's, in the build tree and in an installed one alike. Only
# `tessera env --sim` makes them visible, so they can share a machine with the real ones.
set(xrt ${PROJECT_BINARY_DIR}/${TESSERA_XRT_FOLDER})
set(peano ${PROJECT_BINARY_DIR}/${TESSERA_PEANO_FOLDER})

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  configure_file(${header} ${xrt}/${header} COPYONLY)
endforeach()

function(tessera_forward_header from to)
  file(CONFIGURE OUTPUT ${xrt}/include/${from} CONTENT "#pragma once\n#include \"${to}\"\n")
endfunction()

# The paths of XRT's earlier releases.
foreach(name aie bo device elf error exception ext fence hw_context ini kernel message module system uuid version xclbin)
  tessera_forward_header(experimental/xrt_${name}.h xrt/experimental/xrt_${name}.h)
endforeach()
foreach(name aie bo device hw_context uuid)
  tessera_forward_header(xrt/experimental/xrt_${name}.h xrt/xrt_${name}.h)
endforeach()
tessera_forward_header(ert.h xrt/detail/ert.h)
tessera_forward_header(xrt.h xrt/xrt_bo.h)
tessera_forward_header(xrt/deprecated/xrt.h xrt/xrt_bo.h)

configure_file(XRTConfig.cmake ${xrt}/share/cmake/XRT/XRTConfig.cmake COPYONLY)
configure_file(pyxrt.py ${xrt}/python/pyxrt.py COPYONLY)
configure_file(setup.sh ${xrt}/setup.sh COPYONLY)
configure_file(xrt.pc.in ${xrt}/lib/pkgconfig/xrt.pc @ONLY)

file(MAKE_DIRECTORY ${xrt}/bin ${peano}/bin)
foreach(link ${xrt}/bin/xrt-smi ${peano}/bin/clang ${peano}/bin/clang++)
  file(CREATE_LINK ../../../../bin/tessera ${link} SYMBOLIC)
endforeach()
foreach(tool ld.lld llvm-ar llvm-as llvm-dis llvm-nm llvm-objcopy llvm-objdump llvm-ranlib llvm-size)
  file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR}/${tool} ${peano}/bin/${tool} SYMBOLIC)
endforeach()

install(DIRECTORY ${xrt}/bin ${xrt}/include ${xrt}/share DESTINATION ${TESSERA_XRT_FOLDER})
install(DIRECTORY ${xrt}/lib/pkgconfig DESTINATION ${TESSERA_XRT_FOLDER}/lib)
install(FILES pyxrt.py DESTINATION ${TESSERA_XRT_FOLDER}/python)
install(FILES setup.sh DESTINATION ${TESSERA_XRT_FOLDER})
install(DIRECTORY ${peano}/bin DESTINATION ${TESSERA_PEANO_FOLDER})
