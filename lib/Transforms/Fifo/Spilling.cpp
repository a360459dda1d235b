// Moves buffers that do not fit in their mem tile to the one east or west of it.
#include "FifoPlan.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace tessera {
namespace {

constexpr int kDeadEndLimit = 4096;

class Spiller {
public:
  explicit Spiller(FifoPlan &plan) : plan(plan), device(deviceOf(plan.device)) {}

  LogicalResult run() {
    plan.device.walk([&](aie::BufferOp buffer) {
      if (std::optional<TileCoord> tile = coordOf(buffer.getTile()))
        used[*tile] += sizeOf(buffer.getType());
    });
    for (Ring &ring : plan.rings)
      if (ring.owner->kind == TileKind::Mem)
        memRings.push_back(&ring);
    // What cannot move is counted first. After that, the largest objects stay home.
    llvm::stable_sort(memRings, [&](const Ring *a, const Ring *b) {
      return std::pair(!canMove(*a), bytesOf(*a)) > std::pair(!canMove(*b), bytesOf(*b));
    });

    SmallVector<Buffer> homeless;
    for (Ring *ring : memRings)
      for (TileCoord &tile : ring->bufferTiles) {
        if (canMove(*ring) && room(tile) < bytesOf(*ring))
          homeless.emplace_back(ring, &tile);
        else
          used[tile] += bytesOf(*ring);
      }
    return rehouse(homeless) ? success() : refuse(*firstStuck, roomWhenStuck);
  }

private:
  using Buffer = std::pair<Ring *, TileCoord *>;

  const TileSpec &spec() const { return device.spec(TileKind::Mem); }
  static int64_t sizeOf(Type type) {
    return static_cast<int64_t>(llvm::alignTo(tessera::bytesOf(type).value_or(0), kWordBytes));
  }
  static int64_t bytesOf(const Ring &ring) { return sizeOf(ring.owner->type()); }
  int64_t room(TileCoord tile) const { return spec().memoryBytes - used.lookup(tile); }

  /// Every channel that works on the ring has to be one that reaches the neighbours.
  bool canMove(const Ring &ring) const {
    std::array<int, 2> channels{};
    for (const FifoEnd *end : ring.users) {
      int next = channels[static_cast<int>(end->direction())]++;
      if (end->fifo->delegateTile || !plan.streamed.contains(end->fifo) ||
          !spec().reachesNeighbours(next) ||
          !spec().reachesNeighbours(end->pinnedChannel().value_or(0)))
        return false;
    }
    return true;
  }

  /// Frees `bytes` on `tile` by passing its own buffers further along the row, if it can.
  bool makeRoom(TileCoord tile, int64_t bytes, Bundle onward) {
    if (!device.contains(tile))
      return false;
    TileCoord next = neighbour(tile, onward);
    for (Ring *ring : llvm::reverse(memRings))
      for (TileCoord &place : ring->bufferTiles)
        if (room(tile) < bytes && ring->home == tile && place == tile && canMove(*ring) &&
            makeRoom(next, bytesOf(*ring), onward)) {
          used[tile] -= bytesOf(*ring);
          used[place = next] += bytesOf(*ring);
        }
    return room(tile) >= bytes;
  }

  /// The emptier neighbour comes first.
  SmallVector<Bundle, 2> sidesOf(TileCoord home) const {
    SmallVector<Bundle, 2> sides;
    for (Bundle side : {Bundle::East, Bundle::West})
      if (device.contains(neighbour(home, side)))
        sides.push_back(side);
    if (sides.size() == 2 && room(neighbour(home, sides[1])) > room(neighbour(home, sides[0])))
      std::swap(sides[0], sides[1]);
    return sides;
  }

  /// Backtracks, since the emptier neighbour may be the only one of the next tile along.
  bool rehouse(ArrayRef<Buffer> homeless) {
    if (homeless.empty())
      return true;
    auto [ring, place] = homeless.front();
    auto usedBefore = used;
    auto tilesBefore = llvm::map_to_vector(memRings, [](Ring *each) { return each->bufferTiles; });
    for (Bundle side : sidesOf(ring->home)) {
      if (bytesOf(*ring) <= spec().memoryBytes && deadEnds < kDeadEndLimit &&
          makeRoom(neighbour(ring->home, side), bytesOf(*ring), side)) {
        used[ *place = neighbour(ring->home, side)] += bytesOf(*ring);
        if (rehouse(homeless.drop_front()))
          return true;
      }
      used = usedBefore;
      for (auto [each, tiles] : llvm::zip_equal(memRings, tilesBefore))
        llvm::copy(tiles, each->bufferTiles.begin());
    }
    if (deadEnds++ == 0) {
      firstStuck = ring;
      roomWhenStuck = room(ring->home);
    }
    return false;
  }

  LogicalResult refuse(const Ring &ring, int64_t roomAtHome) const {
    auto error = ring.owner->op().emitOpError()
                 << "@" << ring.owner->op().getSymName() << " has a buffer of " << bytesOf(ring)
                 << " bytes that fits neither in " << describeTile(ring.owner->tile)
                 << ", which has " << std::max<int64_t>(roomAtHome, 0) << " of "
                 << spec().memoryBytes
                 << " bytes left, nor next to it; use smaller objects or a lower depth";
    for (const Ring *other : memRings)
      if (other->home == ring.home)
        error.attachNote(other->owner->op().getLoc())
            << "@" << other->owner->op().getSymName() << " needs " << other->depth << " x "
            << bytesOf(*other) << " bytes there";
    return error;
  }

  FifoPlan &plan;
  const Device &device;
  SmallVector<Ring *> memRings;
  DenseMap<TileCoord, int64_t> used;
  int deadEnds = 0;
  const Ring *firstStuck = nullptr;
  int64_t roomWhenStuck = 0;
};

} // namespace

LogicalResult spillMemTileBuffers(FifoPlan &plan) { return Spiller(plan).run(); }

} // namespace tessera
