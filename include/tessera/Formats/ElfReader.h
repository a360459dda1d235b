// The sections, symbols and relocations of a 32-bit ELF file, checked once and then plain data.
#pragma once

#include "llvm/Object/ELFTypes.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace tessera {

/// Points into the file's bytes.
struct ElfContents {
  using Types = llvm::object::ELF32LE;

  struct Symbol : Types::Sym {
    llvm::StringRef name;
  };

  struct Section : Types::Shdr {
    llvm::StringRef name;
    llvm::StringRef bytes;
    std::vector<Symbol> symbols;
    llvm::ArrayRef<Types::Rela> relocations;
  };

  Types::Ehdr header;
  llvm::ArrayRef<Types::Phdr> segments;
  std::vector<Section> sections;

  static llvm::Expected<ElfContents> read(llvm::StringRef bytes);

  // These give null for what does not exist.

  const Section *section(llvm::StringRef name) const;
  const Section *section(uint32_t index) const;
  /// In the table that `user` links to.
  const Symbol *symbol(const Section &user, uint32_t index) const;
};

} // namespace tessera
