#include "tessera/Solvers/Route/Deadlock.h"

#include "Waits.h"
#include "tessera/Solvers/Route/Check.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

#include <deque>

namespace tessera::routing {
namespace {

/// Something that may last for ever, if one of its causes does.
struct WaitNode {
  llvm::SmallVector<WaitNode *, 4> causes;
  int cycle = 0;
};

} // namespace
} // namespace tessera::routing

template <>
struct llvm::GraphTraits<tessera::routing::WaitNode *> {
  using NodeRef = tessera::routing::WaitNode *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM's names.
  static ChildIteratorType child_begin(NodeRef node) { return node->causes.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->causes.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace tessera::routing {
namespace {

std::vector<Stream> streamsOf(const Device &device, llvm::ArrayRef<Flow> flows,
                              const ArraySettings &existing) {
  std::vector<Stream> streams;
  std::map<std::pair<Endpoint, std::optional<int>>, size_t> places;
  std::set<Endpoint> keepers;
  auto add = [&](const Flow &flow, std::optional<int> index) {
    for (const Endpoint &source : flow.sources) {
      auto [place, isNew] = places.try_emplace({source, flow.packetId}, streams.size());
      if (isNew)
        streams.push_back({.source = source, .packetId = flow.packetId, .flow = index});
      streams[place->second].destinations.insert(flow.destinations.begin(),
                                                 flow.destinations.end());
    }
    if (flow.keepHeader == true)
      keepers.insert(flow.destinations.begin(), flow.destinations.end());
  };
  for (auto [index, flow] : llvm::enumerate(flows))
    add(flow, index);
  // Settings that cannot be followed are for checkRoutes to report.
  for (const Flow &flow :
       llvm::expectedToOptional(recoverFlows(device, existing)).value_or(std::vector<Flow>()))
    add(flow, std::nullopt);
  for (Stream &stream : streams)
    stream.keepsHeader = llvm::any_of(stream.destinations,
                                      [&](const Endpoint &end) { return keepers.contains(end); });
  return streams;
}

bool haveCommonEnd(const Stream &a, const Stream &b) {
  return a.source == b.source || llvm::any_of(a.destinations, [&](const Endpoint &end) {
           return b.destinations.contains(end);
         });
}

/// One stream's way through one arbiter.
struct Passage {
  int stream = 0;
  Endpoint slave;
  int arbiter = 0;
  /// The passages that a packet has made before it gets here.
  llvm::SmallVector<const Passage *, 0> earlier;
  bool isContested = false;
  WaitNode wanting = {};
  WaitNode holding = {};
};

class HazardFinder {
public:
  HazardFinder(const Workload &workload, Hazards &hazards)
      : hazards(hazards), streams(hazards.streams), ends(workload, streams),
        contested(streams.size()), delayed(streams.size()) {}

  void addPassages(const Device &device, const ArraySettings &settings, int stream);
  void run();

private:
  void linkPassages();
  void linkReceivers();
  void numberCycles();
  void collectWaits(bool throughReceivers);
  std::optional<Endpoint> receiverOnCycle(const Passage &holder);
  void collectDependent();

  Hazards &hazards;
  llvm::ArrayRef<Stream> streams;
  EndWaits ends;
  std::deque<Passage> passages;
  std::map<std::pair<TileCoord, int>, llvm::SmallVector<Passage *>> byArbiter;
  std::vector<std::pair<Passage *, Passage *>> contests;  ///< The waiter, then the holder.
  std::vector<llvm::SmallVector<Passage *, 0>> contested; ///< By stream.
  std::vector<WaitNode> delayed;                          ///< By stream: it waits at some arbiter.
  std::map<Endpoint, WaitNode> stalled;                   ///< By receiver: it takes no data.
};

void HazardFinder::addPassages(const Device &device, const ArraySettings &settings, int index) {
  const Stream &stream = streams[index];
  if (!stream.packetId || ends.isSilent(index))
    return;
  std::optional<Journey> journey = llvm::expectedToOptional(
      follow(device, settings, stream.source, stream.packetId, stream.destinations));
  if (!journey)
    return;
  std::map<Endpoint, llvm::SmallVector<const Passage *, 0>> madeBefore;
  const Passage *last = nullptr;
  for (const Journey::Crossing &crossing : journey->crossings) {
    Endpoint slave{crossing.tile, crossing.slave};
    llvm::SmallVector<const Passage *, 0> made = madeBefore[slave];
    for (const PacketMaster &master : settings.at(crossing.tile).masters) {
      if (master.port != crossing.master)
        continue;
      // The crossings of one slave follow each other, and have one arbiter.
      if (!last || last->slave != slave) {
        int arbiter = master.selects.front().arbiter;
        last = &passages.emplace_back(Passage{index, slave, arbiter, made});
        byArbiter[{slave.tile, arbiter}].push_back(&passages.back());
      }
      made.push_back(last);
    }
    if (Bundle way = crossing.master.bundle; isCompass(way))
      madeBefore[{neighbour(crossing.tile, way), {opposite(way), crossing.master.channel}}] = made;
  }
}

void HazardFinder::linkPassages() {
  // Packets on one wire keep their order, so they contest only the arbiter where they merged.
  for (auto &[arbiter, users] : byArbiter)
    for (Passage *waiter : users)
      for (Passage *holder : users)
        if (waiter->slave != holder->slave) {
          contests.emplace_back(waiter, holder);
          waiter->wanting.causes.push_back(&holder->holding);
          if (!std::exchange(waiter->isContested, true))
            contested[waiter->stream].push_back(waiter);
        }
  // A multicast stops as a whole, so a packet holds one branch while it waits in another.
  for (auto [own, delay] : llvm::zip(contested, delayed))
    for (Passage *held : own) {
      delay.causes.push_back(&held->wanting);
      for (Passage *wanted : own)
        if (wanted != held && !llvm::is_contained(held->earlier, wanted))
          held->holding.causes.push_back(&wanted->wanting);
    }
}

void HazardFinder::linkReceivers() {
  for (auto [stream, own] : llvm::zip(streams, contested))
    for (Passage *held : own)
      for (const Endpoint &port : stream.destinations)
        held->holding.causes.push_back(&stalled[port]);
  for (auto &[port, stall] : stalled)
    for (int stream : ends.awaitedAt(port).set_bits())
      stall.causes.push_back(&delayed[stream]);
}

void HazardFinder::numberCycles() {
  WaitNode root;
  for (Passage &passage : passages)
    if (passage.isContested)
      root.causes.push_back(&passage.wanting);
  int count = 0;
  for (auto component = llvm::scc_begin(&root); !component.isAtEnd(); ++component, ++count)
    for (WaitNode *node : *component)
      node->cycle = count;
}

/// The holder may stand behind other packets, and then it is their receiver.
std::optional<Endpoint> HazardFinder::receiverOnCycle(const Passage &holder) {
  std::optional<Endpoint> found;
  for (auto &[port, stall] : stalled)
    if (stall.cycle == holder.holding.cycle &&
        (!found || streams[holder.stream].destinations.contains(port)))
      found = port;
  return found;
}

void HazardFinder::collectWaits(bool throughReceivers) {
  numberCycles();
  for (auto [waiter, holder] : contests) {
    const Stream &first = streams[waiter->stream], &second = streams[holder->stream];
    if (waiter->wanting.cycle != holder->holding.cycle || (!first.flow && !second.flow))
      continue;
    bool mustMeet = waiter->stream != holder->stream && haveCommonEnd(first, second);
    // To wait behind a packet for one's own receiver or sender is the design's doing.
    if (mustMeet && throughReceivers)
      continue;
    hazards.waits.push_back({waiter->stream, holder->stream, waiter->slave.tile, waiter->arbiter,
                             mustMeet, receiverOnCycle(*holder), holder->holding.cycle});
  }
}

void HazardFinder::collectDependent() {
  for (auto [index, stream] : llvm::enumerate(streams)) {
    if (!stream.packetId || ends.isSilent(index))
      continue;
    llvm::BitVector awaited(streams.size());
    for (const Endpoint &port : stream.destinations)
      awaited |= ends.awaitedAt(port);
    for (int other : awaited.set_bits())
      if (streams[other].packetId && !ends.isSilent(other) &&
          !haveCommonEnd(stream, streams[other]))
        hazards.dependent.emplace_back(index, other);
  }
}

void HazardFinder::run() {
  linkPassages();
  collectWaits(/*throughReceivers=*/false);
  if (hazards.waits.empty()) {
    linkReceivers();
    collectWaits(/*throughReceivers=*/true);
  }
  if (!hazards.waits.empty())
    collectDependent();
}

} // namespace

Hazards findHazards(const Device &device, llvm::ArrayRef<Flow> flows, const Workload &workload,
                    const ArraySettings &settings, const ArraySettings &existing) {
  Hazards hazards;
  hazards.streams = streamsOf(device, flows, existing);
  HazardFinder finder(workload, hazards);
  for (int stream : llvm::seq<int>(hazards.streams.size()))
    finder.addPassages(device, settings, stream);
  finder.run();
  return hazards;
}

RoutingError describeHazards(const Hazards &hazards) {
  const Hazards::Wait &wait = hazards.waits.front();
  const Stream &holder = hazards.streams[wait.holder], &waiter = hazards.streams[wait.waiter];
  auto name = [](const Stream &stream) -> std::string {
    return llvm::formatv("packets with id {0} from {1}", *stream.packetId, stream.source);
  };
  std::string cause = "while they wait for an arbiter that those can hold up in turn";
  if (wait.receiver && holder.source.port.bundle == Bundle::Trace)
    cause = llvm::formatv("once the trace buffer at {0} is full", *wait.receiver);
  else if (wait.receiver)
    cause =
        llvm::formatv("while they stall on {0}, which can be waiting for those", *wait.receiver);

  std::vector<RoutingError::Note> notes;
  if (holder.flow)
    notes.push_back({*holder.flow, "holds the arbiter"});
  if (waiter.flow)
    notes.push_back({*waiter.flow, "waits for it"});
  int flow = notes.front().flow;
  return {flow,
          llvm::formatv("found no routing that is safe from deadlock: {0} can keep {1} from "
                        "arbiter {2} of tile {3} {4}; use fewer packet flows through that tile, or "
                        "spread their ends over more tiles",
                        name(holder), name(waiter), wait.arbiter, wait.tile, cause),
          std::move(notes)};
}

} // namespace tessera::routing
