#include "tessera/Dialect/LegacyOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Transforms/Legacy/Passes.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_CREATELOCKS
#include "tessera/Transforms/Legacy/Passes.h.inc"

namespace {

struct Use {
  aiex::UseTokenOp op;
  TileCoord tile;
  bool isDma = false;
  bool hasLocalPartner = false;
  bool isPaired = false;
};

/// The uses of one value of one token.
struct Step {
  SmallVector<Use> releases;
  SmallVector<Use> acquires;
};

class TokenLowering {
public:
  explicit TokenLowering(aie::DeviceOp op) : device(op.getTarget()), symbols(op), tiles(op) {}

  LogicalResult run(ArrayRef<aiex::UseTokenOp> uses) {
    for (aiex::UseTokenOp use : uses)
      if (failed(record(use)))
        return failure();
    for (auto &[key, step] : steps)
      if (failed(lower(step, cast<aiex::TokenOp>(key.first).getValue() == key.second)))
        return failure();
    for (aiex::UseTokenOp use : uses)
      use.erase();
    for (aie::UseLockOp acquire : heldLocks)
      rearm(acquire);
    return success();
  }

private:
  LogicalResult record(aiex::UseTokenOp use) {
    auto token = symbols.lookup<aiex::TokenOp>(use.getTokenName());
    if (!token)
      return use.emitOpError() << "needs " << use.getTokenNameAttr() << " to be an aiex.token";
    Operation *agent = use->getParentOp();
    std::optional<TileCoord> tile =
        isa<func::FuncOp>(agent) ? std::nullopt : coordOf(agent->getOperand(0));
    if (!tile)
      return use.emitOpError()
             << "is on no placed tile; put it in a core, or call its function with aie.x and aie.y";
    Step &step = steps[{token, use.getValue()}];
    (use.getAction() == LockAction::Release ? step.releases : step.acquires)
        .push_back({use, *tile, isDmaProgram(agent)});
    return success();
  }

  bool reaches(const Use &use, TileCoord owner) const {
    return use.tile == owner || (!use.isDma && device.coreWindow(use.tile, owner));
  }

  /// The tile for the lock between two uses, if they need one and can have one.
  std::optional<TileCoord> sharedTile(const Use &release, const Use &acquire) const {
    // Both ends of a copy use the same values, but each belongs with its own tile's core.
    if (release.tile != acquire.tile && (release.isDma || acquire.isDma) &&
        (release.hasLocalPartner || acquire.hasLocalPartner))
      return std::nullopt;
    for (TileCoord owner : {release.tile, acquire.tile})
      if (reaches(release, owner) && reaches(acquire, owner))
        return owner;
    return std::nullopt;
  }

  LogicalResult lower(Step &step, bool isInitial) {
    for (Use &release : step.releases)
      for (Use &acquire : step.acquires)
        if (release.tile == acquire.tile)
          release.hasLocalPartner = acquire.hasLocalPartner = true;
    for (Use &release : step.releases)
      for (Use &acquire : step.acquires)
        if (std::optional<TileCoord> owner = sharedTile(release, acquire))
          handOver(release, acquire, *owner, isInitial);

    for (Use &acquire : step.acquires) {
      if (acquire.isPaired || isInitial)
        continue;
      if (step.releases.empty())
        warnAt(acquire.op.getLoc(), Warning::UnreleasedToken)
            << "nothing releases " << acquire.op.getTokenNameAttr() << " with the value "
            << acquire.op.getValue() << ", so this acquire is dropped";
      else if (!acquire.isDma)
        return acquire.op.emitOpError()
               << "on tile " << acquire.tile << " shares no memory with the release on tile "
               << step.releases.front().tile << "; use aiex.memcpy between them";
    }
    return success();
  }

  void handOver(Use &release, Use &acquire, TileCoord owner, bool isInitial) {
    aie::TileOp tile = tiles.getOrCreate(owner, acquire.op.getLoc());
    OpBuilder builder(tile.getContext());
    builder.setInsertionPointAfter(tile);
    Value lock =
        aie::LockOp::create(builder, acquire.op.getLoc(), tile.getResult(), isInitial ? 1 : 0);
    builder.setInsertionPoint(release.op);
    aie::UseLockOp::create(builder, release.op.getLoc(), lock, LockAction::Release, 1);
    builder.setInsertionPoint(acquire.op);
    auto wait = aie::UseLockOp::create(
        builder, acquire.op.getLoc(), lock,
        device.isAie1() ? LockAction::Acquire : LockAction::AcquireGreaterEqual, 1);
    if (device.isAie1())
      heldLocks.push_back(wait);
    acquire.isPaired = true;
  }

  /// An AIE1 lock stays held after an acquire, so the next hand-over needs it released as empty.
  static void rearm(aie::UseLockOp acquire) {
    OpBuilder builder(acquire.getContext());
    if (isDmaProgram(acquire->getParentOp()))
      builder.setInsertionPoint(acquire->getBlock()->getTerminator());
    else
      builder.setInsertionPointAfter(acquire);
    aie::UseLockOp::create(builder, acquire.getLoc(), acquire.getLock(), LockAction::Release, 0);
  }

  const Device &device;
  SymbolTable symbols;
  TileIndex tiles;
  llvm::MapVector<std::pair<Operation *, int>, Step> steps;
  SmallVector<aie::UseLockOp> heldLocks;
};

struct CreateLocks : impl::CreateLocksBase<CreateLocks> {
  void runOnOperation() override {
    SmallVector<aiex::UseTokenOp> uses;
    for (Operation &op : getOperation().getOps())
      for (Region &region : op.getRegions())
        llvm::append_range(uses, region.getOps<aiex::UseTokenOp>());
    if (!uses.empty() && failed(TokenLowering(getOperation()).run(uses)))
      return signalPassFailure();
    for (auto token : llvm::make_early_inc_range(getOperation().getOps<aiex::TokenOp>()))
      token.erase();
  }
};

} // namespace
} // namespace tessera
