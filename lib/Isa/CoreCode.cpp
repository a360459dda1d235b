#include "tessera/Isa/CoreCode.h"

#include "tessera/Isa/Bundle.h"

#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace tessera::code {

const Symbol *functionAt(llvm::ArrayRef<Symbol> symbols, uint32_t address) {
  const Symbol *best = nullptr;
  auto rank = [](const Symbol &symbol) {
    return std::tuple(symbol.kind == Symbol::Kind::Function, symbol.address, symbol.bytes);
  };
  for (const Symbol &symbol : symbols) {
    const bool holds = symbol.kind != Symbol::Kind::Data && symbol.address <= address &&
                       (symbol.bytes == 0 || address - symbol.address < symbol.bytes);
    if (holds && (!best || rank(symbol) > rank(*best)))
      best = &symbol;
  }
  return best;
}

std::vector<Symbol> inferFunctions(Arch arch, llvm::ArrayRef<uint8_t> text) {
  std::set<uint32_t> starts{0};
  std::vector<bool> isSeen(text.size());
  for (std::vector<uint32_t> pending{0}; !pending.empty();) {
    uint32_t address = pending.back();
    pending.pop_back();
    for (int left = -1; left-- != 0 && address < text.size() && !isSeen[address];) {
      isSeen[address] = true;
      const std::optional<Bundle> bundle = decode(*InstructionSet::of(arch), text.slice(address));
      if (!bundle)
        break;
      for (const Instruction &instruction : bundle->instructions)
        if (const std::optional<uint32_t> target = targetOf(instruction)) {
          pending.push_back(*target);
          if (instruction.form->mnemonic == "jl")
            starts.insert(*target);
        }
      if (bundle->alwaysLeaves())
        left = kDelaySlots;
      address += bundle->bytes();
    }
  }
  std::vector<Symbol> functions;
  for (uint32_t start : starts)
    functions.push_back({llvm::formatv("function_{0:x-4}", start), Symbol::Kind::Function, start});
  return functions;
}

} // namespace tessera::code
