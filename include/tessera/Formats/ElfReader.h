// The sections, symbols and relocations of an ELF file, checked once and then plain data.
#pragma once

#include "llvm/Object/ELFTypes.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace tessera {

/// Points into the file's bytes.
template <typename ElfTypes>
struct BasicElfContents {
  using Types = ElfTypes;

  struct Symbol : Types::Sym {
    llvm::StringRef name;
  };

  struct Section : Types::Shdr {
    llvm::StringRef name;
    llvm::StringRef bytes;
    std::vector<Symbol> symbols;
    llvm::ArrayRef<typename Types::Rela> relocations;
  };

  Types::Ehdr header;
  llvm::ArrayRef<typename Types::Phdr> segments;
  std::vector<Section> sections;

  static llvm::Expected<BasicElfContents> read(llvm::StringRef bytes);

  // These give null for what does not exist.

  const Section *section(llvm::StringRef name) const {
    const auto found =
        llvm::find_if(sections, [&](const Section &entry) { return entry.name == name; });
    return found == sections.end() ? nullptr : &*found;
  }
  const Section *section(uint32_t index) const {
    return index < sections.size() ? &sections[index] : nullptr;
  }
  /// In the table that `user` links to.
  const Symbol *symbol(const Section &user, uint32_t index) const {
    const Section *table = section(user.sh_link);
    return table && index < table->symbols.size() ? &table->symbols[index] : nullptr;
  }
};

/// A file for the device.
using ElfContents = BasicElfContents<llvm::object::ELF32LE>;
using HostElf = BasicElfContents<llvm::object::ELF64LE>;

} // namespace tessera
