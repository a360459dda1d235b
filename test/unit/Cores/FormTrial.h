// One instruction on a core with random registers and memory, and no array around it. An oracle
// says what must change, and everything else must stay.
#pragma once

#include "tessera/Cores/Machine/MachineCore.h"
#include "tessera/Isa/Bundle.h"
#include "tessera/Sim/MachineServices.h"

#include <random>

namespace tessera::machine::trial {

using Bytes = std::vector<uint8_t>;
using Lanes = std::vector<int64_t>;

constexpr uint32_t kMemoryBase = 0x60000, kMemoryBytes = 0x20000, kJumpTarget = 0x100;
constexpr uint32_t kClock = 0x1234, kStreamWord = 0xCAFE0123, kBusWord = 0xB0B0;
constexpr TileCoord kTile{1, 3};

Lanes lanesOf(const Bytes &bytes, int bits, bool isSigned);
Bytes bytesOf(const Lanes &lanes, int bits);
Bytes operator+(Bytes low, const Bytes &high);
Bytes partOf(const Bytes &bytes, size_t first, size_t count);

/// Some forms encode their result and an accumulator in the same bits.
void tieSharedFields(code::Instruction &instruction);

/// What a program did outside its registers and memory, as lines such as "acquire 3 -1".
using Deeds = std::vector<std::string>;

class Trial {
public:
  Trial(const code::InstructionSet &set, const code::Form &form, unsigned seed);

  /// Runs it, and gives the differences from what is expected.
  std::string differences();

  // A name is that of an operand. Of "a|b", the first that the form has counts, and one that it
  // lacks reads as 0. "=r5" is that register, whatever the form.

  bool has(llvm::StringRef names) const { return !resolve(names).empty(); }
  size_t sizeOf(llvm::StringRef names) const { return get(names).size(); }
  /// Before the instruction.
  Bytes get(llvm::StringRef names) const;
  uint32_t word(llvm::StringRef names) const { return lanesOf(get(names), 32, false)[0]; }
  Bytes load(uint32_t address, size_t bytes) const;
  std::string registerOf(llvm::StringRef names) const;

  /// Changes the start.
  void give(llvm::StringRef names, const Bytes &bytes);
  void give(llvm::StringRef names, int64_t value) { give(names, bytesOf({value}, 32)); }
  void giveMemory(uint32_t address, const Bytes &bytes);

  /// Cut or extended to the register.
  void expect(llvm::StringRef names, const Bytes &bytes) { write(expected, names, bytes); }
  void expect(llvm::StringRef names, int64_t value) { expect(names, bytesOf({value}, 64)); }
  void expectMemory(uint32_t address, const Bytes &bytes);

  int64_t pick(int64_t low, int64_t high) { return low + random() % (high - low + 1); }
  Bytes randomBytes(size_t count);
  /// Whole numbers, so that no sum rounds.
  Bytes smallFloats(size_t count, int bits);

  const code::InstructionSet &set;
  const code::Form &form;
  const llvm::StringRef mnemonic;
  Deeds deeds;
  bool jumps = false;
  bool areStreamsOpen = true;
  Bytes cascade;

private:
  struct State {
    std::vector<Bytes> registers; ///< Only those without parts.
    Bytes memory;
  };

  llvm::StringRef resolve(llvm::StringRef names) const;
  code::RegisterId idOf(llvm::StringRef name) const;
  Bytes read(code::RegisterId id) const;
  void write(State &state, llvm::StringRef names, const Bytes &bytes);
  llvm::ArrayRef<uint8_t> write(State &state, code::RegisterId id, llvm::ArrayRef<uint8_t> bytes);
  uint32_t startOf(llvm::StringRef name);
  Bytes program() const;

  std::mt19937_64 random;
  code::Instruction instruction;
  State start, expected;
};

} // namespace tessera::machine::trial
