#include "tessera/Transforms/Sequence/Parameters.h"

#include "tessera/Dialect/SequenceOps.h"

using namespace mlir;

namespace tessera {

std::vector<ScratchpadParameter> scratchpadParametersOf(ModuleOp module) {
  std::vector<ScratchpadParameter> parameters;
  for (auto op : module.getOps<aiex::ScratchpadParameterOp>()) {
    if (!op.getStateTableIdx())
      continue;
    ScratchpadParameter &parameter =
        parameters.emplace_back(op.getSymName().str(), *op.getStateTableIdx(), op.getType(),
                                op.getKind().value_or(ParameterKind::Core));
    auto boundOr = [](std::optional<APInt> bound, int64_t otherwise) {
      return bound ? bound->trySExtValue().value_or(otherwise) : otherwise;
    };
    if (op.getMinValue() || op.getMaxValue())
      parameter.bounds = {boundOr(op.getMinValue(), INT32_MIN),
                          boundOr(op.getMaxValue(), INT32_MAX)};
  }
  return parameters;
}

std::string parameterFileOf(ModuleOp module) {
  std::vector<ScratchpadParameter> parameters = scratchpadParametersOf(module);
  std::string text;
  llvm::raw_string_ostream os(text);
  os << parameters.size() << '\n';
  for (const ScratchpadParameter &parameter : parameters) {
    os << parameter.name << ' ' << parameter.index << ' ' << parameter.type << ' '
       << stringifyParameterKind(parameter.kind);
    if (parameter.bounds)
      os << ' ' << parameter.bounds->first << ' ' << parameter.bounds->second;
    os << '\n';
  }
  return text;
}

} // namespace tessera
