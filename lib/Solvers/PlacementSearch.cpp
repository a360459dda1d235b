// The constructive placer: the customary choice first, with backtracking.
#include "PlacementSteps.h"

namespace tessera {

/// In nodes tried on a tile, beyond those of the first descent: some tens of milliseconds.
constexpr int64_t kBacktrackLimit = 100'000;

/// Whether the node could not afford to reach all its peers by DMA.
static bool needsNeighbours(const PlacementState &state, int node) {
  const PlacementProblem &problem = state.problem();
  Demand apart = state.ownDemand(node);
  for (int index : state.pairingsOf(node)) {
    const PlacementProblem::Pairing &pairing = problem.pairings[index];
    if (pairing.producer == pairing.consumer)
      apart.add(pairing.shared);
    else
      apart.add(pairing.producer == node ? pairing.producerApart : pairing.consumerApart);
  }
  const TileSpec &spec = problem.device->spec(problem.nodes[node].kind);
  return llvm::any_of(kResources, [&](Resource r) { return apart[r] > capacityOf(spec, r); });
}

/// For each node, the others whose place limits its own, once per reason.
static std::vector<llvm::SmallVector<int>> findBonds(const PlacementState &state) {
  const PlacementProblem &problem = state.problem();
  std::vector<llvm::SmallVector<int>> bonds(problem.nodes.size());
  auto bond = [&](int a, int b) {
    if (a == b)
      return;
    bonds[a].push_back(b);
    bonds[b].push_back(a);
  };
  for (const PlacementProblem::Tie &tie : problem.ties)
    bond(tie.from, tie.to);
  std::vector<bool> isNeedy;
  for (size_t node = 0; node < problem.nodes.size(); ++node)
    isNeedy.push_back(needsNeighbours(state, node));
  for (const PlacementProblem::Pairing &pairing : problem.pairings)
    if (isNeedy[pairing.producer] || isNeedy[pairing.consumer])
      bond(pairing.producer, pairing.consumer);
  return bonds;
}

/// Cores, then mem tiles, then shims. Within a kind the most constrained node comes first, and a
/// bonded one follows its partners, so that a dead end shows early.
static std::vector<int> placingOrder(const PlacementState &state) {
  const PlacementProblem &problem = state.problem();
  std::vector<llvm::SmallVector<int>> bonds = findBonds(state);
  std::vector<int> settledBonds(bonds.size());
  auto settle = [&](int node) {
    for (int other : bonds[node])
      ++settledBonds[other];
  };
  std::vector<int> order;
  for (auto [node, tile] : llvm::enumerate(state.tiles())) {
    if (tile == PlacementState::kNowhere)
      order.push_back(node);
    else
      settle(node);
  }
  auto rank = [&](int node) {
    return std::tuple(problem.nodes[node].kind, -settledBonds[node], state.candidates(node).size(),
                      bonds[node].empty(), node);
  };
  for (auto next = order.begin(); next != order.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, order.end(), {}, rank));
    settle(*next);
  }
  return order;
}

namespace {
/// Lower is better.
struct Choice {
  int64_t violation = 0;
  int64_t strain = 0;
  int64_t wireLength = 0;
  int64_t load = 0;
  int tile = 0;
  auto operator<=>(const Choice &) const = default;
};
} // namespace

/// The worst comes first.
static std::vector<Choice> choicesFor(PlacementState &state, int node) {
  bool isCore = state.problem().nodes[node].kind == TileKind::Core;
  std::vector<Choice> choices;
  for (int tile : state.candidates(node)) {
    int64_t load = state.usage(tile)[Resource::S2MM] + state.usage(tile)[Resource::MM2S];
    state.put(node, tile);
    choices.push_back(
        {state.violation(), state.strain(), isCore ? 0 : state.wireLength(), load, tile});
    state.lift(node);
  }
  llvm::sort(choices, std::greater<>());
  return choices;
}

SearchOutcome searchPlacement(PlacementState &state) {
  std::vector<int> order = placingOrder(state);
  int64_t budget = kBacktrackLimit;
  for (int node : order)
    budget += state.candidates(node).size();

  // The nodes of `order` that come before the last list are placed.
  std::vector<std::vector<Choice>> untried;
  while (untried.size() < order.size()) {
    int node = order[untried.size()];
    budget -= state.candidates(node).size();
    untried.push_back(choicesFor(state, node));
    while (budget < 0 || untried.back().empty() || untried.back().back().violation > 0) {
      untried.pop_back();
      if (untried.empty())
        return budget < 0 ? SearchOutcome::GaveUp : SearchOutcome::Impossible;
      state.lift(order[untried.size() - 1]);
    }
    state.put(order[untried.size() - 1], untried.back().back().tile);
    untried.back().pop_back();
  }
  return SearchOutcome::Found;
}

void completePlacement(PlacementState &state) {
  for (int node : placingOrder(state))
    state.put(node, choicesFor(state, node).back().tile);
}

} // namespace tessera
