#include "Switch.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::routing {
namespace {

/// The packet traffic of one slave.
struct Input {
  PortId slave = kNoPort;
  IdClasses classes;
};

/// Masters that multicasts tie to one arbiter. Each of its sets needs a select.
struct Group {
  PortSet masters = 0;
  llvm::SmallVector<PortSet> sets;
  llvm::SmallVector<const Input *> inputs;
  llvm::SmallVector<int> nets;
  int foes = 0; ///< How many groups it must not share an arbiter with.
};

struct Arbiter {
  /// Empty where the select is free. An existing rule may name a select that no master takes.
  std::array<std::optional<PortSet>, kSelectsPerArbiter> selects;
  PortSet masters = 0;
  llvm::SmallVector<int> nets;

  bool isIdle() const { return llvm::count(selects, std::nullopt) == kSelectsPerArbiter; }
  bool hasRoomFor(const Group &group) const {
    return llvm::count_if(group.sets, [&](PortSet set) {
             return !llvm::is_contained(selects, set);
           }) <= llvm::count(selects, std::nullopt);
  }
};

class SwitchProgrammer {
public:
  SwitchProgrammer(const SwitchJob &job, int tile, SwitchSettings &settings)
      : job(job), fabric(job.traffic.fabric), tile(tile), settings(settings) {}

  PortSet run();

private:
  Port masterPort(int index) const {
    return fabric.nameOf(PortSide::Master, portId(tile, index)).port;
  }
  Port slavePort(PortId slave) const { return fabric.nameOf(PortSide::Slave, slave).port; }

  void collectInputs();
  void connect(PortId slave, PortSet masters);
  void readArbiters();
  void formGroups();
  bool canBeCircuit(const Group &group) const;
  void relieveArbiters();
  bool mustPart(llvm::ArrayRef<int> first, llvm::ArrayRef<int> second) const;
  bool avoidsExisting(const Group &group) const;
  bool tiesWhatMustPart(const Group &group) const;
  int riskOfSharing(const Group &group, const Arbiter &arbiter) const;
  std::optional<int> chooseArbiter(const Group &group) const;
  void seat(const Group &group, int arbiter);
  void addSelect(int master, Select select);
  void writeRules(const Input &input);

