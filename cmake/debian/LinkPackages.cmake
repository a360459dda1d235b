# Puts the Python packages on the path of Debian's Python. cpack runs it on the staged files.
set(folder ${CPACK_TEMPORARY_DIRECTORY}/usr/lib/python3/dist-packages)
file(MAKE_DIRECTORY ${folder})
foreach(package aie tessera)
  file(CREATE_LINK ../../tessera/python/${package} ${folder}/${package} SYMBOLIC)
endforeach()
