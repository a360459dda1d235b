tessera_pass_library(Trace)
