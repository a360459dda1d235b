#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace tessera::code {

struct Symbol {
  enum class Kind : uint8_t { Function, Label, Data };

  std::string name;
  Kind kind = Kind::Label;
  /// In program memory, or for data as the core addresses it.
  uint32_t address = 0;
  /// 0 if unknown.
  uint32_t bytes = 0;
  bool operator==(const Symbol &) const = default;
};

/// A core's linked program, as an ELF holds it.
struct CoreCode {
  struct Data {
    /// As the core addresses it.
    uint32_t address = 0;
    std::vector<uint8_t> bytes;
    bool operator==(const Data &) const = default;
  };

  Arch arch = Arch::AIE2;
  /// Program memory, from address 0.
  std::vector<uint8_t> text;
  std::vector<Data> data;
  std::vector<Symbol> symbols;
  bool operator==(const CoreCode &) const = default;
};

/// The function that holds an address of program memory, or else the last label before it, or null.
const Symbol *functionAt(llvm::ArrayRef<Symbol> symbols, uint32_t address);

/// For a program without symbols: address 0, and the target of each direct call that jumps reach
/// from there. They are named by their addresses, as in `function_03a0`.
std::vector<Symbol> inferFunctions(Arch arch, llvm::ArrayRef<uint8_t> text);

} // namespace tessera::code
