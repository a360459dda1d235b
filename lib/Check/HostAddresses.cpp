#include "HostAddresses.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace tessera::check {
namespace {

/// The address of the shim descriptor that a register belongs to.
std::optional<uint32_t> shimDescriptorAt(const Device &device, uint32_t address) {
  const auto [tile, offset] = device.splitAddress(address);
  if (!device.contains(tile) || !isShim(device.kindOf(tile)))
    return std::nullopt;
  const TileSpec &spec = device.spec(tile);
  const uint32_t distance = offset - spec.bd.base;
  if (distance >= spec.bd.stride * spec.bds)
    return std::nullopt;
  return address - distance % spec.bd.stride;
}

const TileSpec &specAt(const Device &device, uint32_t address) {
  return device.spec(device.splitAddress(address).tile);
}

/// Whether the instruction at `index` writes a whole shim descriptor, and the next its address.
bool definesDescriptor(const Device &device, llvm::ArrayRef<Instruction> all, size_t index) {
  const auto *block = std::get_if<BlockWrite>(&all[index]);
  const auto *patch = index + 1 < all.size() ? std::get_if<AddressPatch>(&all[index + 1]) : nullptr;
  if (!block || !patch || shimDescriptorAt(device, block->address) != block->address)
    return false;
  const BdLayout &layout = specAt(device, block->address).bdLayout;
  return std::ssize(block->words) == layout.words() &&
         patch->address == block->address + kWordBytes * layout.place(BdField::Address).word;
}

/// The descriptors that are also changed in part, and so may grow beyond what was defined.
llvm::DenseSet<uint32_t> editedDescriptors(const Device &device, llvm::ArrayRef<Instruction> all) {
  llvm::DenseSet<uint32_t> edited;
  const auto edit = [&](uint32_t address, size_t words) {
    for (size_t word = 0; word < words; ++word)
      if (const auto descriptor = shimDescriptorAt(device, address + word * kWordBytes))
        edited.insert(*descriptor);
  };
  for (size_t index = 0; index < all.size(); ++index) {
    if (definesDescriptor(device, all, index))
      ++index;
    else if (const auto *block = std::get_if<BlockWrite>(&all[index]))
      edit(block->address, block->words.size());
    else if (const auto *write = std::get_if<Write>(&all[index]))
      edit(write->address, 1);
    else if (const auto *masked = std::get_if<MaskWrite>(&all[index]))
      edit(masked->address, 1);
    else if (const auto *patch = std::get_if<AddressPatch>(&all[index]))
      edit(patch->address, 2);
    else if (const auto *update = std::get_if<UpdateRegister>(&all[index]))
      edit(update->address, 2);
  }
  return edited;
}

/// No iteration of the descriptor reaches further from its address.
uint64_t reachInBytes(const Descriptor &descriptor, int dimensions) {
  uint64_t last = descriptor[BdField::IterationWrap] * (descriptor[BdField::IterationStep] + 1);
  uint64_t left = descriptor[BdField::Length];
  for (int d = 0; d < dimensions && left > 1; ++d) {
    const uint64_t wrap = d + 1 < dimensions ? descriptor[ofDimension(BdField::D0Wrap, d)] : 0;
    const uint64_t positions = wrap ? std::min(wrap, left) : left;
    last += (positions - 1) * (descriptor[ofDimension(BdField::D0Step, d)] + 1);
    left = llvm::divideCeil(left, positions);
  }
  return (last + 1) * kWordBytes;
}

bool staysInsideUnknownData(const Device &device, const Sequence &sequence, const BlockWrite &block,
                            const AddressPatch &patch) {
  if (sequence.arguments.lower_bound(patch.argument) == sequence.arguments.end())
    return false;
  const auto argument = sequence.arguments.find(patch.argument);
  if (argument != sequence.arguments.end() && !argument->second.content.empty())
    return false;
  const TileSpec &spec = specAt(device, block.address);
  const Descriptor descriptor = spec.bdLayout.decode(block.words);
  uint64_t offset = patch.offsetBytes;
  if (patch.argument >= kBiasedArguments && offset >= kHostAddressBias)
    offset -= kHostAddressBias;
  const uint64_t bytes =
      llvm::alignTo(sequence.declaredBytes(patch.argument).value_or(UINT32_MAX), kWordBytes);
  return descriptor[BdField::IterationCurrent] == 0 && offset <= bytes &&
         reachInBytes(descriptor, spec.dimensions) <= bytes - offset;
}

} // namespace

Sequence withoutHostAddresses(const Device &device, Sequence sequence) {
  std::vector<Instruction> &all = sequence.stream.instructions;
  const llvm::DenseSet<uint32_t> edited = editedDescriptors(device, all);
  for (size_t index = 0; index < all.size(); ++index) {
    if (!definesDescriptor(device, all, index))
      continue;
    auto &block = std::get<BlockWrite>(all[index]);
    auto &patch = std::get<AddressPatch>(all[index + 1]);
    if (edited.contains(block.address) || !staysInsideUnknownData(device, sequence, block, patch))
      continue;
    patch.offsetBytes = 0;
    for (BdField field : {BdField::Address, BdField::IterationStep, BdField::IterationWrap}) {
      const BdLayout::Place &place = specAt(device, block.address).bdLayout.place(field);
      block.words[place.word] &= ~place.bits.mask();
    }
  }
  return sequence;
}

} // namespace tessera::check
