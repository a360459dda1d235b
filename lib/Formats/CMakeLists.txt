find_package(EXPAT REQUIRED)

tessera_library(TesseraFormats TesseraIsa EXPAT::EXPAT)
