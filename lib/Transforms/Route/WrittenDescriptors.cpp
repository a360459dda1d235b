#include "WrittenDescriptors.h"

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tessera {

WrittenDescriptors::WrittenDescriptors(aie::DeviceOp device, ArrayRef<SequenceSteps> sequences)
    : target(device.getTarget()) {
  if (target.isAie1())
    return;
  InstructionReader reader(device, /*foldHostAddressBias=*/false);
  for (const SequenceSteps &steps : sequences)
    for (Operation *step : steps)
      step->walk([&](Operation *op) { visit(op, reader); });
}

ChainLocks WrittenDescriptors::locksFrom(TileCoord tile, std::optional<int> first) const {
  auto descriptors = written.find(tile);
  if (descriptors == written.end())
    return {};
  llvm::SetVector<int> reached;
  if (first)
    reached.insert(*first);
  else
    reached.insert_range(llvm::make_first_range(descriptors->second));
  ChainLocks all;
  for (size_t index = 0; index < reached.size(); ++index)
    if (auto found = descriptors->second.find(reached[index]); found != descriptors->second.end()) {
      const auto &[locks, next] = found->second;
      all.acquired.insert(locks.acquired.begin(), locks.acquired.end());
      all.released.insert(locks.released.begin(), locks.released.end());
      reached.insert_range(next);
    }
  return all;
}

/// Fields that belong together, such as a lock's id and its value, share a word.
template <typename Word>
void WrittenDescriptors::addWords(uint32_t address, ArrayRef<Word> words) {
  for (auto [index, word] : llvm::enumerate(words)) {
    const AddressRole role = AddressRole::of(target, address + kWordBytes * index);
    if (role.kind != AddressRole::Descriptor)
      continue;
    const TileSpec &spec = target.spec(role.tile);
    BdWords alone(spec.bd.stride / kWordBytes);
    alone[(role.offset - spec.bd[role.descriptor]) / kWordBytes] = word;
    addFields(role.tile, role.descriptor, spec.bdLayout.decode(alone));
  }
}

void WrittenDescriptors::visit(Operation *op, InstructionReader &reader) {
  if (auto write = dyn_cast<aiex::WriteBdOp>(op)) {
    Descriptor fields;
    fields[BdField::AcquireEnable] = write.getLockAcqEnable();
    fields[BdField::AcquireId] = write.getLockAcqId();
    fields[BdField::ReleaseValue] = write.getLockRelVal();
    fields[BdField::ReleaseId] = write.getLockRelId();
    fields[BdField::UseNext] = write.getUseNextBd();
    fields[BdField::NextBd] = write.getNextBd();
    return addFields(TileCoord(write.getColumn(), write.getRow()), write.getBdId(), fields);
  }
  if (auto packet = dyn_cast<aiex::ControlPacketOp>(op))
    return addWords(packet.getAddress(), packet.getData().value_or(ArrayRef<int32_t>()));
  if (auto block = dyn_cast<aiex::BlockWriteValuesOp>(op))
    return addValues(block);
  if (!isa<aiex::Write32Op, aiex::MaskWrite32Op, aiex::BlockWriteOp>(op))
    return;
  std::optional<AddressRole> role = registerOf(target, op);
  if (!role || role->kind != AddressRole::Descriptor)
    return;
  std::optional<Instruction> known = reader.readConstant(op);
  if (const auto *block = known ? std::get_if<BlockWrite>(&*known) : nullptr)
    addWords(block->address, ArrayRef(block->words));
  else if (const auto *word = known ? std::get_if<Write>(&*known) : nullptr)
    addWords(word->address, ArrayRef(word->value));
  else
    addUnknownWord(*role);
}

void WrittenDescriptors::addValues(aiex::BlockWriteValuesOp block) {
  const std::optional<int64_t> start = constantOf(block.getAddress());
  if (!start)
    return;
  for (auto [index, value] : llvm::enumerate(block.getValues())) {
    const auto address = static_cast<uint32_t>(*start + kWordBytes * index);
    if (const std::optional<int64_t> word = constantOf(value))
      addWords(address, ArrayRef(*word));
    else if (const AddressRole role = AddressRole::of(target, address);
             role.kind == AddressRole::Descriptor)
      addUnknownWord(role);
  }
}

void WrittenDescriptors::addUnknownWord(const AddressRole &role) {
  const TileSpec &spec = target.spec(role.tile);
  auto &[locks, next] = written[role.tile][role.descriptor];
  if (role.offset == spec.bdFieldOffset(role.descriptor, BdField::NextBd))
    for (int id = 0; id < spec.bds; ++id)
      next.insert(id);
  if (role.offset == spec.bdFieldOffset(role.descriptor, BdField::AcquireId))
    for (const Window &window : target.dmaWindows(role.tile))
      for (int id = 0; id < target.spec(window.owner).locks; ++id) {
        locks.acquired.emplace(window.owner, id);
        locks.released.emplace(window.owner, id);
      }
}

void WrittenDescriptors::addFields(TileCoord tile, int id, const Descriptor &fields) {
  if (!target.contains(tile))
    return;
  auto &[locks, next] = written[tile][id];
  if (fields[BdField::UseNext])
    next.insert(static_cast<int>(fields[BdField::NextBd]));
  for (const Window &window : target.dmaWindows(tile)) {
    const auto add = [&](std::set<LockPlace> &places, int64_t lock) {
      if (lock -= window.lockBase; lock >= 0 && lock < target.spec(window.owner).locks)
        places.emplace(window.owner, lock);
    };
    if (fields[BdField::AcquireEnable])
      add(locks.acquired, fields[BdField::AcquireId]);
    if (fields[BdField::ReleaseValue])
      add(locks.released, fields[BdField::ReleaseId]);
  }
}

} // namespace tessera
