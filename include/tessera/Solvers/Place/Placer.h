// Chooses a tile of the device for each logical tile of a design.
#pragma once

#include "tessera/Device/Device.h"

#include "llvm/ADT/BitVector.h"

#include <array>
#include <string>
#include <variant>
#include <vector>

namespace tessera {

/// The two kinds of channel come first, with the values of DmaDirection.
enum class Resource : uint8_t { S2MM, MM2S, Memory, Locks, Descriptors };
constexpr Resource kResources[] = {Resource::S2MM, Resource::MM2S, Resource::Memory,
                                   Resource::Locks, Resource::Descriptors};
constexpr Resource channelsOf(DmaDirection direction) { return static_cast<Resource>(direction); }

/// What something takes of one tile. Memory is in bytes.
struct Demand {
  std::array<int64_t, std::size(kResources)> amounts{};
  /// The part of the memory that a mem tile may keep in its east and west neighbours.
  int64_t spillableBytes = 0;

  static Demand of(Resource resource, int64_t amount);
  int64_t &operator[](Resource resource) { return amounts[static_cast<int>(resource)]; }
  int64_t operator[](Resource resource) const { return amounts[static_cast<int>(resource)]; }
  void add(const Demand &other, int times = 1);
};

/// Nodes are numbered by their position. A holder is the caller's number for an op, and comes back
/// in a failure.
struct PlacementProblem {
  /// A tile of the design, placed or not.
  struct Node {
    TileKind kind = TileKind::Core;
    std::optional<int> col;
    std::optional<int> row;
    /// Things that a tile has once, such as a numbered channel. Nodes that have a bit in common
    /// stay apart. Core nodes never share a tile.
    llvm::BitVector exclusive;
    bool countsTowardColumnLimit = true; ///< If it is a core node.

    bool isPinned() const { return col && row; }
  };
  struct Claim {
    int node = 0;
    Demand demand;
    int holder = 0;
  };
  /// A fifo that lives in shared memory if one end reaches the other's, and otherwise uses DMA.
  struct Pairing {
    int producer = 0;
    int consumer = 0;
    Demand shared; ///< On the producer's tile if the consumer reaches that, else on the consumer's.
    Demand producerApart;
    Demand consumerApart;
    int holder = 0;
  };
  enum class TieKind : uint8_t {
    Reach,        ///< The core, or the mem tile's DMA, of `from` uses the memory of `to`.
    SharedMemory, ///< One of the two reaches the memory of the other.
    Cascade       ///< `to` is directly south or east of `from`.
  };
  struct Tie {
    TieKind kind = TieKind::Reach;
    int from = 0;
    int to = 0;
    int holder = 0;
  };
  /// Nodes that a stream joins, and that should therefore lie close together.
  using Net = llvm::SmallVector<int, 2>;

  const Device *device = nullptr;
  std::vector<Node> nodes;
  std::vector<Claim> claims;
  std::vector<Pairing> pairings;
  std::vector<Tie> ties;
  std::vector<Net> nets;
  std::optional<int> coresPerColumn;
};

struct PlacementFailure {
  struct Note {
    int holder = 0;
    std::string text; ///< Continues the holder's name: "takes 1 S2MM channel".
  };
  int node = 0; ///< The node to blame.
  std::string message;
  std::vector<Note> notes;
  std::vector<int> rivals; ///< Other nodes that want the same tile or column.
};

struct PlacerOptions {
  /// Shortens the nets by simulated annealing, even if the customary layout is legal.
  bool anneal = false;
  uint32_t seed = 1;
  double effort = 1; ///< Scales the number of moves in annealing.
};

/// One tile per node.
using Placement = std::vector<TileCoord>;

/// Gives the customary layout if it is legal: cores fill the columns from the left, and other
/// nodes go near their peers. Otherwise it backtracks, and then anneals, for a fixed number of
/// steps.
std::variant<Placement, PlacementFailure> place(const PlacementProblem &problem,
                                                const PlacerOptions &options = {});

} // namespace tessera
