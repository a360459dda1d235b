tessera_library(TesseraView TesseraSolvers)
file(GLOB page Page/*)
set_source_files_properties(Page.cpp PROPERTIES OBJECT_DEPENDS "${page}"
                            COMPILE_OPTIONS -Wno-c23-extensions)
