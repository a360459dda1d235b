tessera_library(TesseraDevice TesseraSupport)
tessera_embed(EmbeddedTables.cpp ${PROJECT_SOURCE_DIR}/data/*.txt)
