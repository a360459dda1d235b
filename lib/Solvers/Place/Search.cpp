// The constructive placer: depth-first search, first in the customary order and then fail-first.
#include "Steps.h"

#include <random>

namespace tessera {

// Budgets count nodes tried on a tile, beyond what one descent needs.
constexpr int64_t kCustomaryBudget = 20'000;
constexpr int64_t kFirstRestartBudget = 4'000;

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

/// Without `illegalToo`, only choices that break no rule.
static std::vector<Choice> choicesFor(PlacementState &state, int node, bool illegalToo) {
  bool isCore = state.problem().nodes[node].kind == TileKind::Core;
  std::vector<Choice> choices;
  for (int tile : state.candidates(node)) {
    if (isCore && !illegalToo && !state.occupants(tile).empty())
      continue;
    int64_t load = state.usage(tile)[Resource::S2MM] + state.usage(tile)[Resource::MM2S];
    state.put(node, tile);
    if (illegalToo || state.violation() == 0)
      choices.push_back({state.violation(), state.strain(), state.wireLength(), load, tile});
    state.lift(node);
  }
  return choices;
}

namespace {

/// A node, and the tiles that it has yet to try, the best last.
struct Branch {
  int node = 0;
  std::vector<Choice> untried;
};

class Search {
public:
  explicit Search(PlacementState &state)
      : state(state), bonds(findBonds(state)), order(placingOrder(state)),
        deadEnds(bonds.size(), 1) {}

  SearchOutcome runCustomary();
  SearchOutcome runFailFirst(uint32_t seed, int64_t totalBudget);

private:
  bool isPlaced(int node) const { return state.tileOf(node) != PlacementState::kNowhere; }
  Branch branchOn(int node);
  Branch tightestBranch(std::mt19937 &random);
  SearchOutcome descend(int64_t budget, llvm::function_ref<Branch(size_t depth)> nextBranch);

  PlacementState &state;
  std::vector<llvm::SmallVector<int>> bonds;
  std::vector<int> order;
  std::vector<int64_t> deadEnds; ///< By node; kept from one restart to the next.
  int64_t work = 0;
};

} // namespace

Branch Search::branchOn(int node) {
  work += state.candidates(node).size();
  return {node, choicesFor(state, node, /*illegalToo=*/false)};
}

SearchOutcome Search::descend(int64_t budget, llvm::function_ref<Branch(size_t)> nextBranch) {
  std::vector<Branch> path;
  std::optional<int64_t> limit; // The first descent is free.
  while (path.size() < order.size()) {
    path.push_back(nextBranch(path.size()));
    llvm::sort(path.back().untried, std::greater<>());
    if (path.back().untried.empty()) {
      ++deadEnds[path.back().node];
      limit = limit.value_or(work + budget);
    }
    bool isSpent = limit && work > *limit;
    while (isSpent || path.back().untried.empty()) {
      path.pop_back();
      if (path.empty())
        return isSpent ? SearchOutcome::GaveUp : SearchOutcome::Impossible;
      state.lift(path.back().node);
    }
    state.put(path.back().node, path.back().untried.back().tile);
    path.back().untried.pop_back();
  }
  return SearchOutcome::Found;
}

SearchOutcome Search::runCustomary() {
  return descend(kCustomaryBudget, [&](size_t depth) {
    Branch branch = branchOn(order[depth]);
    if (state.problem().nodes[branch.node].kind == TileKind::Core)
      for (Choice &choice : branch.untried)
        choice.wireLength = 0;
    return branch;
  });
}

/// Of the nodes bonded to a placed one, that with the fewest tiles left for the trouble it has
/// caused. Without any, the most troublesome node starts a new cluster.
Branch Search::tightestBranch(std::mt19937 &random) {
  std::optional<Branch> best;
  std::optional<int> starter;
  auto startRank = [&](int node) {
    return std::tuple(state.problem().nodes[node].kind, bonds[node].empty(), -deadEnds[node]);
  };
  for (int node : order) {
    if (isPlaced(node))
      continue;
    if (!starter || startRank(node) < startRank(*starter))
      starter = node;
    if (llvm::none_of(bonds[node], [&](int other) { return isPlaced(other); }))
      continue;
    Branch branch = branchOn(node);
    if (branch.untried.empty())
      return branch;
    if (!best ||
        branch.untried.size() * deadEnds[best->node] < best->untried.size() * deadEnds[node])
      best = std::move(branch);
  }
  Branch branch = best ? std::move(*best) : branchOn(*starter);
  for (Choice &choice : branch.untried)
    choice.load = random();
  return branch;
}

SearchOutcome Search::runFailFirst(uint32_t seed, int64_t totalBudget) {
  std::mt19937 random(seed);
  SearchOutcome outcome = SearchOutcome::GaveUp;
  for (int64_t budget = kFirstRestartBudget; outcome == SearchOutcome::GaveUp && work < totalBudget;
       budget += budget / 32)
    outcome = descend(budget, [&](size_t) { return tightestBranch(random); });
  return outcome;
}

SearchOutcome searchCustomaryPlacement(PlacementState &state) {
  return Search(state).runCustomary();
}

SearchOutcome searchAnyPlacement(PlacementState &state, uint32_t seed, int64_t budget) {
  return Search(state).runFailFirst(seed, budget);
}

void completePlacement(PlacementState &state) {
  for (int node : placingOrder(state))
    state.put(node, std::ranges::min(choicesFor(state, node, /*illegalToo=*/true)).tile);
}

} // namespace tessera
