#include "ElfBuilder.h"

#include "Records.h"

using namespace llvm;
using namespace llvm::ELF;

namespace tessera {

constexpr uint32_t kTableAlignment = 4;
constexpr uint32_t kSegmentAlignment = 16;

static uint32_t addName(std::string &names, StringRef name) {
  return appendAligned(names, name.str() + '\0', 1);
}

static bool isLoaded(const ElfBuilder::Section &section) {
  return section.header.sh_type == SHT_PROGBITS && (section.header.sh_flags & SHF_ALLOC);
}

uint32_t ElfBuilder::SymbolTable::add(StringRef name, uint8_t type, uint32_t section, uint32_t size,
                                      uint32_t value) {
  Elf32_Sym symbol{.st_name = addName(names, name),
                   .st_value = value,
                   .st_size = size,
                   .st_shndx = static_cast<Elf32_Half>(section)};
  symbol.setBindingAndType(STB_GLOBAL, type);
  symbols.push_back(symbol);
  return symbols.size() - 1;
}

uint32_t ElfBuilder::add(std::string name, uint32_t type, std::string bytes, uint32_t flags) {
  Section section{std::move(name), std::move(bytes), {.sh_type = type, .sh_flags = flags}};
  section.header.sh_addralign = isLoaded(section) ? kSegmentAlignment : kTableAlignment;
  sections.push_back(std::move(section));
  return sections.size() - 1;
}

uint32_t ElfBuilder::add(const SymbolTable &table, uint32_t type) {
  bool isDynamic = type == SHT_DYNSYM;
  uint32_t names = add(isDynamic ? ".dynstr" : ".strtab", SHT_STRTAB, table.names);
  uint32_t symbols =
      add(isDynamic ? ".dynsym" : ".symtab", type, bytesOfRecords<Elf32_Sym>(table.symbols).str());
  header(symbols).sh_link = names;
  header(symbols).sh_info = 1; // The first symbol that is not local.
  header(symbols).sh_entsize = sizeof(Elf32_Sym);
  return symbols;
}

std::string ElfBuilder::finish(uint16_t machine, uint8_t osAbi, uint8_t abiVersion,
                               uint32_t flags) {
  uint32_t nameSection = add(".shstrtab", SHT_STRTAB, "");
  for (Section &section : sections)
    section.header.sh_name = addName(sections[nameSection].bytes, section.name);

  Elf32_Ehdr file{
      .e_ident = {0x7F, 'E', 'L', 'F', ELFCLASS32, ELFDATA2LSB, EV_CURRENT, osAbi, abiVersion},
      .e_type = ET_EXEC,
      .e_machine = machine,
      .e_version = EV_CURRENT,
      .e_phoff = sizeof(Elf32_Ehdr),
      .e_flags = flags,
      .e_ehsize = sizeof(Elf32_Ehdr),
      .e_phentsize = sizeof(Elf32_Phdr),
      .e_phnum = static_cast<Elf32_Half>(count_if(sections, isLoaded)),
      .e_shentsize = sizeof(Elf32_Shdr),
      .e_shnum = static_cast<Elf32_Half>(sections.size()),
      .e_shstrndx = static_cast<Elf32_Half>(nameSection)};
  std::string bytes(file.e_phoff + file.e_phnum * sizeof(Elf32_Phdr), '\0');
  size_t nextSegment = file.e_phoff;
  std::vector<Elf32_Shdr> headers(1);
  for (Section &section : drop_begin(sections)) {
    Elf32_Shdr &entry = section.header;
    entry.sh_offset = appendAligned(bytes, section.bytes, entry.sh_addralign);
    entry.sh_size = section.bytes.size();
    headers.push_back(entry);
    if (!isLoaded(section))
      continue;
    uint32_t access = PF_R | (entry.sh_flags & SHF_EXECINSTR ? PF_X : PF_W);
    overwrite(bytes, nextSegment,
              Elf32_Phdr{PT_LOAD, entry.sh_offset, entry.sh_addr, entry.sh_addr, entry.sh_size,
                         entry.sh_size, access,
                         entry.sh_addr % entry.sh_addralign ? 1 : entry.sh_addralign});
    nextSegment += sizeof(Elf32_Phdr);
  }
  file.e_shoff = appendAligned(bytes, bytesOfRecords<Elf32_Shdr>(headers), kTableAlignment);
  overwrite(bytes, 0, file);
  return bytes;
}

} // namespace tessera
