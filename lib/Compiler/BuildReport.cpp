// `tessera compile --report`.
#include "BuildSteps.h"

using namespace mlir;

namespace tessera {

LogicalResult beginReport(BuildState &state) {
  if (!state.request.measuresResources)
    return success();
  FailureOr<view::DesignUse> use = measureDevices(state.devices);
  if (succeeded(use))
    state.resources = std::move(*use);
  return use;
}

LogicalResult completeReport(BuildState &state) {
  const CompileRequest &request = state.request;
  return measureSequences(
      state.module, {.scalars = request.scalars, .compact = request.compile.compactInstructions},
      state.resources);
}

} // namespace tessera
