#include "tessera/Compiler/Run.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include <algorithm>

namespace tessera {
namespace {

constexpr uint64_t kMaxHostBufferBytes = uint64_t{1} << 32;

void absorb(sim::Outcome &total, sim::Outcome next) {
  for (sim::Finding &warning : next.warnings)
    if (!llvm::is_contained(total.warnings, warning))
      total.warnings.push_back(std::move(warning));
  next.warnings = std::move(total.warnings);
  total = std::move(next);
}

sim::Launch launchOf(const Runnable &runnable, HostBuffers &buffers) {
  sim::Launch launch{{}, runnable.scratchpad, runnable.names};
  for (auto &[number, bytes] : buffers) {
    launch.buffers.resize(number + 1);
    launch.buffers[number].bytes = bytes;
  }
  for (const TraceRegion &region : runnable.traceRegions)
    launch.buffers[region.patchedAs] = launch.buffers[region.argument];
  return launch;
}

} // namespace

llvm::Error addMissingBuffers(const Runnable &runnable, HostBuffers &buffers) {
  for (const auto &[number, argument] : runnable.arguments) {
    if (!argument.content.empty()) {
      const llvm::StringRef packets = bytesOf(argument.content);
      if (!buffers.try_emplace(number, packets.begin(), packets.end()).second)
        return makeError("argument {0} holds the compiler's control packets, and takes no --in",
                         number);
    }
    if (buffers.contains(number))
      continue;
    if (!argument.bytes)
      return makeError("argument {0} has a dynamic shape, so give its length with --in {0}=FILE",
                       number);
    if (*argument.bytes > kMaxHostBufferBytes)
      return makeError("argument {0} takes {1} bytes, but a host buffer may take at most {2}",
                       number, *argument.bytes, kMaxHostBufferBytes);
    buffers[number].resize(*argument.bytes);
  }
  for (const TraceRegion &region : runnable.traceRegions) {
    if (region.argument >= kMaxArguments ||
        std::max(region.offset, region.bytes) > kMaxHostBufferBytes)
      return makeError(
          "the trace buffer must be one of the first {0} arguments and take at most {1} bytes",
          kMaxArguments, kMaxHostBufferBytes);
    // The trace buffer may be an argument that the sequence does not declare.
    if (region.offset == 0)
      buffers.try_emplace(region.argument, region.bytes);
  }
  return llvm::Error::success();
}

llvm::Expected<RunResult> launch(const Runnable &runnable, HostBuffers &buffers, unsigned launches,
                                 const sim::Options &options,
                                 llvm::function_ref<void(const sim::Simulator &)> inspect) {
  auto simulator = sim::Simulator::create(*runnable.device, options);
  if (!simulator)
    return simulator.takeError();
  for (const auto &[hash, loader] : runnable.programs)
    simulator->addProgram(hash, loader);
  for (const auto &[id, image] : runnable.images)
    simulator->addImage(id, image);

  // The trace may lie behind the user's data, in room that is there only during the run.
  std::map<unsigned, size_t> ownBytes;
  for (const TraceRegion &region : runnable.traceRegions) {
    std::vector<uint8_t> &traced = buffers[region.argument];
    ownBytes.try_emplace(region.argument, traced.size());
    traced.resize(std::max<size_t>(traced.size(), region.offset + region.bytes));
  }

  RunResult result;
  const std::vector<Instruction> &instructions = runnable.stream.instructions;
  if (instructions.empty() || !std::holds_alternative<LoadPdi>(instructions.front()))
    result.outcome = simulator->load(runnable.ownImage);
  const sim::Launch request = launchOf(runnable, buffers);
  for (unsigned made = 0; made < launches && result.outcome.done(); ++made) {
    absorb(result.outcome, simulator->launch(runnable.stream, request));
    if (made > 0 && !result.outcome.done())
      result.outcome.report.push_back(
          {sim::Finding::Kind::Cause,
           llvm::formatv(
               "this is launch {0}, and the earlier ones ended; cores, locks and channels "
               "keep their state from one launch to the next",
               made + 1)});
  }
  if (runnable.hasUnwatchedKernels)
    llvm::erase_if(result.outcome.warnings, [](const sim::Finding &warning) {
      return warning.kind == sim::Finding::Kind::Uninitialised;
    });
  result.statistics = simulator->statistics();
  if (inspect)
    inspect(*simulator);

  for (const TraceRegion &region : runnable.traceRegions) {
    std::vector<uint32_t> &capture = result.captures.emplace_back(region.bytes / kWordBytes);
    std::copy_n(buffers[region.argument].data() + region.offset, capture.size() * kWordBytes,
                reinterpret_cast<uint8_t *>(capture.data()));
  }
  for (const auto [number, bytes] : ownBytes)
    buffers[number].resize(bytes);
  return result;
}

} // namespace tessera
