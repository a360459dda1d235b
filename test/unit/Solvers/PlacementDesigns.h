// Placement problems for tests and benchmarks, and an independent check of their solutions.
#pragma once

#include "tessera/Solvers/Place/Placer.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <random>

namespace tessera::placement_designs {

using TieKind = PlacementProblem::TieKind;

constexpr int64_t kKiB = 1024;

struct Design : PlacementProblem {
  explicit Design(llvm::StringRef name) { device = Device::named(name); }

  int add(TileKind kind, std::optional<int> col = {}, std::optional<int> row = {}) {
    nodes.push_back({kind, col, row});
    return nodes.size() - 1;
  }
  void claim(int node, Resource resource, int64_t amount) {
    claims.push_back({node, Demand::of(resource, amount), static_cast<int>(claims.size())});
  }
  void stream(int from, int to) {
    claim(from, Resource::MM2S, 1);
    claim(to, Resource::S2MM, 1);
    nets.push_back({from, to});
  }
  void fifo(int from, int to, int64_t bytes) {
    Demand pool = Demand::of(Resource::Memory, bytes);
    Pairing pairing{from, to, pool, pool, pool};
    pairing.producerApart[Resource::MM2S] = pairing.consumerApart[Resource::S2MM] = 1;
    pairings.push_back(pairing);
    nets.push_back({from, to});
  }
};

/// The rules once more, without the placer's running account. Nothing here spills.
inline bool isLegal(const PlacementProblem &problem, const Placement &at) {
  const Device &device = *problem.device;
  auto reaches = [&](int user, int owner) {
    return device.coreWindow(at[user], at[owner]).has_value();
  };
  std::map<int, int> coresIn;
  for (auto [index, node] : llvm::enumerate(problem.nodes)) {
    TileCoord tile = at[index];
    if (device.kindOf(tile) != node.kind || node.col.value_or(tile.col) != tile.col ||
        node.row.value_or(tile.row) != tile.row)
      return false;
    if (node.kind == TileKind::Core && ++coresIn[tile.col] > problem.coresPerColumn.value_or(99))
      return false;
    for (size_t other = 0; other < index; ++other)
      if (at[other] == tile &&
          (node.kind == TileKind::Core || node.exclusive.anyCommon(problem.nodes[other].exclusive)))
        return false;
  }
  for (const auto &tie : problem.ties)
    if (tie.kind == TieKind::Reach ? !reaches(tie.from, tie.to)
                                   : at[tie.to] != neighbour(at[tie.from], Bundle::South) &&
                                         at[tie.to] != neighbour(at[tie.from], Bundle::East))
      return false;

  std::map<TileCoord, Demand> used;
  for (const auto &claim : problem.claims)
    used[at[claim.node]].add(claim.demand);
  for (const auto &fifo : problem.pairings) {
    if (reaches(fifo.consumer, fifo.producer)) {
      used[at[fifo.producer]].add(fifo.shared);
    } else if (reaches(fifo.producer, fifo.consumer)) {
      used[at[fifo.consumer]].add(fifo.shared);
    } else {
      used[at[fifo.producer]].add(fifo.producerApart);
      used[at[fifo.consumer]].add(fifo.consumerApart);
    }
  }
  return llvm::all_of(used, [&](const auto &entry) {
    const auto &[tile, demand] = entry;
    const TileSpec &spec = device.spec(tile);
    return demand[Resource::S2MM] <= spec.channels && demand[Resource::MM2S] <= spec.channels &&
           demand[Resource::Memory] <= spec.memoryBytes && demand[Resource::Locks] <= spec.locks &&
           demand[Resource::Descriptors] <= spec.bds;
  });
}

/// Fills every core tile, and then joins cores as far as that hidden placement allows.
inline Design plantedDesign(std::mt19937 &random) {
  Design design("npu2");
  auto cores = design.device->tilesOfKind(TileKind::Core);
  Placement hidden(cores.begin(), cores.end());
  llvm::shuffle(hidden.begin(), hidden.end(), random);
  for (size_t i = 0; i < hidden.size(); ++i) {
    int core = design.add(TileKind::Core);
    design.claim(core, Resource::S2MM, 1 + random() % 2);
    design.claim(core, Resource::Memory, (1 + random() % 24) * kKiB);
  }
  for (int tries = 0; tries < 60; ++tries) {
    int from = random() % hidden.size();
    auto to = llvm::find(hidden, neighbour(hidden[from], kCompass[random() % 4]));
    if (to == hidden.end())
      continue;
    Design larger = design;
    if (tries % 8 == 0)
      larger.ties.push_back({TieKind::Cascade, from, static_cast<int>(to - hidden.begin())});
    larger.fifo(from, to - hidden.begin(), (4 + random() % 16) * kKiB);
    if (isLegal(larger, hidden))
      design = larger;
  }
  return design;
}

} // namespace tessera::placement_designs
