#include "RoutingSeparation.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::routing {

static StreamName streamName(const Stream &stream) { return {stream.source, *stream.packetId}; }

bool Separation::keepApart(const Stream &a, const Stream &b) {
  bool isNew = apart.emplace(streamName(a), streamName(b)).second;
  apart.emplace(streamName(b), streamName(a));
  return isNew;
}

bool Separation::joinConvoy(const Stream &a, const Stream &b) {
  StreamName kept = convoyOf.try_emplace(streamName(a), streamName(a)).first->second;
  StreamName dropped = convoyOf.try_emplace(streamName(b), streamName(b)).first->second;
  for (StreamName &convoy : llvm::make_second_range(convoyOf))
    convoy = convoy == dropped ? kept : convoy;
  return kept != dropped;
}

bool Separation::learn(const Hazards &hazards) {
  llvm::ArrayRef<Stream> streams = hazards.streams;
  size_t known = apart.size();
  std::set<int> brokenCycles;
  for (const Hazards::Wait &wait : hazards.waits)
    if (!wait.mustMeet && keepApart(streams[wait.waiter], streams[wait.holder]))
      brokenCycles.insert(wait.cycle);

  // Multicasts that must meet cannot be kept apart, but they can be kept in one order.
  std::map<int, const Stream *> firstMulticast;
  std::set<int> orderedCycles;
  for (const Hazards::Wait &wait : hazards.waits) {
    const Stream &holder = streams[wait.holder];
    if (brokenCycles.contains(wait.cycle) || !wait.mustMeet || holder.destinations.size() < 2)
      continue;
    if (joinConvoy(*firstMulticast.try_emplace(wait.cycle, &holder).first->second, holder))
      orderedCycles.insert(wait.cycle);
  }
  // What is left meets at its receiver and nowhere before.
  for (const Hazards::Wait &wait : hazards.waits)
    if (!brokenCycles.contains(wait.cycle) && !orderedCycles.contains(wait.cycle))
      keepApart(streams[wait.waiter], streams[wait.holder]);

  for (auto [stalling, awaited] : hazards.dependent)
    keepApart(streams[stalling], streams[awaited]);
  return !orderedCycles.empty() || apart.size() > known;
}

static void mergeInto(llvm::SmallVectorImpl<PortId> &ports, llvm::ArrayRef<PortId> more) {
  llvm::append_range(ports, more);
  llvm::sort(ports);
  ports.erase(llvm::unique(ports), ports.end());
}

void Separation::applyTo(std::vector<Net> &nets) const {
  if (apart.empty() && convoyOf.empty())
    return;
  std::map<StreamName, int> netOf;
  for (auto [index, net] : llvm::enumerate(nets)) {
    net.apart.resize(nets.size());
    for (const StreamName &name : net.streams)
      netOf[name] = index;
  }
  for (const auto &[first, second] : apart) {
    auto own = netOf.find(first), other = netOf.find(second);
    if (own == netOf.end())
      continue;
    // A stream that is no net here is in the existing settings, or is routed later.
    if (other == netOf.end())
      nets[own->second].avoidsExisting = true;
    else if (first == second || own->second != other->second)
      nets[own->second].apart.set(other->second);
  }

  std::map<StreamName, llvm::SmallVector<int, 0>> convoys;
  std::set<int> enrolled;
  for (const auto &[name, convoy] : convoyOf)
    if (auto net = netOf.find(name); net != netOf.end() && enrolled.insert(net->second).second)
      convoys[convoy].push_back(net->second);
  for (const auto &[name, members] : convoys) {
    if (members.size() < 2)
      continue;
    Net guide = nets[members.front()];
    guide.guide = nets.size();
    guide.members = members;
    guide.avoidsExisting = true; // The search can test their rules against one id only.
    for (int member : members) {
      nets[member].guide = guide.guide;
      mergeInto(guide.sources, nets[member].sources);
      mergeInto(guide.sinks, nets[member].sinks);
      guide.apart |= nets[member].apart;
    }
    nets.push_back(std::move(guide));
  }
}

} // namespace tessera::routing
