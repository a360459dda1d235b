#include "tessera/Registers/Compaction.h"

#include "tessera/Device/AddressRole.h"
#include "tessera/Device/Fields.h"
#include "tessera/Formats/Stores.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace tessera {
namespace {

/// What the instructions so far are certain to have left in the registers.
class KnownRegisters {
public:
  KnownRegisters(const Device &device, CompactionLimits limits)
      : device(device), limits(std::move(limits)) {}

  bool holds(uint32_t address, uint32_t value, uint32_t mask) const {
    auto found = words.find(address);
    return found != words.end() && found->second.holds(value, mask);
  }
  bool holds(const AddressPatch &patch) const {
    auto found = patches.find(patch.address);
    return found != patches.end() && found->second == patch;
  }

  void write(uint32_t address, uint32_t value, uint32_t mask) {
    PartialWord word = words.lookup(address);
    word.set(value, mask);
    forget(address);
    if (stays(address, word))
      words[address] = word;
  }

  void patch(const AddressPatch &patch) {
    uint32_t next = patch.address + kWordBytes;
    PartialWord high = words.lookup(next);
    forget(patch.address);
    forget(next);
    if (!isUnderstood(patch))
      return;
    words[patch.address] = {};
    words[next] = {high.value, high.mask & ~bitsPatched(patch, next)};
    patches[patch.address] = patch;
  }

  /// The bits of a word that a patch is known to replace.
  uint32_t bitsPatched(const AddressPatch &patch, uint32_t address) const {
    if (address - patch.address >= 2 * kWordBytes || !isUnderstood(patch))
      return 0;
    BdField field = address == patch.address ? BdField::Address : BdField::AddressMid;
    return specAt(address).bdLayout.place(field).bits.mask();
  }

  /// Also the words that a misaligned address lies across.
  void forget(uint32_t address) {
    for (uint32_t byte : {address, address + kWordBytes - 1}) {
      uint32_t word = byte - byte % kWordBytes;
      words.erase(word);
      patches.erase(word);
      patches.erase(word - kWordBytes);
    }
  }
  void forgetAll() {
    words.clear();
    patches.clear();
  }

  bool mustKeep(uint32_t address) const {
    return limits.keepsPatchedBlocks && isShimDescriptor(address);
  }

private:
  const TileSpec &specAt(uint32_t address) const {
    return device.spec(device.splitAddress(address).tile);
  }
  bool isShimDescriptor(uint32_t address) const {
    return AddressRole::of(device, address).kind == AddressRole::Descriptor &&
           isShim(specAt(address).kind);
  }
  /// Takes a word of a descriptor.
  bool isWordOf(uint32_t address, BdField field) const {
    const TileSpec &tile = specAt(address);
    return (device.splitAddress(address).offset - tile.bd.base) % tile.bd.stride ==
           uint32_t{tile.bdLayout.place(field).word} * kWordBytes;
  }
  bool isTracked(uint32_t address) const {
    return address % kWordBytes == 0 && !mustKeep(address) &&
           !limits.sharedTiles.contains(device.splitAddress(address).tile);
  }
  bool isUnderstood(const AddressPatch &patch) const {
    return isShimDescriptor(patch.address) && isTracked(patch.address) &&
           isWordOf(patch.address, BdField::Address);
  }

  /// Whether the word keeps these bits until the next write, and writing them again does nothing.
  bool stays(uint32_t address, PartialWord word) const {
    if (!isTracked(address))
      return false;
    switch (AddressRole::of(device, address).kind) {
    case AddressRole::PadValue:
    case AddressRole::Switch:
    case AddressRole::ShimMux:
    case AddressRole::CascadeControl:
      return true;
    case AddressRole::ChannelControl:
      return !word.holds(kWholeWord, fields::channel_control::kReset.mask());
    case AddressRole::Descriptor: {
      // A channel counts iterations in the descriptor itself, unless there is only one.
      const BdLayout &layout = specAt(address).bdLayout;
      return !isWordOf(address, BdField::IterationCurrent) ||
             (isWordOf(address, BdField::IterationWrap) &&
              word.holds(0, layout.place(BdField::IterationCurrent).bits.mask() |
                                layout.place(BdField::IterationWrap).bits.mask()));
    }
    default:
      return false;
    }
  }

