tessera_pass_library(Sequence MLIRArithDialect MLIRControlFlowDialect MLIRMemRefDialect MLIRSCFDialect
                     TesseraRoutePasses TesseraSolvers TesseraAnalysis)
