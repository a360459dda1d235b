#include "tessera/Solvers/Place/Placer.h"

#include "Steps.h"

namespace tessera {

constexpr int kAnnealingRounds = 5;
constexpr int64_t kSearchBudget = 10'000'000;

/// Places the nodes that the user left free, or else says what went wrong in the best attempt.
static std::optional<PlacementFailure> placeFreeNodes(PlacementState &state,
                                                      const PlacerOptions &options) {
  SearchOutcome outcome = searchCustomaryPlacement(state);
  if (outcome == SearchOutcome::GaveUp)
    outcome = searchAnyPlacement(state, options.seed, kSearchBudget);
  if (outcome != SearchOutcome::Found)
    completePlacement(state);
  bool isImpossible = outcome == SearchOutcome::Impossible;
  if (outcome != SearchOutcome::Found || options.anneal)
    annealPlacement(state, options.seed, isImpossible ? 1 : kAnnealingRounds, options.effort);
  if (state.violation() == 0)
    return std::nullopt;
  PlacementFailure failure = explainViolation(state);
  failure.message.insert(0, isImpossible ? "no legal placement exists; in the closest, "
                                         : "no legal placement was found; in the closest, ");
  return failure;
}

std::variant<Placement, PlacementFailure> place(const PlacementProblem &problem,
                                                const PlacerOptions &options) {
  PlacementState state(problem);
  if (std::optional<PlacementFailure> failure = findShortage(state))
    return *failure;
  for (auto [index, node] : llvm::enumerate(problem.nodes))
    if (node.isPinned())
      state.put(index, state.candidates(index).front());
  if (state.violation() > 0)
    return explainViolation(state);
  if (std::optional<PlacementFailure> failure = placeFreeNodes(state, options))
    return *failure;

  Placement placement;
  for (int tile : state.tiles())
    placement.push_back(problem.device->tileAt(tile));
  return placement;
}

} // namespace tessera
