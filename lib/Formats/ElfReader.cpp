#include "tessera/Formats/ElfReader.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::ELF;

namespace tessera {
namespace {

template <typename Types, typename Symbol>
Error readSymbols(const object::ELFFile<Types> &file, const typename Types::Shdr &table,
                  std::vector<Symbol> &symbols) {
  auto entries = file.symbols(&table);
  if (!entries)
    return entries.takeError();
  auto names = file.getStringTableForSymtab(table);
  if (!names)
    return names.takeError();
  for (const typename Types::Sym &entry : *entries) {
    symbols.push_back({entry});
    if (Error problem = entry.getName(*names).moveInto(symbols.back().name))
      return problem;
  }
  return Error::success();
}

template <typename Types, typename Section>
Error readSection(const object::ELFFile<Types> &file, const typename Types::Shdr &header,
                  Section &section) {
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

template <typename Types>
Expected<BasicElfContents<Types>> readContents(StringRef bytes) {
  auto file = object::ELFFile<Types>::create(bytes);
  if (!file)
    return file.takeError();
  BasicElfContents<Types> contents{file->getHeader()};
  if (contents.header.e_phoff % alignof(typename Types::Phdr))
    return makeError("its program headers are misaligned");
  if (Error problem = file->program_headers().moveInto(contents.segments))
    return problem;
  auto headers = file->sections();
  if (!headers)
    return headers.takeError();
  for (const typename Types::Shdr &header : *headers) {
    contents.sections.push_back({header});
    if (Error problem = readSection(*file, header, contents.sections.back()))
      return problem;
  }
  return contents;
}

} // namespace

template <typename ElfTypes>
Expected<BasicElfContents<ElfTypes>> BasicElfContents<ElfTypes>::read(StringRef bytes) {
  if (!bytes.starts_with(ElfMagic))
    return makeError("not an ELF file");
  constexpr bool kIsWide = ElfTypes::Is64Bits;
  if (object::getElfArchType(bytes) !=
      std::pair<uint8_t, uint8_t>(kIsWide ? ELFCLASS64 : ELFCLASS32, ELFDATA2LSB))
    return makeError("not a {0}-bit little-endian ELF file, as those for the {1} are",
                     kIsWide ? 64 : 32, kIsWide ? "host" : "device");
  auto contents = readContents<ElfTypes>(bytes);
  if (!contents)
    return makeError("the ELF file is cut off or corrupt: {0}", toString(contents.takeError()));
  return contents;
}

template struct BasicElfContents<object::ELF32LE>;
template struct BasicElfContents<object::ELF64LE>;

} // namespace tessera
