# The packages `aie` and `tessera`. A build folder holds links, so that an edit needs no build.
set(packages ${PROJECT_BINARY_DIR}/${TESSERA_PYTHON_FOLDER})
file(MAKE_DIRECTORY ${packages})
file(REAL_PATH ${packages} packages)
foreach(package aie tessera)
  file(REAL_PATH ${package} source)
  file(RELATIVE_PATH source ${packages} ${source})
  file(CREATE_LINK ${source} ${packages}/${package} SYMBOLIC)
  install(DIRECTORY ${package} DESTINATION ${TESSERA_PYTHON_FOLDER} USE_SOURCE_PERMISSIONS
          PATTERN __pycache__ EXCLUDE)
endforeach()
