#include "ElfReader.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::ELF;

namespace tessera {
namespace {

using File = object::ELF32LEFile;

Error readSymbols(const File &file, const File::Elf_Shdr &table,
                  std::vector<ElfContents::Symbol> &symbols) {
  auto entries = file.symbols(&table);
  if (!entries)
    return entries.takeError();
  auto names = file.getStringTableForSymtab(table);
  if (!names)
    return names.takeError();
  for (const File::Elf_Sym &entry : *entries) {
    symbols.push_back({entry});
    if (Error problem = entry.getName(*names).moveInto(symbols.back().name))
      return problem;
  }
  return Error::success();
}

Error readSection(const File &file, const File::Elf_Shdr &header, ElfContents::Section &section) {
  if (Error problem = file.getSectionName(header).moveInto(section.name))
    return problem;
  if (header.sh_type == SHT_NOBITS)
    return Error::success();
  auto bytes = file.getSectionContents(header);
  if (!bytes)
    return bytes.takeError();
  section.bytes = toStringRef(*bytes);
  if (header.sh_type == SHT_RELA)
    return file.relas(header).moveInto(section.relocations);
  if (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM)
    return readSymbols(file, header, section.symbols);
  return Error::success();
}

Expected<ElfContents> readContents(StringRef bytes) {
  Expected<File> file = File::create(bytes);
  if (!file)
    return file.takeError();
  ElfContents contents{file->getHeader()};
  if (contents.header.e_phoff % alignof(File::Elf_Phdr))
    return makeError("its program headers are misaligned");
  if (Error problem = file->program_headers().moveInto(contents.segments))
    return problem;
  auto headers = file->sections();
  if (!headers)
    return headers.takeError();
  for (const File::Elf_Shdr &header : *headers) {
    contents.sections.push_back({header});
    if (Error problem = readSection(*file, header, contents.sections.back()))
      return problem;
  }
  return contents;
}

} // namespace

Expected<ElfContents> ElfContents::read(StringRef bytes) {
  if (!bytes.starts_with(ElfMagic))
    return makeError("not an ELF file");
  if (object::getElfArchType(bytes) != std::pair<uint8_t, uint8_t>(ELFCLASS32, ELFDATA2LSB))
    return makeError("not a 32-bit little-endian ELF file, as those for the device are");
  Expected<ElfContents> contents = readContents(bytes);
  if (!contents)
    return makeError("the ELF file is cut off or corrupt: {0}", toString(contents.takeError()));
  return contents;
}

const ElfContents::Section *ElfContents::section(StringRef name) const {
  auto found = find_if(sections, [&](const Section &entry) { return entry.name == name; });
  return found == sections.end() ? nullptr : &*found;
}

const ElfContents::Section *ElfContents::section(uint32_t index) const {
  return index < sections.size() ? &sections[index] : nullptr;
}

const ElfContents::Symbol *ElfContents::symbol(const Section &user, uint32_t index) const {
  const Section *table = section(user.sh_link);
  return table && index < table->symbols.size() ? &table->symbols[index] : nullptr;
}

} // namespace tessera
