// Lays out a 32-bit little-endian ELF file.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/BinaryFormat/ELF.h"

#include <string>
#include <vector>

namespace tessera {

class ElfBuilder {
public:
  struct Section {
    std::string name;
    std::string bytes;
    llvm::ELF::Elf32_Shdr header{};
  };

  /// Symbols with the string table that names them.
  class SymbolTable {
  public:
    /// Returns the index of a new global symbol.
    uint32_t add(llvm::StringRef name, uint8_t type, uint32_t section, uint32_t size = 0,
                 uint32_t value = 0);

  private:
    friend ElfBuilder;
    std::vector<llvm::ELF::Elf32_Sym> symbols{1};
    std::string names{'\0'};
  };

  /// Returns the section's index. One with SHF_ALLOC and SHT_PROGBITS also gets a segment.
  uint32_t add(std::string name, uint32_t type, std::string bytes, uint32_t flags = 0);
  /// `type` is SHT_SYMTAB or SHT_DYNSYM.
  uint32_t add(const SymbolTable &table, uint32_t type);
  /// Has its offset once the file is finished.
  llvm::ELF::Elf32_Shdr &header(uint32_t section) { return sections[section].header; }
  size_t size() const { return sections.size(); }

  std::string finish(uint16_t machine, uint8_t osAbi, uint8_t abiVersion, uint32_t flags = 0);

private:
  std::vector<Section> sections{1};
};

} // namespace tessera
