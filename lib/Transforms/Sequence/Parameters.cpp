#include "tessera/Transforms/Sequence/Parameters.h"

#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Support/Error.h"

using namespace mlir;

namespace tessera {

llvm::Expected<uint32_t> ScratchpadParameter::wordFor(int64_t value) const {
  unsigned bits = type.getIntOrFloatBitWidth();
  std::pair<int64_t, int64_t> range{llvm::minIntN(bits), llvm::maxUIntN(bits)};
  unsigned shift = 0;
  if (kind == ParameterKind::Core) {
    shift = kCoreParameterShift;
    if (bits + shift > 32)
      range = {0, llvm::maxUIntN(32 - shift)};
  } else if (kind == ParameterKind::Repeat) {
    shift = fields::task_queue::kRepeat.low;
    range = {0, fields::task_queue::kRepeat.max()};
  } else {
    range.first = 0;
  }
  if (bounds)
    range = {std::max(range.first, bounds->first), std::min(range.second, bounds->second)};
  if (value < range.first || value > range.second)
    return makeError("parameter '{0}' is given {1}, but must be from {2} to {3}", name, value,
                     range.first, range.second);
  return static_cast<uint32_t>((value & llvm::maxUIntN(bits)) << shift);
}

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
