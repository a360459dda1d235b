#pragma once

#include "tessera/Isa/Bundle.h"

namespace tessera::code {

/// Program memory as the assembler fills it. Alignment widens earlier bundles, since a bundle of
/// padding would cost a cycle and shift every result in flight. So a place gets its address late.
class TextSection {
public:
  explicit TextSection(const InstructionSet &set) : set(set) {}

  /// Packs instructions of different slots into the shortest bundle. False if none holds them.
  bool addBundle(llvm::ArrayRef<Instruction> instructions);
  void addBytes(llvm::ArrayRef<uint8_t> bytes);
  void align(uint32_t boundary);

  /// Names the place of whatever is added next.
  size_t mark() const { return items.size(); }
  /// The address of each mark, as things stand.
  std::vector<uint32_t> addresses() const;
  uint32_t bytes() const { return size; }
  std::vector<uint8_t> finish() const;

private:
  /// A bundle, or plain bytes if it has no layout.
  struct Item {
    Bundle bundle;
    std::vector<uint8_t> bytes;
  };

  std::optional<Bundle> pack(llvm::ArrayRef<Instruction> instructions, int bytes) const;

  const InstructionSet &set;
  std::vector<Item> items;
  /// The items before this one keep their size.
  size_t settled = 0;
  uint32_t size = 0;
};

} // namespace tessera::code