  const Device &device;
  CompactionLimits limits;
  // The keys are wider than an address, since DenseMap keeps the largest for itself.
  llvm::DenseMap<uint64_t, PartialWord> words;
  llvm::DenseMap<uint64_t, AddressPatch> patches;
};

class Compactor {
public:
  Compactor(const Device &device, CompactionLimits limits)
      : device(device), known(device, std::move(limits)) {}

  Compaction run(llvm::ArrayRef<Instruction> instructions) && {
    for (; position < instructions.size(); ++position) {
      nextPatch = position + 1 < instructions.size()
                      ? std::get_if<AddressPatch>(&instructions[position + 1])
                      : nullptr;
      std::visit([&](const auto &instruction) { take(instruction); }, instructions[position]);
    }
    return std::move(result);
  }

private:
  /// Bits that the very next instruction replaces do not count.
  bool changes(uint32_t address, uint32_t value, uint32_t mask = kWholeWord) const {
    return !known.holds(address, value,
                        mask & ~(nextPatch ? known.bitsPatched(*nextPatch, address) : 0));
  }

  void take(const Write &write) {
    if (!changes(write.address, write.value))
      return;
    known.write(write.address, write.value, kWholeWord);
    if (!extendLast(write.address, write.value))
      keep(write);
  }

  void take(const MaskWrite &write) {
    if (!changes(write.address, write.value, write.mask))
      return;
    known.write(write.address, write.value, write.mask);
    keep(write);
  }

  void take(const BlockWrite &block) {
    llvm::ArrayRef<uint32_t> words = block.words;
    uint32_t address = block.address;
    for (; !words.empty() && !changes(address, words.front()); address += kWordBytes)
      words = words.drop_front();
    while (!words.empty() && !changes(address + kWordBytes * (words.size() - 1), words.back()))
      words = words.drop_back();
    if (words.empty())
      return;
    for (auto [index, value] : llvm::enumerate(words))
      known.write(address + kWordBytes * index, value, kWholeWord);
    if (!extendLast(address, words))
      keep(BlockWrite{address, words.vec(), block.namedTile});
  }

  void take(const AddressPatch &patch) {
    if (known.holds(patch))
      return;
    known.patch(patch);
    keep(patch);
  }

  void take(const UpdateRegister &update) {
    known.forget(update.address);
    known.forget(update.address + kWordBytes);
    keep(update);
  }

  /// Anything that is not known to leave the registers alone may reset the array.
  template <typename Other>
  void take(const Other &instruction) {
    if (!llvm::is_one_of<Other, Sync, MaskPoll, NoOp, CreateScratchpad>::value)
      known.forgetAll();
    keep(instruction);
  }

  /// Adds the words to the last instruction, if that writes those just before them.
  bool extendLast(uint32_t address, llvm::ArrayRef<uint32_t> words) {
    if (result.instructions.empty() || device.splitAddress(address).offset == 0 ||
        known.mustKeep(address) || known.mustKeep(address - kWordBytes))
      return false;
    Instruction &last = result.instructions.back();
    if (const auto *write = std::get_if<Write>(&last);
        write && write->address + kWordBytes == address)
      last = BlockWrite{write->address, {write->value}};
    auto *block = std::get_if<BlockWrite>(&last);
    if (!block || block->address + kWordBytes * block->words.size() != address)
      return false;
    llvm::append_range(block->words, words);
    return true;
  }

  void keep(Instruction instruction) {
    result.instructions.push_back(std::move(instruction));
    result.origins.push_back(position);
  }

  const Device &device;
  KnownRegisters known;
  Compaction result;
  size_t position = 0;
  const AddressPatch *nextPatch = nullptr;
};

/// A route that the stream opens for control packets is still there when the next launch begins.
void addControlledTiles(const Device &device, llvm::ArrayRef<Instruction> instructions,
                        std::set<TileCoord> &tiles) {
  for (const Instruction &instruction : instructions)
    forEachStore(instruction, [&](const MaskWrite &store) {
      if (store.value && routesToControlPort(device, store.address))
        tiles.insert(device.splitAddress(store.address).tile);
    });
}

} // namespace

Compaction compact(const Device &device, llvm::ArrayRef<Instruction> instructions,
                   CompactionLimits limits) {
  addControlledTiles(device, instructions, limits.sharedTiles);
  return Compactor(device, std::move(limits)).run(instructions);
}

} // namespace tessera
