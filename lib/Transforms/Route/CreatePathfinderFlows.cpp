#include "FlowOps.h"
#include "ReadWorkload.h"
#include "WriteSwitches.h"
#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Solvers/Route/Check.h"
#include "tessera/Solvers/Route/Router.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Transforms/Route/Passes.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_CREATEPATHFINDERFLOWS
#include "tessera/Transforms/Route/Passes.h.inc"

namespace {

using routing::ArraySettings;
using routing::Endpoint;
using routing::Flow;

/// Flows beside the ops that ask for them.
struct Requests {
  std::vector<Flow> flows;
  std::vector<Operation *> ops;

  void add(Flow flow, Operation *op) {
    flows.push_back(std::move(flow));
    ops.push_back(op);
  }

  std::string describe(int index) const {
    const Flow &flow = flows[index];
    if (auto fifo = ops[index]->getAttrOfType<StringAttr>(kFifoTag))
      return llvm::formatv("fifo @{0}, from {1},", fifo.getValue(), flow.sources.front());
    if (flow.packetId)
      return llvm::formatv("packet flow {0} from {1}", *flow.packetId, flow.sources.front());
    return llvm::formatv("the flow from {0}", flow.sources.front());
  }
};

/// What is left once the connections that hand-written settings make are taken out.
Requests withoutExisting(const Device &target, const Requests &all, const ArraySettings &existing) {
  Requests rest;
  for (auto [flow, op] : llvm::zip(all.flows, all.ops)) {
    for (const Endpoint &source : flow.sources) {
      std::set<Endpoint> missing(flow.destinations.begin(), flow.destinations.end());
      llvm::Expected<routing::Journey> journey =
          routing::follow(target, existing, source, flow.packetId, missing);
      if (journey)
        for (const routing::Journey::Arrival &arrival : journey->arrivals)
          missing.erase(arrival.end);
      llvm::consumeError(journey.takeError()); // The final check reports it.
      if (!missing.empty())
        rest.add({{source},
                  {missing.begin(), missing.end()},
                  flow.packetId,
                  flow.keepHeader,
                  flow.priority,
                  flow.idMask},
                 op);
    }
  }
  return rest;
}

/// An imported overlay may yield its wires: a load by control packets can hand them over.
Requests withoutImportedOverlay(const Requests &all) {
  Requests rest;
  for (auto [flow, op] : llvm::zip(all.flows, all.ops))
    if (!op->hasAttr(overlay::kChannelMark) || !op->getParentOp()->hasAttr(overlay::kReference))
      rest.add(flow, op);
  return rest;
}

void addNotes(InFlightDiagnostic diagnostic, const Requests &requests,
              const routing::RoutingError &refusal) {
  for (const routing::RoutingError::Note &note : refusal.notes)
    diagnostic.attachNote(requests.ops[note.flow]->getLoc())
        << requests.describe(note.flow) << " " << note.text;
}

void report(const Requests &requests, const routing::RoutingError &refusal, StringRef more = "") {
  addNotes(emitError(requests.ops[refusal.flow]->getLoc(), refusal.text + more), requests, refusal);
}

/// Tokens and control packets are taken at once, so only other packets can stall.
bool hasDataPackets(ArrayRef<Flow> flows, const ArraySettings &existing) {
  auto isControl = [](const Endpoint &end) { return end.port.bundle == Bundle::TileControl; };
  return !existing.empty() || llvm::any_of(flows, [&](const Flow &flow) {
    return flow.packetId &&
           (flow.destinations.size() > 1 ||
            !(llvm::all_of(flow.sources, isControl) || isControl(flow.destinations[0])));
  });
}

/// One master serves every flow that ends there, so a header kept for one is kept for all.
LogicalResult checkUnwantedHeaders(const Requests &requests) {
  std::map<Endpoint, Operation *> keepers;
  for (auto [flow, op] : llvm::zip(requests.flows, requests.ops))
    for (const Endpoint &end : flow.destinations)
      if (flow.keepHeader == true && end.port.bundle == Bundle::DMA)
        keepers.try_emplace(end, op);
  for (auto [flow, op] : llvm::zip(requests.flows, requests.ops)) {
    for (const Endpoint &end : flow.destinations) {
      auto keeper = keepers.find(end);
      if (flow.keepHeader || keeper == keepers.end())
        continue;
      InFlightDiagnostic error = emitError(
          op->getLoc(), llvm::formatv("{0} would store this flow's packet headers with its data; "
                                      "set keep_pkt_header = true here too, or use another channel",
                                      end));
      error.attachNote(keeper->second->getLoc()) << "this flow keeps its headers there";
      return error;
    }
  }
  return success();
}

/// A master that existing settings or a priority route made first keeps its own choice.
LogicalResult checkHeaderChoices(const Device &target, const Requests &requests,
                                 const ArraySettings &settings) {
  for (auto [flow, op] : llvm::zip(requests.flows, requests.ops)) {
    if (!flow.keepHeader)
      continue;
    std::set<Endpoint> ends(flow.destinations.begin(), flow.destinations.end());
    std::optional<routing::Journey> journey = llvm::expectedToOptional(
        routing::follow(target, settings, flow.sources.front(), flow.packetId, ends));
    if (!journey)
      continue;
    for (const routing::Journey::Arrival &arrival : journey->arrivals) {
      const routing::PacketMaster *master = arrival.master;
      Bundle outward = arrival.end.tile.row == 0 ? Bundle::South : Bundle::DMA;
      bool keeps = !master || master->keepHeader.value_or(master->port.bundle != outward);
      if (ends.contains(arrival.end) && keeps != *flow.keepHeader)
        return emitError(op->getLoc(),
                         llvm::formatv("this flow has keep_pkt_header = {0}, but the switch "
                                       "settings that already lead to {1} {2} headers; make the "
                                       "two agree, or use another channel",
                                       *flow.keepHeader, arrival.end, keeps ? "keep" : "drop"));
    }
  }
  return success();
}

void keepFifoNames(const Device &target, const Requests &requests, const SwitchOps &switches) {
  std::set<Endpoint> named;
  for (auto [flow, op] : llvm::zip(requests.flows, requests.ops)) {
    Attribute name = op->getAttr(kFifoTag);
    if (!name || !named.insert(flow.sources.front()).second)
      continue;
    routing::Journey journey = llvm::cantFail(
        routing::follow(target, switches.settings, flow.sources.front(), flow.packetId));
    const routing::Journey::Crossing &first = journey.crossings.front();
    for (Operation *user : switches.usersOf(first.tile, first.slave))
      user->setAttr(kFifoTag, name);
  }
}

struct CreatePathfinderFlows : impl::CreatePathfinderFlowsBase<CreatePathfinderFlows> {
  using Base::Base;

