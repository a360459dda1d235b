tessera_library(TesseraIsa TesseraDevice)
tessera_embed(Tables.cpp ${PROJECT_SOURCE_DIR}/data/isa-*.txt)
