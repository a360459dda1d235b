// Moves buffers that do not fit in their mem tile to the one east or west of it.
#include "FifoPlan.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace tessera {
namespace {

class Spiller {
public:
  explicit Spiller(FifoPlan &plan) : plan(plan), device(deviceOf(plan.device)) {}

  LogicalResult run() {
    for (auto buffer : plan.device.getOps<aie::BufferOp>())
      if (std::optional<TileCoord> tile = coordOf(buffer.getTile()))
        used[*tile] += sizeOf(buffer.getType());
    for (Ring &ring : plan.rings)
      if (ring.owner->kind == TileKind::Mem)
        memRings.push_back(&ring);
    // What cannot move is counted first. After that, the largest objects stay home.
    llvm::stable_sort(memRings, [&](const Ring *a, const Ring *b) {
      return std::pair(!canMove(*a), bytesOf(*a)) > std::pair(!canMove(*b), bytesOf(*b));
    });

    SmallVector<std::pair<Ring *, TileCoord *>> homeless;
    for (Ring *ring : memRings)
      for (TileCoord &tile : ring->bufferTiles) {
        if (canMove(*ring) && room(tile) < bytesOf(*ring))
          homeless.emplace_back(ring, &tile);
        else
          used[tile] += bytesOf(*ring);
      }
    for (auto [ring, tile] : homeless)
      if (failed(rehouse(*ring, *tile)))
        return failure();
    return success();
  }

private:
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

  LogicalResult rehouse(const Ring &ring, TileCoord &place) {
    SmallVector<Bundle, 2> sides;
    for (Bundle side : {Bundle::East, Bundle::West})
      if (device.contains(neighbour(ring.home, side)))
        sides.push_back(side);
    llvm::stable_sort(sides, [&](Bundle a, Bundle b) {
      return room(neighbour(ring.home, a)) > room(neighbour(ring.home, b));
    });
    for (Bundle side : sides)
      if (bytesOf(ring) <= spec().memoryBytes &&
          makeRoom(neighbour(ring.home, side), bytesOf(ring), side)) {
        used[place = neighbour(ring.home, side)] += bytesOf(ring);
        return success();
      }

    auto error = ring.owner->op().emitOpError()
                 << "@" << ring.owner->op().getSymName() << " has a buffer of " << bytesOf(ring)
                 << " bytes that fits neither in " << describeTile(ring.owner->tile)
                 << ", which has " << std::max<int64_t>(room(ring.home), 0) << " of "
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
};

} // namespace

LogicalResult spillMemTileBuffers(FifoPlan &plan) { return Spiller(plan).run(); }

} // namespace tessera
