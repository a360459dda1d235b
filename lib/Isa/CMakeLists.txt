tessera_library(TesseraIsa TesseraDevice)
file(GLOB tables ${PROJECT_SOURCE_DIR}/data/isa-*.txt)
set_source_files_properties(Tables.cpp PROPERTIES OBJECT_DEPENDS "${tables}"
                            COMPILE_OPTIONS -Wno-c23-extensions)
