tessera_library(TesseraView TesseraSolvers)
tessera_embed(Page.cpp Page/*)
