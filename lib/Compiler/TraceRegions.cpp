#include "tessera/Compiler/TraceRegions.h"

#include "RunNames.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Formats/Stores.h"
#include "tessera/Program/TraceRegions.h"
#include "tessera/Targets/Sequence/InstructionOps.h"
#include "tessera/Transforms/Sequence/TraceSlices.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace tessera {
namespace {
using trace::SwitchPort;

/// The masters that each slave feeds in circuit mode.
std::multimap<SwitchPort, SwitchPort> circuitsOf(aie::DeviceOp device) {
  std::multimap<SwitchPort, SwitchPort> circuits;
  for (auto box : device.getOps<aie::SwitchboxOp>())
    if (const std::optional<TileCoord> tile = coordOf(box.getTile()))
      for (auto connect : box.getConnections().getOps<aie::ConnectOp>())
        circuits.emplace(SwitchPort{*tile, PortSide::Slave, connect.getSourcePort()},
                         SwitchPort{*tile, PortSide::Master, connect.getDestPort()});
  return circuits;
}

/// Names the ports of each channel, and those that its circuit passes through.
void nameFifos(aie::DeviceOp device, trace::Setup &setup) {
  using Kind = sim::NamedPart::Kind;
  const Device &target = device.getTarget();
  std::multimap<SwitchPort, SwitchPort> circuits = circuitsOf(device);
  for (const sim::NamedPart &part : namesOf(device).parts) {
    if ((part.kind != Kind::S2MM && part.kind != Kind::MM2S) || part.name.empty())
      continue;
    SwitchPort end{part.tile,
                   part.kind == Kind::S2MM ? PortSide::Master : PortSide::Slave,
                   {Bundle::DMA, part.index}};
    setup.nameFifo(end, part.name);
    if (isShim(target.kindOf(part.tile)))
      if (const ShimMuxPath *path = target.shimMuxPath(end.side, end.port))
        end.port = {Bundle::South, path->southChannel};

    SmallVector<SwitchPort> pending{end};
    while (!pending.empty()) {
      const SwitchPort at = pending.pop_back_val();
      setup.nameFifo(at, part.name);
      if (at.side == PortSide::Master && isCompass(at.port.bundle))
        pending.push_back({neighbour(at.tile, at.port.bundle),
                           PortSide::Slave,
                           {opposite(at.port.bundle), at.port.channel}});
      // Taking each connection out as it is followed ends a ring.
      while (const auto connection = circuits.extract(at))
        pending.push_back(connection.mapped());
    }
  }
}

} // namespace

trace::Setup traceSetupOf(aie::RuntimeSequenceOp sequence) {
  auto device = sequence->getParentOfType<aie::DeviceOp>();
  trace::Setup setup(device.getTarget());
  InstructionReader reader(device, /*foldHostAddressBias=*/false);
  sequence.walk([&](Operation *op) {
    if (std::optional<Instruction> instruction = reader.readConstant(op))
      forEachStore(*instruction, [&](const MaskWrite &write) {
        setup.write(write.address, write.value, write.mask);
      });
  });
  nameFifos(device, setup);
  return setup;
}

std::vector<TraceRegion> declaredTraceRegions(aie::RuntimeSequenceOp sequence) {
  SymbolTableCollection symbols;
  llvm::DenseMap<Attribute, std::shared_ptr<const trace::Setup>> setups;
  // Where two calls name the same bytes, the later one's packets remain.
  llvm::MapVector<std::pair<unsigned, uint64_t>, TraceRegion> regions;
  int calls = 0;
  for (auto [name, buffer] : traceSlicesOf(sequence)) {
    auto origin =
        symbols.lookupSymbolIn<aie::RuntimeSequenceOp>(sequence->getParentOfType<ModuleOp>(), name);
    if (!origin)
      continue;
    std::shared_ptr<const trace::Setup> &setup = setups[name];
    if (!setup)
      setup = std::make_shared<trace::Setup>(traceSetupOf(origin));
    const auto number = static_cast<unsigned>(buffer.getArgIndex());
    const BlockArgument declared = traceArgumentOf(sequence, number);
    std::string call =
        llvm::formatv("{0}:{1}", name.getRootReference().getValue(), origin.getSymName());
    if (origin != sequence)
      call = llvm::formatv("call {0}, {1}", ++calls, call).str();
    regions[{number, buffer.getOffset()}] = {declared ? declared.getArgNumber() : number,
                                             number,
                                             static_cast<uint64_t>(buffer.getOffset()),
                                             static_cast<uint64_t>(buffer.getSize()),
                                             setup,
                                             call};
  }
  auto values = llvm::make_second_range(regions);
  return {values.begin(), values.end()};
}

std::vector<TraceRegion> programmedTraceRegions(aie::DeviceOp device,
                                                const Configuration &configuration,
                                                const InstructionStream &stream) {
  return traceRegionsIn(device.getTarget(), configuration, stream,
                        [&](trace::Setup &setup) { nameFifos(device, setup); });
}

} // namespace tessera