  void runOnOperation() override {
    Requests requests;
    std::vector<Operation *> flowOps;
    for (Operation &op : *getOperation().getBody()) {
      if (!(routeCircuit && isa<aie::FlowOp>(op)) && !(routePacket && isa<aie::PacketFlowOp>(op)))
        continue;
      FailureOr<Flow> flow = readFlow(&op);
      if (failed(flow))
        return signalPassFailure();
      flowOps.push_back(&op);
      if (!flow->idMask) {
        requests.add(std::move(*flow), &op);
        continue;
      }
      for (int id : cast<aie::PacketFlowOp>(op).getIds()) {
        flow->packetId = id;
        requests.add(*flow, &op);
      }
    }
    if (flowOps.empty())
      return markAllAnalysesPreserved();
    if (failed(realise(requests)))
      return signalPassFailure();
    for (Operation *op : flowOps)
      op->erase();
  }

  /// May drop from `requests` the flows of an overlay that does not fit.
  FailureOr<ArraySettings> solve(Requests &requests, const ArraySettings &existing) {
    const Device &target = getOperation().getTarget();
    Requests open = existing.empty() ? requests : withoutExisting(target, requests, existing);
    llvm::Expected<routing::GuardedRouting> routed = route(open.flows, existing);
    if (routed && !routed->deadlock)
      return std::move(routed->settings);
    if (Requests fewer = withoutImportedOverlay(requests); fewer.ops.size() < requests.ops.size()) {
      llvm::consumeError(routed.takeError());
      return solve(requests = std::move(fewer), existing);
    }
    if (!routed) {
      llvm::handleAllErrors(routed.takeError(),
                            [&](const routing::RoutingError &refusal) { report(open, refusal); });
      return failure();
    }
    const routing::RoutingError &deadlock = *routed->deadlock;
    if (!allowDeadlockProne) {
      report(open, deadlock, "; --allow-deadlock-prone-routing builds it anyway");
      return failure();
    }
    addNotes(
        warnAt(open.ops[deadlock.flow]->getLoc(), Warning::DeadlockProneRouting, deadlock.text),
        open, deadlock);
    return std::move(routed->settings);
  }

  llvm::Expected<routing::GuardedRouting> route(ArrayRef<Flow> flows,
                                                const ArraySettings &existing) {
    const Device &target = getOperation().getTarget();
    // With nothing to send or receive, bare flows say nothing about who waits.
    if (hasDataPackets(flows, existing))
      if (routing::Workload workload = readWorkload(getOperation()); !workload.actors.empty())
        return routing::routeAgainstDeadlock(target, flows, workload, existing);
    routing::GuardedRouting routed;
    if (llvm::Error error = routing::route(target, flows, existing).moveInto(routed.settings))
      return error;
    return routed;
  }

  LogicalResult realise(Requests &requests) {
    aie::DeviceOp device = getOperation();
    FailureOr<SwitchOps> switches = SwitchOps::read(device);
    if (failed(switches))
      return failure();
    ArraySettings existing = switches->settings;
    FailureOr<ArraySettings> settings = solve(requests, existing);
    if (failed(settings) || failed(checkHeaderChoices(device.getTarget(), requests, *settings)) ||
        failed(checkUnwantedHeaders(requests)))
      return failure();

    DenseMap<TileCoord, Operation *> firstUser;
    for (auto [flow, op] : llvm::zip(requests.flows, requests.ops))
      for (const Endpoint &end : llvm::concat<const Endpoint>(flow.sources, flow.destinations))
        firstUser.try_emplace(end.tile, op);
    extendSwitches(device, *switches, *settings, [&](TileCoord tile) {
      return firstUser.lookup_or(tile, device.getOperation())->getLoc();
    });

    // The check reads the ops back, so that it covers their writing too.
    FailureOr<SwitchOps> written = SwitchOps::read(device);
    if (failed(written))
      return failure();
    if (llvm::Error error =
            routing::checkRoutes(device.getTarget(), requests.flows, written->settings, existing))
      return emitError(device.getLoc())
             << "the routed switches fail their check: " << llvm::toString(std::move(error))
             << (existing.empty() ? "; this is a fault in Tessera"
                                  : "; see whether a hand-written connection is in the way");
    keepFifoNames(device.getTarget(), requests, *written);
    return success();
  }
};

} // namespace
} // namespace tessera
