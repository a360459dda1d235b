tessera_pass_library(Fifo MLIRSCFUtils)
# In libstdc++ 12, std::stable_sort calls a function that libstdc++ itself deprecates.
target_compile_options(TesseraFifoPasses PRIVATE -Wno-deprecated-declarations)
