// Writes of every form, seen as stores of one word each.
#pragma once

#include "tessera/Formats/Instructions.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tessera {

constexpr uint32_t kWholeWord = ~0U;

/// Takes a ConfigStep or an Instruction. One that is not a plain, masked or block write has none.
template <typename Step>
void forEachStore(const Step &step, llvm::function_ref<void(const MaskWrite &)> store) {
  if (const auto *write = std::get_if<Write>(&step))
    store({write->address, write->value, kWholeWord});
  else if (const auto *masked = std::get_if<MaskWrite>(&step))
    store(*masked);
  else if (const auto *block = std::get_if<BlockWrite>(&step))
    for (uint32_t index = 0; index < block->words.size(); ++index)
      store({block->address + kWordBytes * index, block->words[index], kWholeWord});
}

constexpr uint32_t afterStore(uint32_t old, const MaskWrite &store) {
  return (old & ~store.mask) | (store.value & store.mask);
}

/// Some bits of a word. The others count as 0.
struct PartialWord {
  uint32_t value = 0;
  uint32_t mask = 0;

  void set(uint32_t bits, uint32_t where) {
    value = afterStore(value, {0, bits, where});
    mask |= where;
  }
  bool holds(uint32_t bits, uint32_t where) const {
    return (mask & where) == where && ((value ^ bits) & where) == 0;
  }
  bool operator==(const PartialWord &) const = default;
};

} // namespace tessera
