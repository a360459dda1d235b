// Whether an agent that another waits for could ever give what is needed.
#include "Diagnosis/Waits.h"
#include "Tile.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace tessera::sim {
namespace {

struct PortUse {
  Need::Kind need;
  bool CoreBody::*isInBody;
  CoreEvent event;
  llvm::StringLiteral verb, done, port;
  llvm::StringLiteral op, flow;
};

constexpr PortUse kPortUses[] = {
    {Need::Kind::StreamData, &CoreBody::writesStream, CoreEvent::StreamPut, "writes", "written",
     "output stream", "aie.put_stream", "a flow from the port that does"},
    {Need::Kind::StreamRoom, &CoreBody::readsStream, CoreEvent::StreamGet, "reads", "read",
     "input stream", "aie.get_stream", "a flow to the port that does"},
    {Need::Kind::CascadeData, &CoreBody::writesCascade, CoreEvent::CascadePut, "writes", "written",
     "cascade", "aie.put_cascade", "an aie.cascade_flow from the core that does"},
    {Need::Kind::CascadeRoom, &CoreBody::readsCascade, CoreEvent::CascadeGet, "reads", "read",
     "cascade", "aie.get_cascade", "an aie.cascade_flow to the core that does"},
};

std::string listOfPacketIds(uint32_t ids) {
  llvm::SmallVector<std::string> numbers;
  for (const int id : llvm::seq(kPacketIdCount))
    if (ids >> id & 1)
      numbers.push_back(std::to_string(id));
  return llvm::join(numbers, " or ");
}

Prospect prospectOfCore(const CoreUnit &core, const Need &need) {
  const Tile &home = core.home;
  const Array &array = home.array;
  const std::string name = array.reporter.describe(Unit{home.coord});
  // A core that has handed nothing on may just be waiting for its first input.
  const bool hasWorked = core.isActive() && core.state().hasDone(CoreEvent::LockRelease);
  if (need.kind == Need::Kind::FirstRelease && hasWorked)
    return {.doubt = llvm::formatv("{0} has never released {1}", name, need.what)};
  const PortUse *use = std::ranges::find(kPortUses, need.kind, &PortUse::need);
  if (use == std::end(kPortUses) || core.state().hasDone(use->event))
    return {};
  const CoreBody *body = array.reporter.names.bodyOf(home.coord);
  if (body && !body->callsFunctions && !(body->*use->isInBody)) {
    Wait refusal{{Finding::Kind::Cause,
                  llvm::formatv("{0} never {1} its {2}", name, use->verb, use->port),
                  array.reporter.placeOf(Unit{home.coord}), home.coord}};
    refusal.fix = llvm::formatv("add {0} to {1}, or use {2}", use->op, name, use->flow);
    refusal.isEnd = true;
    return {.refusal = std::move(refusal)};
  }
  if (hasWorked)
    return {.doubt = llvm::formatv("{0} has never {1} its {2}", name, use->done, use->port)};
  return {};
}

Prospect prospectOfJunction(const Junction &junction, const Need &need) {
  const Switch &owner = junction.owner;
  const uint32_t idsSeen = junction.state().idsSeen;
  if (need.kind != Need::Kind::StreamData)
    return {};
  if (!owner.isPacketSlave(junction.slave))
    return {.packetIds = need.packetIds};
  uint32_t leading = 0;
  for (const int id : llvm::seq(kPacketIdCount))
    if (const std::optional<PacketRoute> taken = owner.match(junction.slave, id))
      forEachPort(owner.packetMasters(*taken), [&](int master) {
        leading |= uint32_t{owner.masterLinks[master] == need.link} << id;
      });
  leading &= need.packetIds;
  // A packet under way holds up those behind it, wherever it goes.
  if (junction.state().phase != JunctionState::Phase::Idle)
    return {.packetIds = leading ? Need::kAnyPacket : 0};
  Prospect prospect{.packetIds = leading};
  if (leading && idsSeen && !(idsSeen & leading))
    prospect.doubt = llvm::formatv("the packets at input {0} of tile {1} have had id {2}, while "
                                   "those that are awaited need id {3}",
                                   junction.link.endPort, owner.tile.coord,
                                   listOfPacketIds(idsSeen), listOfPacketIds(leading));
  return prospect;
}

} // namespace

Prospect prospectOf(const Agent &agent, const Need &need) {
  if (const auto *core = dynamic_cast<const CoreUnit *>(&agent))
    return prospectOfCore(*core, need);
  if (const auto *junction = dynamic_cast<const Junction *>(&agent))
    return prospectOfJunction(*junction, need);
  return {};
}

} // namespace tessera::sim
