#include "CompileFlags.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tessera {
namespace {

/// Takes --bf16-emulation=false, and says why the flag cannot be on.
struct Bf16EmulationParser : cl::parser<bool> {
  using cl::parser<bool>::parser;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): cl::opt calls it statically.
  bool parse(cl::Option &option, StringRef name, StringRef text, bool &value) {
    return cl::parser<bool>::parse(option, name, text, value) ||
           (value && option.error("it needs MLIR-AIE's aievec dialect, which Tessera lacks; use "
                                  "bf16 in a C++ kernel"));
  }
};

} // namespace

template <typename T>
void CompileFlags::add(StringRef name, T &target, StringRef help) {
  declared.push_back(std::make_unique<cl::opt<T, /*ExternalStorage=*/true>>(
      name, cl::location(target), cl::desc(help), cl::cat(category)));
  spellings.emplace_back([name, &target, initial = target] {
    return target == initial ? "" : formatv("--{0}={1}", name, target).str();
  });
}

std::vector<std::string> CompileFlags::changed() const {
  std::vector<std::string> flags;
  for (const auto &spell : spellings)
    if (std::string flag = spell(); !flag.empty())
      flags.push_back(std::move(flag));
  return flags;
}

bool CompileFlags::isGiven(StringRef name) const {
  return any_of(declared, [&](const std::unique_ptr<cl::Option> &flag) {
    return flag->ArgStr == name && flag->getNumOccurrences() > 0;
  });
}

StringRef CompileFlags::firstGiven() const {
  for (const std::unique_ptr<cl::Option> &flag : declared)
    if (flag->getNumOccurrences() > 0 && flag->ArgStr != "device")
      return flag->ArgStr;
  return "";
}

llvm::Expected<WarningPolicy> CompileFlags::warningPolicy() const {
  llvm::Expected<WarningPolicy> policy = WarningPolicy::fromEnvironment();
  if (policy)
    for (const std::string &flag : warningFlags)
      if (llvm::Error error = policy->apply("-W" + flag))
        return error;
  return policy;
}

CompileFlags::CompileFlags() {
  add("device", device, "The device that a NPUDEVICE placeholder stands for");
  add("time-passes", options.timePasses, "Print the time that each step and each pass takes");

  // Placement and memory.
  add("placer", options.placer,
      "sequential_placer (the default), or sa_placer to shorten streams by annealing");
  add("sa-seed", options.placerSeed, "The seed of the placer's random choices");
  add("cores-per-col", options.coresPerColumn, "The most cores to place in one column");
  add("alloc-scheme", options.allocationScheme,
      "Lay out buffers by bank-aware or basic-sequential; by default, the first that fits");

  // Object fifos.
  add("dynamic-objFifos", options.dynamicFifos,
      "Pick fifo buffers at run time (the default); =false unrolls loops instead");
  add("packet-sw-objFifos", options.packetSwitchedFifos, "Carry fifos in packet flows");

  // Cores.
  declared.push_back(std::make_unique<cl::opt<bool, false, Bf16EmulationParser>>(
      "bf16-emulation", cl::Hidden, cl::cat(category)));

  // Routing and control packets.
  add("allow-deadlock-prone-routing", options.allowDeadlockProneRouting,
      "Only warn if packet flows that can block each other for good cannot be routed apart");
  add("generate-ctrl-pkt-overlay", options.controlOverlay,
      "Route each shim's MM2S channels to the control ports of its column");
  add("load-pdi-to-ctrl-pkt", options.loadByControlPackets,
      "Replace each load of a device by a load of the control overlay, and control packets");

  // Runtime sequences.
  add("no-materialize", options.keepNestedSequences, "Do not inline the sequences that others run");
  add("enforce-queue-depth", options.enforceQueueDepth,
      "Wait for room before a transfer that could find its channel's queue full (the default)");
  declared.push_back(std::make_unique<cl::opt<bool>>(
      "no-enforce-dma-queue-depth", cl::cat(category),
      cl::desc("Warn of a queue that may fill, add no wait, and take freed tasks to have ended"),
      cl::callback([this](const bool &isOff) { options.enforceQueueDepth = !isOff; })));
  add("compact-insts", options.compactInstructions,
      "Shorten instruction streams: drop writes that change nothing, and merge neighbours");
  add("expand-load-pdis", options.expandLoadPdis,
      "Replace each load of a device by a reset and the writes of its configuration");
  declared.push_back(std::make_unique<cl::opt<Reconfiguration, /*ExternalStorage=*/true>>(
      "reconfigure", cl::location(options.reconfiguration), cl::cat(category),
      cl::desc("What an expanded load writes when it follows another"),
      cl::values(clEnumValN(Reconfiguration::Full, "full", "The whole configuration (the default)"),
                 clEnumValN(Reconfiguration::Delta, "delta",
                            "Only what differs, where that is safe; implies --expand-load-pdis"))));
  spellings.emplace_back([this] {
    return options.reconfiguration == Reconfiguration::Delta ? "--reconfigure=delta" : "";
  });
}

} // namespace tessera
