// Where each of an architecture's registers lies in one run of bytes.
#pragma once

#include "tessera/Isa/InstructionSet.h"

namespace tessera::machine {

class RegisterFile {
public:
  struct Span {
    uint16_t offset = 0;
    uint16_t bytes = 0;

    bool overlaps(Span other) const {
      return offset < other.offset + other.bytes && other.offset < offset + bytes;
    }
  };

  static const RegisterFile &of(const code::InstructionSet &set);

  /// Lowest first. Only a register of unlike parts, such as a vector and its mask, has several.
  llvm::ArrayRef<Span> spansOf(code::RegisterId id) const { return spans[id]; }
  uint16_t offsetOf(llvm::StringRef name) const { return spans[set.registerNamed(name)][0].offset; }
  /// A scalar has four bytes, of which only so many bits can be set.
  uint8_t bitsOf(code::RegisterId id) const { return scalarBits[id]; }

  const code::InstructionSet &set;
  std::vector<uint8_t> afterReset;

private:
  explicit RegisterFile(const code::InstructionSet &set);

  std::vector<llvm::SmallVector<Span, 1>> spans;
  std::vector<uint8_t> scalarBits;
};

} // namespace tessera::machine
