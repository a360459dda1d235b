find_package(EXPAT REQUIRED)

tessera_library(TesseraFormats TesseraDevice EXPAT::EXPAT)
