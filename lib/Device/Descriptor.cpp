#include "tessera/Device/Descriptor.h"

#include "tessera/Support/Error.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace tessera {

StringRef nameOf(BdField field) {
  // clang-format off
  static constexpr StringLiteral kNames[kBdFieldCount] = {
      "length", "address", "upper address",
      "packet enable", "packet id", "packet type", "out-of-order id", "compression",
      "dimension 0 step", "dimension 1 step", "dimension 2 step", "dimension 3 step",
      "dimension 0 wrap", "dimension 1 wrap", "dimension 2 wrap",
      "dimension 0 padding before", "dimension 1 padding before", "dimension 2 padding before",
      "dimension 0 padding after", "dimension 1 padding after", "dimension 2 padding after",
      "iteration step", "iteration wrap", "current iteration",
      "acquired lock", "acquire value", "acquire enable", "released lock", "release value",
      "valid bit", "use-next bit", "next descriptor", "TLAST suppression", "burst code", "AxCache",
      "use-acquire-value bit", "use-release-value bit", "release enable",
      "X offset", "X wrap", "X increment", "Y offset", "Y wrap", "Y increment"};
  // clang-format on
  return kNames[static_cast<int>(field)];
}

int64_t BdLayout::min(BdField field) const { return place(field).isSigned ? -max(field) - 1 : 0; }

int64_t BdLayout::max(BdField field) const {
  return place(field).bits.max() >> (place(field).isSigned ? 1 : 0);
}

Expected<BdWords> BdLayout::encode(const Descriptor &descriptor) const {
  BdWords result(wordCount);
  for (int index = 0; index < kBdFieldCount; ++index) {
    auto field = static_cast<BdField>(index);
    int64_t value = descriptor[field];
    if (value == 0)
      continue;
    if (!has(field))
      return makeError("the {0} is {1}, but this tile's descriptors have no such field",
                       nameOf(field), value);
    if (value < min(field) || value > max(field))
      return makeError("the {0} is {1}, but its field holds {2} to {3}", nameOf(field), value,
                       min(field), max(field));
    result[place(field).word] |= place(field).bits.put(static_cast<uint32_t>(value));
  }
  return result;
}

Descriptor BdLayout::decode(ArrayRef<uint32_t> words) const {
  Descriptor descriptor;
  for (int index = 0; index < kBdFieldCount; ++index) {
    const Place &at = places[index];
    int64_t value = at.bits.get(words[at.word]);
    descriptor[static_cast<BdField>(index)] =
        at.isSigned ? SignExtend64(value, at.bits.width) : value;
  }
  return descriptor;
}

} // namespace tessera
