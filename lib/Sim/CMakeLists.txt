tessera_library(TesseraSim TesseraFormats)
target_include_directories(TesseraSim PRIVATE .)
