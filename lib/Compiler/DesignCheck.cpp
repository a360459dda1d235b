#include "tessera/Compiler/DesignCheck.h"

#include "tessera/Analysis/CoreSkeleton.h"
#include "tessera/Analysis/SourcePlace.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Targets/Configuration/Configuration.h"
#include "tessera/Targets/Sequence/Instructions.h"

using namespace mlir;

namespace tessera {

SmallVector<aie::RuntimeSequenceOp> entrySequencesOf(ModuleOp design) {
  SmallVector<aie::RuntimeSequenceOp> sequences;
  llvm::DenseSet<StringRef> configured;
  for (auto device : design.getOps<aie::DeviceOp>())
    llvm::append_range(sequences, device.getOps<aie::RuntimeSequenceOp>());
  if (sequences.size() <= 1)
    return sequences;
  for (aie::RuntimeSequenceOp sequence : sequences)
    sequence.walk([&](aiex::ConfigureOp op) { configured.insert(op.getSymbol()); });
  const auto deviceName = [](aie::RuntimeSequenceOp sequence) {
    return sequence->getParentOfType<aie::DeviceOp>().getSymName();
  };
  const bool hasMain = llvm::is_contained(llvm::map_range(sequences, deviceName), "main");
  llvm::erase_if(sequences, [&](aie::RuntimeSequenceOp sequence) {
    return hasMain ? deviceName(sequence) != "main" : configured.contains(deviceName(sequence));
  });
  return sequences;
}

std::string fullNameOf(aie::RuntimeSequenceOp sequence) {
  const StringRef device = sequence->getParentOfType<aie::DeviceOp>().getSymName();
  return (device + ":" + sequence.getSymName()).str();
}

check::Subject subjectOf(Runnable &runnable) {
  check::Subject subject;
  subject.device = runnable.device;
  subject.images = std::move(runnable.images);
  subject.ownImage = runnable.ownImage;
  subject.stream = std::move(runnable.stream);
  subject.launch = {{}, runnable.scratchpad, std::move(runnable.names)};
  for (auto &[number, argument] : runnable.arguments) {
    subject.launch.buffers.resize(number + 1);
    sim::HostBuffer &buffer = subject.launch.buffers[number];
    buffer.bytes = {reinterpret_cast<uint8_t *>(argument.content.data()),
                    argument.content.size() * kWordBytes};
    // The host makes room for a trace beyond the type.
    if (llvm::none_of(runnable.traceRegions, [&](const TraceRegion &trace) {
          return number == trace.argument || number == trace.patchedAs;
        }))
      buffer.declaredBytes = argument.bytes;
  }
  return subject;
}

std::optional<sim::Finding> assumptionOf(aie::RuntimeSequenceOp sequence, size_t entrySequences,
                                         const std::map<std::string, std::string> &parameters) {
  for (auto parameter : sequence->getParentOfType<ModuleOp>().getOps<aiex::ScratchpadParameterOp>())
    if (!parameters.contains(parameter.getSymName().str()))
      return sim::Finding{sim::Finding::Kind::Undecided,
                          llvm::formatv("the launch does not end with parameter `{0}` at 0; give "
                                        "its value with --param {0}=VALUE",
                                        parameter.getSymName()),
                          placeOf(parameter.getLoc())};
  if (entrySequences > 1)
    return sim::Finding{
        sim::Finding::Kind::Undecided,
        llvm::formatv("`{0}` does not end on a new array, but another sequence may be meant to "
                      "come first; --sequence {1} checks it alone",
                      sequence.getSymName(), fullNameOf(sequence)),
        placeOf(sequence.getLoc())};
  return std::nullopt;
}

check::Verdict undecidedAt(Operation *op, const Twine &reason) {
  return {{}, sim::Finding{sim::Finding::Kind::Undecided, reason.str(), placeOf(op->getLoc())}};
}

/// Skeletons reach their cores as any programs do, so that a reconfiguration swaps them.
static void loadSkeletons(aie::DeviceOp device, decltype(check::Subject::programs) &programs) {
  const check::Skeletons skeletons = buildSkeletons(device);
  for (auto core : device.getOps<aie::CoreOp>()) {
    const uint64_t number = programs.size();
    programs[number] = skeletons.at(*coordOf(core.getTile()));
    core->setAttr(kProgramAttr,
                  DenseI32ArrayAttr::get(core.getContext(),
                                         llvm::to_vector_of<int32_t>(sim::standInImage(number))));
  }
}

/// Why the sequence cannot be launched at all.
static std::optional<check::Verdict> obstacleTo(aie::RuntimeSequenceOp sequence,
                                                const RunOptions &options) {
  if (const Device &device = deviceOf(sequence); !device.capabilities.isSimulated)
    return undecidedAt(sequence, "only NPUs are modelled, and " + device.name + " is not one");
  for (unsigned number : scalarArgumentsOf(sequence))
    if (!options.scalars.contains(number))
      return undecidedAt(sequence, llvm::formatv("the sequence depends on argument {0}; give its "
                                                 "value with --scalar {0}=VALUE",
                                                 number));
  return std::nullopt;
}

FailureOr<Verdicts> judgeSequences(ArrayRef<aie::RuntimeSequenceOp> sequences,
                                   size_t entrySequences, RunOptions options,
                                   const check::Effort &effort) {
  Verdicts verdicts;
  SmallVector<aie::RuntimeSequenceOp> launched;
  std::vector<std::pair<size_t, std::optional<sim::Finding>>>
      assumptions; // With each one's verdict.
  for (aie::RuntimeSequenceOp sequence : sequences) {
    const std::optional<check::Verdict> obstacle = obstacleTo(sequence, options);
    if (!obstacle) {
      launched.push_back(sequence);
      assumptions.emplace_back(verdicts.size(),
                               assumptionOf(sequence, entrySequences, options.parameters));
    }
    verdicts.emplace_back(fullNameOf(sequence), obstacle.value_or(check::Verdict()));
  }
  if (launched.empty())
    return verdicts;

  const Location place = launched.front()->getParentOfType<ModuleOp>().getLoc();
  decltype(check::Subject::programs) programs;
  options.loadPrograms = [&](aie::DeviceOp device) { loadSkeletons(device, programs); };
  FailureOr<std::vector<Runnable>> runnables = buildRunnables(launched, options);
  if (failed(runnables))
    return failure();
  for (auto [runnable, assumption] : llvm::zip_equal(*runnables, assumptions)) {
    check::Subject subject = subjectOf(runnable);
    subject.programs = programs;
    subject.assumption = assumption.second;
    if (llvm::Error error =
            check::judge(subject, effort).moveInto(verdicts[assumption.first].second))
      return emitError(place, llvm::toString(std::move(error)));
  }
  return verdicts;
}

} // namespace tessera
