#include "State.h"

#include "llvm/Support/MathExtras.h"

namespace tessera {

Demand Demand::of(Resource resource, int64_t amount) {
  Demand demand;
  demand[resource] = amount;
  return demand;
}

void Demand::add(const Demand &other, int times) {
  for (Resource resource : kResources)
    (*this)[resource] += times * other[resource];
  spillableBytes += times * other.spillableBytes;
}

int64_t capacityOf(const TileSpec &spec, Resource resource) {
  switch (resource) {
  case Resource::S2MM:
  case Resource::MM2S:
    return spec.channels;
  case Resource::Memory:
    return spec.memoryBytes;
  case Resource::Locks:
    return spec.locks;
  case Resource::Descriptors:
    return spec.bds;
  }
  llvm_unreachable("unknown resource");
}

/// Weighs an excess so that a channel, a few locks or descriptors, and a bank count about alike.
static int64_t penaltyOf(const TileSpec &spec, Resource resource, int64_t excess) {
  if (excess <= 0)
    return 0;
  if (resource == Resource::S2MM || resource == Resource::MM2S)
    return excess;
  return 1 + excess * 4 / std::max<int64_t>(1, capacityOf(spec, resource));
}

PlacementState::PlacementState(const PlacementProblem &problem)
    : design(problem), sites(problem.device->tileCount()), links(problem.nodes.size()),
      tileOfNode(problem.nodes.size(), kNowhere), columnCores(problem.device->cols),
      netLength(problem.nets.size()) {
  describeSites();
  linkNodes();
}

void PlacementState::describeSites() {
  const Device &device = *design.device;
  for (auto [index, site] : llvm::enumerate(sites)) {
    site.coord = device.tileAt(index);
    site.spec = &device.spec(site.coord);
    bool isCore = site.spec->kind == TileKind::Core;
    for (Window window : isCore ? device.coreWindows(site.coord) : device.dmaWindows(site.coord))
      site.reaches.push_back(device.indexOf(window.owner));
  }
}

void PlacementState::linkNodes() {
  for (auto [node, link] : llvm::enumerate(links))
    for (int tile = 0, end = sites.size(); tile < end; ++tile)
      if (allows(node, tile))
        link.candidates.push_back(tile);
  for (const PlacementProblem::Claim &claim : design.claims)
    links[claim.node].demand.add(claim.demand);
  auto addOnce = [](auto &list, int index) {
    if (list.empty() || list.back() != index)
      list.push_back(index);
  };
  for (auto [index, pairing] : llvm::enumerate(design.pairings))
    for (int node : {pairing.producer, pairing.consumer})
      addOnce(links[node].pairings, index);
  for (auto [index, tie] : llvm::enumerate(design.ties))
    for (int node : {tie.from, tie.to})
      addOnce(links[node].ties, index);
  for (auto [index, net] : llvm::enumerate(design.nets))
    for (int node : net)
      addOnce(links[node].nets, index);
}

bool PlacementState::allows(int node, int tile) const {
  const PlacementProblem::Node &wanted = design.nodes[node];
  const Site &site = sites[tile];
  return site.spec->kind == wanted.kind && wanted.col.value_or(site.coord.col) == site.coord.col &&
         wanted.row.value_or(site.coord.row) == site.coord.row;
}

bool PlacementState::mayShareTile(int node, int other) const {
  return design.nodes[node].kind != TileKind::Core &&
         !design.nodes[node].exclusive.anyCommon(design.nodes[other].exclusive);
}

void PlacementState::put(int node, int tile) {
  tileOfNode[node] = tile;
  account(node, 1);
  sites[tile].occupants.push_back(node);
  measureNets(node);
}

void PlacementState::lift(int node) {
  llvm::erase(sites[tileOfNode[node]].occupants, node);
  account(node, -1);
  tileOfNode[node] = kNowhere;
  measureNets(node);
}

void PlacementState::assign(llvm::ArrayRef<int> tiles) {
  for (auto [node, tile] : llvm::enumerate(tileOfNode))
    if (tile != kNowhere)
      lift(node);
  for (auto [node, tile] : llvm::enumerate(tiles))
    if (tile != kNowhere)
      put(node, tile);
}

/// Adds or removes everything that the node brings. It has its tile, but is not among the
/// occupants.
void PlacementState::account(int node, int sign) {
  int tile = tileOfNode[node];
  charge(tile, links[node].demand, sign);
  for (int pairing : links[node].pairings)
    forEachCost(design.pairings[pairing],
                [&](int at, const Demand &demand) { charge(at, demand, sign); });
  for (int tie : links[node].ties)
    brokenRules += sign * tieViolation(design.ties[tie]);
  for (int other : sites[tile].occupants)
    brokenRules += mayShareTile(node, other) ? 0 : sign * 2;

  const PlacementProblem::Node &wanted = design.nodes[node];
  if (wanted.kind == TileKind::Core && wanted.countsTowardColumnLimit) {
    int &cores = columnCores[sites[tile].coord.col];
    int limit = design.coresPerColumn.value_or(design.nodes.size());
    brokenRules += std::max(0, cores + sign - limit) - std::max(0, cores - limit);
    cores += sign;
  }
}

void PlacementState::charge(int tile, const Demand &demand, int sign) {
  Site &site = sites[tile];
  brokenRules -= site.penalty;
  strainedTiles -= site.strain;
  overfullMemTiles -= site.isOverfull;

  site.usage.add(demand, sign);
  site.penalty = 0;
  for (Resource resource : kResources)
    site.penalty += penaltyOf(*site.spec, resource, homeExcess(site, resource));
  if (site.spec->kind == TileKind::Mem) {
    site.isOverfull = site.usage[Resource::Memory] > site.spec->memoryBytes;
    // Each channel can use only half of the descriptors, so the last few may be out of reach.
    site.strain = site.isOverfull + (site.usage[Resource::Descriptors] > site.spec->bds * 3 / 4);
  }

  brokenRules += site.penalty;
  strainedTiles += site.strain;
  overfullMemTiles += site.isOverfull;
}

void PlacementState::forEachCost(const PlacementProblem::Pairing &pairing,
                                 llvm::function_ref<void(int, const Demand &)> take) const {
  int producer = tileOfNode[pairing.producer];
  int consumer = tileOfNode[pairing.consumer];
  if (producer == kNowhere || consumer == kNowhere)
    return;
  if (reaches(consumer, producer)) {
    take(producer, pairing.shared);
  } else if (reaches(producer, consumer)) {
    take(consumer, pairing.shared);
  } else {
    take(producer, pairing.producerApart);
    take(consumer, pairing.consumerApart);
  }
}

int PlacementState::tieViolation(const PlacementProblem::Tie &tie) const {
  int from = tileOfNode[tie.from];
  int to = tileOfNode[tie.to];
  if (from == kNowhere || to == kNowhere)
    return 0;
  int east = sites[to].coord.col - sites[from].coord.col;
  int south = sites[from].coord.row - sites[to].coord.row;
  int distance = std::abs(east) + std::abs(south);
  using TieKind = PlacementProblem::TieKind;
  bool holds = tie.kind == TieKind::Cascade
                   ? distance == 1 && east + south == 1
                   : reaches(from, to) || (tie.kind == TieKind::SharedMemory && reaches(to, from));
  return holds ? 0 : 1 + distance / 3;
}

void PlacementState::measureNets(int node) {
  for (int net : links[node].nets) {
    TileCoord low{INT32_MAX, INT32_MAX};
    TileCoord high{-1, -1};
    for (int member : design.nets[net]) {
      if (tileOfNode[member] == kNowhere)
        continue;
      TileCoord at = sites[tileOfNode[member]].coord;
      low = {std::min(low.col, at.col), std::min(low.row, at.row)};
      high = {std::max(high.col, at.col), std::max(high.row, at.row)};
    }
    int length = high.col < 0 ? 0 : high.col - low.col + high.row - low.row;
    totalLength += length - netLength[net];
    netLength[net] = length;
  }
}

int64_t PlacementState::homeExcess(const Site &site, Resource resource) const {
  int64_t used = site.usage[resource];
  if (resource == Resource::Memory && site.spec->kind == TileKind::Mem)
    used -= site.usage.spillableBytes;
  return std::max<int64_t>(0, used - capacityOf(*site.spec, resource));
}

int64_t PlacementState::excess(int tile, Resource resource) const {
  const Site &site = sites[tile];
  int64_t atHome = homeExcess(site, resource);
  if (resource != Resource::Memory || !site.isOverfull)
    return atHome;
  return std::max(atHome, unspilledBytes(site.coord.row)[site.coord.col]);
}

llvm::SmallVector<int64_t, 8> PlacementState::unspilledBytes(int row) const {
  const Device &device = *design.device;
  llvm::SmallVector<int64_t, 8> over;
  for (int col = 0; col < device.cols; ++col) {
    const Site &site = sites[device.indexOf({col, row})];
    over.push_back(site.usage[Resource::Memory] - site.spec->memoryBytes);
  }
  // Going east, the room to the west is of no use to anyone else, so it is taken first.
  for (int col = 0; col < device.cols; ++col) {
    for (int next : {col - 1, col + 1}) {
      if (next < 0 || next >= device.cols)
        continue;
      int64_t moved = std::max<int64_t>(0, std::min(over[col], -over[next]));
      over[col] -= moved;
      over[next] += moved;
    }
  }
  return over;
}

int64_t PlacementState::unspilledPenalty() const {
  const Device &device = *design.device;
  int64_t bytes = 0;
  for (int row = 1; row < device.firstCoreRow(); ++row)
    for (int64_t over : unspilledBytes(row))
      bytes += std::max<int64_t>(0, over);
  return penaltyOf(device.spec(TileKind::Mem), Resource::Memory, bytes);
}

} // namespace tessera
