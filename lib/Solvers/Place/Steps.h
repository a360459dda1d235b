// The steps of the placer. Each starts from a state in which exactly the pinned nodes are placed,
// unless it says otherwise.
#pragma once

#include "State.h"

namespace tessera {

enum class SearchOutcome : uint8_t { Found, Impossible, GaveUp };

/// Depth-first search whose first descent is the customary layout. Unless it finds a legal
/// placement, it leaves the state as it was.
SearchOutcome searchCustomaryPlacement(PlacementState &state);

/// The same with restarts, always taking the node that is closest to a dead end. The budget counts
/// nodes tried on a tile.
SearchOutcome searchAnyPlacement(PlacementState &state, uint32_t seed, int64_t budget);

/// Puts each remaining node where it breaks the fewest rules.
void completePlacement(PlacementState &state);

/// Starts from any complete placement, and leaves the best that it saw. Stops after the first
/// round that ends legal; each round is twice as long as the one before.
void annealPlacement(PlacementState &state, uint32_t seed, int rounds, double effort);

/// Finds what no placement can cure: a node without a tile, or more demand than the whole device
/// can meet. The state is empty.
std::optional<PlacementFailure> findShortage(PlacementState &state);

/// Describes a rule that the placed nodes break. There is one.
PlacementFailure explainViolation(const PlacementState &state);

} // namespace tessera
