// Sends long packets through switch settings in a random order, to see whether they all arrive.
// It runs the design where findHazards reasons about it, so each is a check on the other.
#pragma once

#include "tessera/Solvers/Route/Check.h"
#include "tessera/Solvers/Route/Workload.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <random>

namespace tessera::routing {

/// Each actor has one port, and each step moves one packet.
class PacketReplay {
public:
  PacketReplay(const Device &device, const ArraySettings &settings, llvm::ArrayRef<Flow> flows,
               const Workload &workload)
      : settings(settings), counts(workload.initialCounts) {
    for (const Flow &flow : flows)
      journeys[{flow.sources[0], *flow.packetId}] =
          llvm::cantFail(follow(device, settings, flow.sources[0], flow.packetId,
                                {flow.destinations.begin(), flow.destinations.end()}));
    for (const Actor &actor : workload.actors)
      if (actor.sends.empty())
        receivers.emplace(actor.receives[0], Runner{&actor});
      else
        senders.push_back({&actor});
  }

  bool finishes(unsigned seed) {
    std::mt19937 random(seed);
    while (true) {
      size_t start = random();
      if (llvm::none_of(llvm::seq(senders.size()), [&](size_t k) {
            return advance(senders[(start + k) % senders.size()], random);
          }))
        return llvm::all_of(senders, [](const Runner &sender) { return sender.isDone(); });
    }
  }

private:
  using Arbiter = std::pair<TileCoord, int>;
  struct Runner {
    const Actor *actor = nullptr;
    uint64_t taken = 0;
    bool hasLocks = false;
    std::set<Endpoint> passed = {}; ///< The slaves that the header has left.

    bool isDone() const { return taken / actor->steps.size() == actor->passes; }
    const ActorStep &step() const { return actor->steps[taken % actor->steps.size()]; }
  };

  bool acquire(Runner &runner) {
    if (runner.hasLocks)
      return true;
    if (runner.isDone() || llvm::any_of(runner.step().acquires,
                                        [&](LockUse use) { return counts[use.lock] < use.amount; }))
      return false;
    for (LockUse use : runner.step().acquires)
      counts[use.lock] -= use.amount;
    return runner.hasLocks = true;
  }

  void release(Runner &runner) {
    for (LockUse use : runner.step().releases)
      counts[use.lock] += use.amount;
    runner = {runner.actor, runner.taken + 1};
  }

  std::optional<Arbiter> arbiterOf(const Journey::Crossing &crossing) const {
    for (const PacketMaster &master : settings.at(crossing.tile).masters)
      if (master.port == crossing.master)
        return Arbiter{crossing.tile, master.selects.front().arbiter};
    return std::nullopt;
  }

  /// Moves the header over one switch, or delivers the packet if it holds its whole tree.
  bool advance(Runner &sender, std::mt19937 &random) {
    if (!acquire(sender))
      return false;
    const Journey &journey = journeys.at({sender.actor->sends[0], *sender.step().packetId});
    std::set<Endpoint> reached{{journey.crossings[0].tile, journey.crossings[0].slave}};
    std::vector<const Journey::Crossing *> open;
    bool holdsAll = true;
    for (const Journey::Crossing &crossing : journey.crossings) {
      Endpoint slave{crossing.tile, crossing.slave};
      std::optional<Arbiter> arbiter = arbiterOf(crossing);
      Bundle way = crossing.master.bundle;
      holdsAll &= sender.passed.contains(slave);
      if (sender.passed.contains(slave) && isCompass(way))
        reached.insert({neighbour(crossing.tile, way), {opposite(way), crossing.master.channel}});
      else if (!sender.passed.contains(slave) && reached.contains(slave) &&
               !(arbiter && holders.contains(*arbiter)))
        open.push_back(&crossing);
    }
    if (open.empty())
      return holdsAll && deliver(sender, journey);
    const Journey::Crossing &next = *open[random() % open.size()];
    sender.passed.insert({next.tile, next.slave});
    if (std::optional<Arbiter> arbiter = arbiterOf(next))
      holders[*arbiter] = &sender;
    return true;
  }

  bool deliver(Runner &sender, const Journey &journey) {
    std::vector<Runner *> takers;
    for (const Journey::Arrival &arrival : journey.arrivals)
      if (auto found = receivers.find(arrival.end); found != receivers.end())
        takers.push_back(&found->second);
    if (!llvm::all_of(takers, [&](Runner *taker) { return acquire(*taker); }))
      return false;
    for (Runner *taker : takers)
      release(*taker);
    release(sender);
    std::erase_if(holders, [&](const auto &entry) { return entry.second == &sender; });
    return true;
  }

  const ArraySettings &settings;
  std::vector<uint64_t> counts;
  std::map<std::pair<Endpoint, int>, Journey> journeys;
  std::vector<Runner> senders;
  std::map<Endpoint, Runner> receivers;
  std::map<Arbiter, const Runner *> holders;
};

} // namespace tessera::routing
