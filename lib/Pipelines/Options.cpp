#include "tessera/Pipelines/Options.h"

#include "tessera/Support/Overloaded.h"

#include "llvm/Support/FormatVariadic.h"

#include <algorithm>

namespace tessera {

constexpr NamedOption kNamedOptions[] = {
    // Placement and memory.
    {"placer", &CompileOptions::placer, kToPhysical,
     "sequential_placer (the default), or sa_placer to shorten streams by annealing"},
    {"sa-seed", &CompileOptions::placerSeed, kToPhysical,
     "The seed of the placer's random choices"},
    {"sa-effort", &CompileOptions::placerEffort, kToPhysical,
     "Scales the number of moves that the placer tries in annealing"},
    {"cores-per-col", &CompileOptions::coresPerColumn, kToPhysical,
     "The most cores to place in one column"},
    {"alloc-scheme", &CompileOptions::allocationScheme, kToPhysical,
     "Lay out buffers by bank-aware or basic-sequential; by default, the first that fits"},
    {"placement-budget", &CompileOptions::allocationBudget, kToPhysical,
     "How long to search for a layout of one tile's buffers (default: 100000)"},
    {"default-stack-size", &CompileOptions::defaultStackBytes, kToPhysical,
     "The stack, in bytes, of each core that states none"},

    // Object fifos.
    {"dynamic-objFifos", &CompileOptions::dynamicFifos, kToPhysical,
     "Pick fifo buffers at run time (the default); =false unrolls loops instead"},
    {"packet-sw-objFifos", &CompileOptions::packetSwitchedFifos, kToPhysical,
     "Carry fifos in packet flows"},
    {"skip-objectFifo-verify", &CompileOptions::skipsPoolCheck, kToPhysical,
     "Allow a pool's segment to have other than one filler and one drainer"},

    // Routing and control packets.
    {"allow-deadlock-prone-routing", &CompileOptions::allowDeadlockProneRouting, kToPhysical,
     "Only warn if packet flows that can block each other for good cannot be routed apart"},
    {"generate-ctrl-pkt-overlay", &CompileOptions::controlOverlay, kToPhysical,
     "Route each shim's MM2S channels to the control ports of its column"},
    {"load-pdi-to-ctrl-pkt", &CompileOptions::loadByControlPackets, kToPhysical | kSequenceLowering,
     "Replace each load of a device by a load of the control overlay, and control packets"},

    // Runtime sequences.
    {"no-materialize", &CompileOptions::keepNestedSequences, kSequenceLowering,
     "Do not inline the sequences that others run"},
    {"enforce-queue-depth", &CompileOptions::enforceQueueDepth, kSequenceLowering,
     "Wait for room before a transfer that could find its channel's queue full (the default)"},
    {"reclaim-runtime-bds", &CompileOptions::reclaimsDescriptors, kSequenceLowering,
     "When a tile has no descriptor left, wait for a started task and take its descriptors"},
    {"compact-insts", &CompileOptions::compactInstructions, kEncoding,
     "Shorten instruction streams: drop writes that change nothing, and merge neighbours"},
    {"expand-load-pdis", &CompileOptions::expandLoadPdis, kSequenceLowering,
     "Replace each load of a device by a reset and the writes of its configuration"},
    {"reconfigure", &CompileOptions::reconfiguration, kSequenceLowering,
     "What an expanded load writes when it follows another"},
};

llvm::ArrayRef<NamedOption> namedCompileOptions() { return kNamedOptions; }

std::vector<std::string> flagsOf(const CompileOptions &options) {
  const CompileOptions defaults;
  const Overloaded spell{[](Reconfiguration value) {
                           return std::ranges::find(kNamedReconfigurations, value,
                                                    &NamedReconfiguration::value)
                               ->name.str();
                         },
                         [](const auto &value) { return llvm::formatv("{0}", value).str(); }};
  std::vector<std::string> flags;
  for (const NamedOption &option : kNamedOptions)
    std::visit(
        [&](auto field) {
          if (options.*field != defaults.*field)
            flags.push_back("--" + option.name.str() + "=" + spell(options.*field));
        },
        option.field);
  return flags;
}

} // namespace tessera
