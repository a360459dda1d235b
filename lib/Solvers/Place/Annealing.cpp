// Simulated annealing over complete placements, in which a broken rule is a cost.
#include "Steps.h"

#include <cmath>
#include <random>

namespace tessera {
namespace {

// Costs are in steps of wire.
constexpr int64_t kViolationCost = 12;
constexpr int64_t kStrainCost = 3;
constexpr double kFirstTemperature = 6;
constexpr double kLastTemperature = 0.4;
constexpr int64_t kFirstRoundMovesPerNode = 500;
/// Of one round, so that a huge design is still answered in seconds.
constexpr int64_t kMoveLimit = 1'000'000;

class Annealer {
public:
  Annealer(PlacementState &state, uint32_t seed);
  void run(int rounds, double effort);

private:
  // The standard distributions differ between libraries, so these use the engine directly.
  template <typename Range>
  auto pick(const Range &range) {
    return range[random() % range.size()];
  }
  double fraction() { return random() / 4294967296.0; }

  int64_t cost() const {
    return kViolationCost * state.violation() + kStrainCost * state.strain() + state.wireLength();
  }
  std::pair<int64_t, int64_t> merit() const { return {state.violation(), cost()}; }
  int proposeTile(int node);
  int proposePartner(int node, int tile);
  void move(int node, int tile, int partner);
  void step(double temperature);

  PlacementState &state;
  std::mt19937 random;
  std::vector<int> movable;
  std::vector<int> bestTiles;
  std::pair<int64_t, int64_t> bestMerit;
};

} // namespace

Annealer::Annealer(PlacementState &state, uint32_t seed)
    : state(state), random(seed), bestTiles(state.tiles()), bestMerit(merit()) {
  for (size_t node = 0; node < state.tiles().size(); ++node)
    if (state.candidates(node).size() > 1)
      movable.push_back(node);
}

/// Mostly a tile beside a peer, since few others would be accepted.
int Annealer::proposeTile(int node) {
  const PlacementProblem &problem = state.problem();
  int anywhere = pick(state.candidates(node));
  if (state.netsOf(node).empty() || random() % 4 == 0)
    return anywhere;
  const Device &device = *problem.device;
  TileCoord peer = device.tileAt(state.tileOf(pick(problem.nets[pick(state.netsOf(node))])));
  TileCoord near = neighbour(peer, pick(llvm::ArrayRef(kCompass)));
  if (device.kindOf(peer) != problem.nodes[node].kind)
    near.row = device.tileAt(anywhere).row;
  return device.contains(near) && state.allows(node, device.indexOf(near)) ? device.indexOf(near)
                                                                           : anywhere;
}

/// The occupant of `tile` that changes places with the node, if any.
int Annealer::proposePartner(int node, int tile) {
  if (state.occupants(tile).empty())
    return PlacementState::kNowhere;
  int partner = pick(state.occupants(tile));
  bool joins = state.mayShareTile(node, partner) && random() % 2 == 0;
  return joins || !state.allows(partner, state.tileOf(node)) ? PlacementState::kNowhere : partner;
}

void Annealer::move(int node, int tile, int partner) {
  int home = state.tileOf(node);
  state.lift(node);
  if (partner != PlacementState::kNowhere) {
    state.lift(partner);
    state.put(partner, home);
  }
  state.put(node, tile);
}

void Annealer::step(double temperature) {
  int node = pick(movable);
  int home = state.tileOf(node);
  int tile = proposeTile(node);
  if (tile == home)
    return;
  int partner = proposePartner(node, tile);
  int64_t before = cost();
  move(node, tile, partner);
  if (merit() < bestMerit) {
    bestMerit = merit();
    bestTiles = state.tiles();
  }
  int64_t rise = cost() - before;
  if (rise > 0 && fraction() >= std::exp(-rise / temperature))
    move(node, home, partner);
}

void Annealer::run(int rounds, double effort) {
  if (movable.empty())
    return;
  for (int round = 0; round < rounds; ++round) {
    const int64_t usual =
        std::min<int64_t>(kMoveLimit, kFirstRoundMovesPerNode * movable.size() << round);
    const int64_t moves = std::max(std::lround(effort * usual), 1L);
    double cooling = std::pow(kLastTemperature / kFirstTemperature, 1.0 / moves);
    double temperature = kFirstTemperature;
    for (int64_t i = 0; i < moves; ++i, temperature *= cooling)
      step(temperature);
    if (bestMerit.first == 0)
      break;
  }
  state.assign(bestTiles);
}

void annealPlacement(PlacementState &state, uint32_t seed, int rounds, double effort) {
  Annealer(state, seed).run(rounds, effort);
}

} // namespace tessera
