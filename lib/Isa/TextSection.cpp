#include "TextSection.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace tessera::code {

/// `bytes` is 0 for any length. Only then does a written `nop` ask for its slot.
std::optional<Bundle> TextSection::pack(ArrayRef<Instruction> instructions, int bytes) const {
  for (const BundleLayout &layout : set.layouts) {
    auto fits = [&](const Instruction &one) {
      return (bytes != 0 && one.form->isNop()) ||
             any_of(layout.places, [&](const auto &place) { return place.slot == one.form->slot; });
    };
    if ((bytes != 0 && layout.bytes != bytes) || !all_of(instructions, fits))
      continue;
    Bundle bundle{&layout};
    for (const BundleLayout::Place &place : layout.places) {
      const Instruction *given = find_if(
          instructions, [&](const Instruction &one) { return one.form->slot == place.slot; });
      bundle.instructions.push_back(
          given != instructions.end()
              ? *given
              : Instruction{&*find_if(set.formsOf(place.slot), std::mem_fn(&Form::isNop))});
    }
    return bundle;
  }
  return std::nullopt;
}

bool TextSection::addBundle(ArrayRef<Instruction> instructions) {
  const std::optional<Bundle> bundle = pack(instructions, 0);
  if (!bundle)
    return false;
  items.push_back({*bundle});
  size += bundle->bytes();
  return true;
}

void TextSection::addBytes(ArrayRef<uint8_t> bytes) {
  items.push_back({{}, bytes});
  size += bytes.size();
  settled = items.size();
}

void TextSection::align(uint32_t boundary) {
  auto missing = [&](uint32_t multiple) {
    return static_cast<int>(alignTo(size, multiple) - size);
  };
  const uint32_t byWidening = std::min<uint32_t>(boundary, kMaxBundleBytes);
  for (size_t index = items.size(); index > settled && missing(byWidening) != 0; --index) {
    Bundle &bundle = items[index - 1].bundle;
    // The longest layouts hold anything, and a run of them stays aligned.
    for (int bytes : {bundle.bytes() + missing(byWidening), kMaxBundleBytes})
      if (const std::optional<Bundle> wider = pack(bundle.instructions, bytes)) {
        size += bytes - bundle.bytes();
        bundle = *wider;
        break;
      }
  }
  std::vector<uint8_t> padding(missing(boundary) % 2);
  while (const int left = missing(boundary) - static_cast<int>(padding.size()))
    if (const std::optional<Bundle> idle = pack({}, std::min(left, kMaxBundleBytes)))
      encode(*idle, padding);
  addBytes(padding);
}

std::vector<uint32_t> TextSection::addresses() const {
  std::vector<uint32_t> result{0};
  for (const Item &item : items)
    result.push_back(result.back() +
                     (item.bundle.layout ? item.bundle.bytes() : item.bytes.size()));
  return result;
}

std::vector<uint8_t> TextSection::finish() const {
  std::vector<uint8_t> code;
  for (const Item &item : items) {
    if (item.bundle.layout)
      encode(item.bundle, code);
    append_range(code, item.bytes);
  }
  return code;
}

} // namespace tessera::code
