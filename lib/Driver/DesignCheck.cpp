#include "DesignCheck.h"

#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Targets/SourcePlace.h"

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

} // namespace tessera
