#include "DesignEffects.h"

#include "tessera/Analysis/CoreSkeleton.h"
#include "tessera/Device/AddressRole.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Support/Error.h"
#include "tessera/Targets/Configuration/Configuration.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

bool waitsForData(Operation *op) {
  auto use = dyn_cast<aie::UseLockOp>(op);
  auto lock = use ? use.getLock().getDefiningOp<aie::LockOp>() : nullptr;
  if (!lock)
    return isa<aie::GetStreamOp, aie::GetCascadeOp>(op);
  return use.getAction() == LockAction::AcquireGreaterEqual && lock.getInit().value_or(0) == 0;
}

bool passesDataOn(Operation *op) {
  auto use = dyn_cast<aie::UseLockOp>(op);
  return use ? use.isRelease() : isa<aie::PutStreamOp, aie::PutCascadeOp>(op);
}

/// About a second of following a run.
constexpr uint64_t kDrainWorkLimit = 10'000'000;

/// A parameter that is a host buffer's offset, or a value that steers no core, moves no more words
/// when it is 0 than otherwise.
bool leavesAmountsAlone(const Device &device, uint32_t address, const check::Skeletons &cores) {
  const TileOffset at = device.splitAddress(address);
  const AddressRole::Kind kind = AddressRole::of(device, address).kind;
  if (kind == AddressRole::Descriptor) {
    const TileSpec &spec = device.spec(at.tile);
    return isShim(spec.kind) &&
           (at.offset - spec.bdFieldOffset(0, BdField::Address)) % spec.bd.stride == 0;
  }
  const auto holdsIt = [&](const check::IntegerArray &array) {
    return array.owner == at.tile && at.offset - array.start < array.elements * array.elementBytes;
  };
  return kind == AddressRole::Data && llvm::none_of(cores, [&](const auto &core) {
           return llvm::any_of(core.second->arrays, holdsIt);
         });
}

} // namespace

RunEffects effectsOfDesign(aie::DeviceOp design) {
  const Device &device = design.getTarget();
  RunEffects effects;
  design.walk([&](aie::LockOp lock) {
    std::optional<TileCoord> tile = coordOf(lock.getTile());
    // A kernel may use a lock by its number, but none reaches a shim.
    if (tile && lock.getLockID() && !(lock->use_empty() && isShim(device.kindOf(*tile))))
      effects.locks.push_back(
          device.address(*tile, device.spec(*tile).lockValue[*lock.getLockID()]));
  });
  return effects;
}

llvm::Error checkCoresWaitForData(aie::DeviceOp design) {
  for (auto core : design.getOps<aie::CoreOp>()) {
    bool waits = false;
    bool produces = false;
    core.walk([&](Operation *op) {
      waits |= waitsForData(op);
      produces |= passesDataOn(op);
    });
    if (produces && !waits)
      return makeError("{0} produces without waiting for data, so words may be left in its stream",
                       describeTile(core.getTile()));
  }
  return llvm::Error::success();
}

llvm::Error checkRunDrains(aie::DeviceOp design, ArrayRef<Instruction> instructions) {
  FailureOr<DeviceConfiguration> parts = buildConfiguration(design);
  if (failed(parts))
    return makeError("the design before it has no configuration");
  const Device &device = design.getTarget();
  const check::Skeletons cores = buildSkeletons(design);
  Program program{&device};
  program.images[1] = {parts->joined(), {}, {cores.begin(), cores.end()}};
  Sequence run{.image = 1, .stream = InstructionStream::emptyFor(device)};
  run.stream.instructions.emplace_back(CreateScratchpad{0, kScratchpadWords * kWordBytes});
  for (const Instruction &instruction : instructions) {
    if (const auto *update = std::get_if<UpdateRegister>(&instruction);
        update && !leavesAmountsAlone(device, update->address, cores))
      return makeError("a parameter decides how much the run before it moves");
    run.stream.instructions.push_back(instruction);
  }
  return check::checkDrained(program, run, kDrainWorkLimit);
}

} // namespace tessera::sequence
