#include "Separation.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::routing {

static StreamName streamName(const Stream &stream) { return {stream.source, *stream.packetId}; }

bool Separation::areApart(const Stream &a, const Stream &b) const {
  return apart.contains({streamName(a), streamName(b)});
}

void Separation::keepApart(const Stream &a, const Stream &b) {
  apart.emplace(streamName(a), streamName(b));
  apart.emplace(streamName(b), streamName(a));
}

bool Separation::areInConvoy(const Stream &a, const Stream &b) const {
  auto first = convoyOf.find(streamName(a)), second = convoyOf.find(streamName(b));
  return &a != &b && first != convoyOf.end() && second != convoyOf.end() &&
         first->second == second->second;
}

void Separation::joinConvoy(const Stream &a, const Stream &b) {
  StreamName kept = convoyOf.try_emplace(streamName(a), streamName(a)).first->second;
  StreamName dropped = convoyOf.try_emplace(streamName(b), streamName(b)).first->second;
  for (StreamName &convoy : llvm::make_second_range(convoyOf))
    convoy = convoy == dropped ? kept : convoy;
}

void Separation::breakCycle(llvm::ArrayRef<Stream> streams, llvm::ArrayRef<Hazards::Wait> cycle,
                            const Separation &tried) {
  // One wait less may be enough, and each rule leaves the router less room.
  size_t start = random() % cycle.size();
  for (const Hazards::Wait &wait :
       llvm::concat<const Hazards::Wait>(cycle.drop_front(start), cycle.take_front(start))) {
    const Stream &waiter = streams[wait.waiter], &holder = streams[wait.holder];
    if (!wait.mustMeet && !tried.areApart(waiter, holder) && !areInConvoy(waiter, holder)) {
      guessed = true;
      return keepApart(waiter, holder);
    }
  }

  // Multicasts that must meet cannot be kept apart, but they can be kept in one order.
  bool isNew = false;
  const Stream *first = nullptr;
  for (const Hazards::Wait &wait : cycle) {
    const Stream &holder = streams[wait.holder];
    if (holder.destinations.size() < 2 || &holder == (first = first ? first : &holder))
      continue;
    isNew |= !tried.areInConvoy(*first, holder);
    joinConvoy(*first, holder);
    guessed = true;
  }
  // What is left meets at its receiver and nowhere before.
  for (const Hazards::Wait &wait : cycle)
    if (!isNew && !areInConvoy(streams[wait.waiter], streams[wait.holder]))
      keepApart(streams[wait.waiter], streams[wait.holder]);
}

bool Separation::learn(const Hazards &hazards) {
  const Separation tried = *this;
  // No safe routing breaks these rules, so they come before any that is a choice.
  for (auto [stalling, awaited] : hazards.dependent)
    keepApart(hazards.streams[stalling], hazards.streams[awaited]);
  if (apart != tried.apart)
    return true;
  std::map<int, std::vector<Hazards::Wait>> cycles;
  for (const Hazards::Wait &wait : hazards.waits)
    cycles[wait.cycle].push_back(wait);
  for (const auto &[number, cycle] : cycles)
    breakCycle(hazards.streams, cycle, tried);
  return apart != tried.apart || convoyOf != tried.convoyOf;
}

static void mergeInto(llvm::SmallVectorImpl<PortId> &ports, llvm::ArrayRef<PortId> more) {
  llvm::append_range(ports, more);
  llvm::sort(ports);
  ports.erase(llvm::unique(ports), ports.end());
}

static bool canShareWires(llvm::ArrayRef<Net> nets, llvm::ArrayRef<int> members) {
  for (int a : members)
    for (int b : members)
      if (a != b && ((nets[a].ids & nets[b].ids) || nets[a].isApartFrom(b)))
        return false;
  return true;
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
    if (!formsConvoys || !canShareWires(nets, members)) {
      for (int member : members)
        nets[member].visitsInOrder = true;
      continue;
    }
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
