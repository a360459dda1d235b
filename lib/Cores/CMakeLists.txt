tessera_library(TesseraCores TesseraProgram Boost::context)
target_include_directories(TesseraCores PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
