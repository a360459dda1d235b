// Any design that parses is either refused, or compiled and checked. No file is written.
#include "DesignText.h"
#include "tessera/Compiler/Compile.h"

using namespace tessera;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  CompileRequest request;
  request.outputs = {{Output::PhysicalIr, "out", "physical.mlir"},
                     {Output::CoreIr, "out", "{0}_{1}.ll", /*isOptional=*/true},
                     {Output::Cdo, "out", "{0}_{1}.cdo", /*isOptional=*/true},
                     {Output::Instructions, "out", "{0}_{1}.bin", /*isOptional=*/true},
                     {Output::SequenceCpp, "out", "{0}_{1}.h", /*isOptional=*/true}};
  request.mode.dryRun = true;
  const bool parses = fuzz::withDesign(
      {data, size}, [&](mlir::ModuleOp design) { std::ignore = compile(design, request); });
  return parses ? 0 : -1;
}
