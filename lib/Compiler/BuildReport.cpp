// `tessera compile --report`.
#include "BuildSteps.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

LogicalResult beginReport(BuildState &state) {
  if (state.request.report == ReportFormat::None)
    return success();
  FailureOr<view::DesignUse> use = measureDevices(state.devices);
  if (succeeded(use))
    state.resources = std::move(*use);
  return use;
}

LogicalResult completeReport(BuildState &state) {
  const BuildRequest &request = state.request;
  return measureSequences(
      state.module, {.scalars = request.scalars, .compact = request.compile.compactInstructions},
      state.resources);
}

LogicalResult printReport(BuildState &state) {
  if (state.request.report == ReportFormat::Text)
    view::printTable(llvm::outs(), state.resources);
  else if (state.request.report == ReportFormat::Json)
    llvm::outs() << llvm::formatv("{0:2}\n", llvm::json::Value(view::describe(state.resources)));
  return success();
}

} // namespace tessera
