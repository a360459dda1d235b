tessera_library(TesseraDevice TesseraSupport)
file(GLOB tables ${PROJECT_SOURCE_DIR}/data/*.txt)
set_source_files_properties(EmbeddedTables.cpp PROPERTIES OBJECT_DEPENDS "${tables}"
                            COMPILE_OPTIONS -Wno-c23-extensions)