  const SwitchJob &job;
  const Fabric &fabric;
  int tile;
  SwitchSettings &settings;
  std::vector<Input> inputs;
  std::vector<Group> groups;
  std::array<Arbiter, kArbitersPerSwitch> arbiters;
  llvm::SmallDenseMap<uint64_t, Select> selectOfSet;
};

void SwitchProgrammer::connect(PortId slave, PortSet masters) {
  for (int master : Members{masters})
    settings.circuits.push_back({slavePort(slave), masterPort(master)});
}

void SwitchProgrammer::collectInputs() {
  for (PortId slave = portId(tile, 0); slave < portId(tile + 1, 0); ++slave) {
    if (job.traffic.isVacant(slave))
      continue;
    Input input{slave, {}};
    for (Traffic::User user : job.traffic.usersOf(slave)) {
      const Net &net = job.traffic.nets[user.net];
      if (net.isPacket())
        input.classes.add(net.ids, user.masters);
      else
        connect(slave, user.masters);
    }
    if (!input.classes.ids.empty())
      inputs.push_back(std::move(input));
  }
}

void SwitchProgrammer::readArbiters() {
  auto add = [&](Select select, PortSet masters) {
    Arbiter &arbiter = arbiters[select.arbiter];
    arbiter.selects[select.msel] = arbiter.selects[select.msel].value_or(0) | masters;
    arbiter.masters |= masters;
  };
  for (const PacketMaster &master : settings.masters)
    for (Select select : master.selects)
      add(select, only(indexOf(findPort(fabric.device, PortSide::Master, fabric.at(tile).coord,
                                        master.port))));
  for (const PacketSlave &slave : settings.slaves)
    for (const PacketRule &rule : slave.rules)
      add(rule.select, 0);
}

void SwitchProgrammer::formGroups() {
  llvm::SmallVector<PortSet> tied;
  for (const Input &input : inputs) {
    for (PortSet set : input.classes.masters) {
      for (PortSet other : tied)
        set |= other & set ? other : 0;
      llvm::erase_if(tied, [&](PortSet other) { return other & set; });
      tied.push_back(set);
    }
  }
  auto addOnce = [](auto &list, auto item) {
    if (!llvm::is_contained(list, item))
      list.push_back(item);
  };
  for (PortSet masters : tied) {
    Group &group = groups.emplace_back(Group{masters, {}, {}, {}});
    for (const Input &input : inputs) {
      for (Traffic::User user : job.traffic.usersOf(input.slave)) {
        if (!(user.masters & masters))
          continue;
        addOnce(group.sets, user.masters);
        addOnce(group.inputs, &input);
        addOnce(group.nets, user.net);
      }
    }
  }
}

/// Headers and packet ends cross a circuit untouched, so a hop that neither merges, sorts nor
/// drops a header can do without an arbiter.
bool SwitchProgrammer::canBeCircuit(const Group &group) const {
  const Input &input = *group.inputs.front();
  if (group.inputs.size() > 1 || input.classes.ids.size() > 1 ||
      !fabric.rulesOf(input.slave).empty())
    return false;
  return !(group.masters & ~fabric.at(tile).open);
}

void SwitchProgrammer::relieveArbiters() {
  int shortage = -llvm::count_if(arbiters, [](const Arbiter &a) { return a.isIdle(); });
  for (const Group &group : groups)
    shortage += !(group.masters & fabric.at(tile).packetMasters);
  // Wires before sources: a source keeps its rules, which stop undeclared ids, where it can.
  for (bool sources : {false, true}) {
    llvm::erase_if(groups, [&](const Group &group) {
      const Input &input = *group.inputs.front();
      if (shortage <= 0 || !canBeCircuit(group) ||
          sources != (fabric.departure(input.slave) == kNoPort))
        return false;
      connect(input.slave, group.masters);
      --shortage;
      return true;
    });
  }
}

bool SwitchProgrammer::mustPart(llvm::ArrayRef<int> first, llvm::ArrayRef<int> second) const {
  return llvm::any_of(first, [&](int a) {
    return llvm::any_of(second, [&](int b) { return job.traffic.nets[a].isApartFrom(b); });
  });
}

bool SwitchProgrammer::avoidsExisting(const Group &group) const {
  return llvm::any_of(group.nets, [&](int net) { return job.traffic.nets[net].avoidsExisting; });
}

/// Whether a multicast ties two nets to one arbiter that could each have had their own.
bool SwitchProgrammer::tiesWhatMustPart(const Group &group) const {
  llvm::SmallVector<Traffic::User> users;
  for (const Input *input : group.inputs)
    for (Traffic::User user : job.traffic.usersOf(input->slave))
      if (user.masters & group.masters)
        users.push_back(user);
  for (Traffic::User a : users)
    for (Traffic::User b : users)
      if (!(a.masters & b.masters) && mustPart(a.net, b.net))
        return true;
  return false;
}

/// A stalled packet holds its arbiter. That delays an independent flow, but stops for good a flow
/// that the stalled one is waiting for: itself, or one that leaves the tile it goes to.
int SwitchProgrammer::riskOfSharing(const Group &group, const Arbiter &arbiter) const {
  constexpr int kSelf = 10000, kDependent = 100, kUnknown = 10;
  int risk = arbiter.masters & fabric.at(tile).packetMasters ? kUnknown : 0;
  for (int a : group.nets) {
    for (int b : arbiter.nets) {
      const Net &first = job.traffic.nets[a], &second = job.traffic.nets[b];
      if (a == b)
        risk += kSelf;
      else if (first.isChainedTo(second))
        risk += kDependent;
      else
        risk += first.isRelatedTo(second) ? 1 : 2;
    }
  }
  return risk;
}

std::optional<int> SwitchProgrammer::chooseArbiter(const Group &group) const {
  std::optional<int> best;
  int leastRisk = 0;
  for (int k = 0; k < kArbitersPerSwitch; ++k) {
    int index = job.priority ? kArbitersPerSwitch - 1 - k : k;
    const Arbiter &arbiter = arbiters[index];
    bool keepsExisting = !(group.masters & fabric.at(tile).packetMasters & ~arbiter.masters);
    if (!keepsExisting || !arbiter.hasRoomFor(group))
      continue;
    PortSet existing = fabric.at(tile).packetMasters;
    if (mustPart(group.nets, arbiter.nets) ||
        (avoidsExisting(group) && (arbiter.masters & existing) && !(group.masters & existing)))
      continue;
    int risk = arbiter.isIdle() ? -1 : riskOfSharing(group, arbiter);
    if (!best || risk < leastRisk) {
      best = index;
      leastRisk = risk;
    }
  }
  return best;
}

void SwitchProgrammer::addSelect(int master, Select select) {
  Port port = masterPort(master);
  auto found =
      llvm::find_if(settings.masters, [&](const PacketMaster &m) { return m.port == port; });
  if (found == settings.masters.end()) {
    found = settings.masters.insert(found, {port, {}, std::nullopt, job.priority});
    if (auto keep = job.keepHeader.find(portId(tile, master)); keep != job.keepHeader.end())
      found->keepHeader = keep->second;
  }
  found->selects.push_back(select);
}

void SwitchProgrammer::seat(const Group &group, int index) {
  Arbiter &arbiter = arbiters[index];
  arbiter.masters |= group.masters;
  llvm::append_range(arbiter.nets, group.nets);
  for (PortSet set : group.sets) {
    int msel = llvm::find(arbiter.selects, set) - arbiter.selects.begin();
    if (msel == kSelectsPerArbiter) {
      msel = job.priority ? kSelectsPerArbiter - 1 : 0;
      while (arbiter.selects[msel])
        msel += job.priority ? -1 : 1;
      arbiter.selects[msel] = set;
      for (int master : Members{set})
        addSelect(master, {index, msel});
    }
    selectOfSet[set] = {index, msel};
  }
}

void SwitchProgrammer::writeRules(const Input &input) {
  if (!selectOfSet.contains(input.classes.masters.front()))
    return; // It became a circuit.
  // Exact rules let no undeclared id through. A priority route leaves a slot for other flows.
  int slots = kRulesPerSlave - fabric.rulesOf(input.slave).size();
  std::optional<IdRules> rules =
      findRules(input.classes.ids, job.priority ? slots - 1 : slots, OtherIds::Exclude);
  if (!rules)
    rules = findRules(input.classes.ids, slots, OtherIds::MayMatch);

  Port port = slavePort(input.slave);
  auto found = llvm::find_if(settings.slaves, [&](const PacketSlave &s) { return s.port == port; });
  if (found == settings.slaves.end())
    found = settings.slaves.insert(found, {port, {}, job.priority});
  for (const IdRule &rule : *rules)
    found->rules.push_back(
        {rule.mask, rule.value, selectOfSet[input.classes.masters[rule.idClass]]});
}

PortSet SwitchProgrammer::run() {
  collectInputs();
  if (inputs.empty())
    return 0;
  readArbiters();
  formGroups();
  relieveArbiters();
  PortSet allMasters = 0;
  bool isGuarded = job.traffic.nets.front().isGuarded();
  for (Group &group : groups) {
    allMasters |= group.masters;
    if (!isGuarded)
      continue;
    if (tiesWhatMustPart(group))
      return group.masters;
    group.foes =
        llvm::count_if(groups, [&](const Group &g) { return mustPart(group.nets, g.nets); });
  }
  // Groups that have no choice of arbiter go first, then those that have the least.
  auto urgency = [&](const Group &group) {
    return std::tuple((group.masters & fabric.at(tile).packetMasters) != 0, group.foes,
                      group.sets.size(), ~group.masters);
  };
  llvm::sort(groups, [&](const Group &a, const Group &b) { return urgency(a) > urgency(b); });
  for (const Group &group : groups) {
    std::optional<int> arbiter = chooseArbiter(group);
    if (!arbiter)
      return isGuarded ? allMasters : group.masters;
    seat(group, *arbiter);
  }
  for (const Input &input : inputs)
    writeRules(input);
  return 0;
}

} // namespace

PortSet programSwitch(const SwitchJob &job, int tile, SwitchSettings &settings) {
  return SwitchProgrammer(job, tile, settings).run();
}

} // namespace tessera::routing
