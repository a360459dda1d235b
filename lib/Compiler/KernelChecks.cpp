#include "KernelChecks.h"

#include "KernelSignature.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/UserNames.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Core/LinkerScript.h"

using namespace mlir;

namespace tessera {
namespace {

/// Only what is certain is an error.
InFlightDiagnostic reportCall(aie::CoreOp core, func::FuncOp function, bool isCertain,
                              Warning warning) {
  return (isCertain ? emitError(core.getLoc()) : warnAt(core.getLoc(), warning))
         << describeCore(core) << " calls `" << function.getName() << "`, ";
}

/// A build for the device gives these to a stack or to static data that states no size.
int64_t unusedBytesOf(aie::CoreOp core, const CoreFootprint &footprint, const CoreMemory &memory) {
  const TileCoord tile = *coordOf(core.getTile());
  int64_t unused = deviceOf(core).spec(tile).memoryBytes - footprint.stackBytes;
  for (const PlacedBuffer &buffer : memory.buffersOn(tile))
    unused -= buffer.bytes;
  return unused;
}

LogicalResult checkKernelStack(aie::CoreOp core, func::FuncOp function, host::StackUse use,
                               const CoreFootprint &footprint, int64_t spare) {
  if (use.likely <= spare)
    return success();
  const bool isCertain = use.certain > spare;
  const int64_t enough = llvm::alignTo(footprint.allocaBytes + use.likely + kDefaultStackBytes / 2,
                                       kDefaultStackBytes);
  reportCall(core, function, isCertain, Warning::StackSize)
      << "whose local arrays take " << use.likely << " bytes, but its stack has " << spare
      << " to spare; on a device they overwrite buffers"
      << (isCertain ? "" : " unless they fit in registers") << ", so "
      << (core.getStackSize() && enough < deviceOf(core).spec(TileKind::Core).memoryBytes
              ? "set stack_size = " + std::to_string(enough) + ", or make them static"
              : "use smaller ones");
  return failure(isCertain);
}

LogicalResult checkConstructor(aie::CoreOp core, func::FuncOp function,
                               const std::optional<host::Constructor> &constructor) {
  if (!constructor)
    return success();
  reportCall(core, function, constructor->isCertain, Warning::StaticConstructor)
      << "whose kernel has a static constructor"
      << (constructor->variable.empty() ? "" : " that sets `" + constructor->variable + "`")
      << ", and a device never runs those; make the variable constexpr, or set it in a function "
         "that the core calls";
  return failure(constructor->isCertain);
}

LogicalResult checkKernelData(aie::CoreOp core, const std::map<std::string, int64_t> &variables,
                              const CoreFootprint &footprint, const CoreMemory &memory) {
  if (variables.empty())
    return success();
  // Without a data_size, the footprint's figure is that of the body's globals.
  const int64_t bytes = llvm::sum_of(llvm::make_second_range(variables),
                                     core.getDataSize() ? int64_t{0} : footprint.staticBytes);
  const int64_t room = staticDataRoomOf(core, memory);
  const int64_t unused = unusedBytesOf(core, footprint, memory);
  if (bytes <= (core.getDataSize() ? room : std::max(room, unused)))
    return success();
  const auto &[name, most] = *llvm::max_element(variables, llvm::less_second());
  InFlightDiagnostic error = emitError(core.getLoc());
  error << "the static data of " << describeCore(core) << " does not fit: it takes " << bytes
        << " bytes, of which `" << name << "` has " << most
        << ", and the largest free stretch of the tile's memory has " << room;
  if (bytes <= unused)
    return error << "; set data_size = " << bytes << " on the core to keep one free";
  return error << "; use smaller tables or buffers";
}

} // namespace

LogicalResult KernelChecker::check(SimulatedCore &core, const CoreFootprint &footprint,
                                   const CoreMemory &memory,
                                   ArrayRef<const host::KernelFacts *> files) {
  const int64_t spare = footprint.stackBytes - footprint.allocaBytes +
                        (core.op.getStackSize() ? 0 : unusedBytesOf(core.op, footprint, memory));
  std::map<std::string, int64_t> variables;
  for (func::FuncOp function : core.externals) {
    const auto *file = llvm::find_if(
        files, [&](const host::KernelFacts *facts) { return facts->contains(function.getName()); });
    if (file == files.end())
      continue;
    const host::SymbolFacts facts = host::linkedFactsOf(function.getName(), files);
    variables.insert(facts.staticBytes.begin(), facts.staticBytes.end());
    if (checked.emplace(function, *file, -1).second &&
        ((facts.signature && failed(checkSignature(function, *facts.signature))) ||
         failed(checkConstructor(core.op, function, facts.constructor))))
      return failure();
    if (checked.emplace(function, *file, spare).second &&
        failed(checkKernelStack(core.op, function, facts.stack, footprint, spare)))
      return failure();
  }
  return checkKernelData(core.op, variables, footprint, memory);
}

} // namespace tessera
