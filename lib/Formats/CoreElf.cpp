#include "tessera/Formats/CoreElf.h"

#include "ElfBuilder.h"
#include "StackNeed.h"
#include "tessera/Formats/ControlElf.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr uint16_t kAieMachine = 0x108;
/// Data lies at this address and above, and code below it.
constexpr uint32_t kFirstDataAddress = 0x40000;
constexpr uint32_t kCoreAddresses = 0x100000;
constexpr size_t kFunctionAlignment = 16;

/// Peano and Chess both put the architecture's number in the header's flags.
std::optional<Arch> archOf(const ElfContents &elf) {
  const auto arch = static_cast<Arch>(elf.header.e_flags.value());
  if (elf.header.e_machine != kAieMachine || (arch != Arch::AIE2 && arch != Arch::AIE2P))
    return std::nullopt;
  return arch;
}

/// `bases` gives the address of each section of an object, whose symbols count from there.
std::vector<code::Symbol> symbolsOf(const ElfContents &elf, ArrayRef<uint32_t> bases = {}) {
  using Kind = code::Symbol::Kind;
  std::vector<code::Symbol> symbols;
  for (const ElfContents::Section &table : elf.sections)
    for (const ElfContents::Symbol &entry : table.symbols) {
      const ElfContents::Section *home = elf.section(entry.st_shndx);
      const bool isCode = home && (home->sh_flags & ELF::SHF_EXECINSTR);
      const uint32_t address =
          entry.st_value + (isCode && !bases.empty() ? bases[entry.st_shndx] : 0);
      // Chess gives the size 1 to its notes of jumps and of each function's last byte.
      const bool isNote = entry.getType() == ELF::STT_NOTYPE && entry.st_size == 1;
      if (entry.name.empty() || entry.getType() > ELF::STT_FUNC || isNote ||
          (!isCode && address < kFirstDataAddress))
        continue;
      const Kind kind = !isCode                            ? Kind::Data
                        : entry.getType() == ELF::STT_FUNC ? Kind::Function
                                                           : Kind::Label;
      symbols.push_back({entry.name.str(), kind, address, entry.st_size});
    }
  return symbols;
}

code::CoreCode codeOfObject(const ElfContents &elf, Arch arch) {
  code::CoreCode code{arch};
  std::vector<uint32_t> bases;
  for (const ElfContents::Section &section : elf.sections) {
    bases.push_back(alignTo(code.text.size(), kFunctionAlignment));
    if ((section.sh_flags & ELF::SHF_EXECINSTR) && bases.back() < kFirstDataAddress) {
      code.text.resize(bases.back());
      append_range(code.text, section.bytes.bytes());
    }
  }
  code.symbols = symbolsOf(elf, bases);
  return code;
}

Expected<code::CoreCode> codeOfProgram(CoreElf elf, Arch arch) {
  code::CoreCode code{arch, {}, {}, std::move(elf.symbols)};
  for (const CoreElf::Segment &segment : elf.segments) {
    if (uint64_t{segment.address} + segment.sizeBytes > kCoreAddresses)
      return makeError("the ELF file's segment at {0:x} lies beyond a core's addresses",
                       segment.address);
    const bool isCode = segment.address < kFirstDataAddress;
    std::vector<uint8_t> &bytes =
        isCode ? code.text : code.data.emplace_back(segment.address).bytes;
    const size_t start = isCode ? segment.address : 0;
    bytes.resize(std::max(bytes.size(), start + segment.sizeBytes));
    copy(segment.bytes, bytes.begin() + start);
  }
  return code;
}

} // namespace

Expected<CoreElf> readCoreElf(StringRef bytes) {
  Expected<ElfContents> contents = ElfContents::read(bytes);
  if (!contents)
    return contents.takeError();
  if (contents->header.e_type != ELF::ET_EXEC || elfKindOf(bytes) != ElfKind::Core)
    return makeError("the ELF file is not a core's linked program");
  CoreElf elf;
  for (const auto &segment : contents->segments) {
    if (segment.p_type != ELF::PT_LOAD || segment.p_memsz == 0)
      continue;
    StringRef data = bytes.substr(segment.p_offset, segment.p_filesz);
    if (data.size() != segment.p_filesz || segment.p_filesz > segment.p_memsz)
      return makeError("the ELF file is cut off or corrupt: it lacks bytes of the segment at {0:x}",
                       segment.p_paddr.value());
    elf.segments.push_back({segment.p_paddr, segment.p_memsz, data.str()});
  }
  if (elf.segments.empty())
    return makeError("the ELF file has nothing to load");
  if (Error problem = measureStack(*contents).moveInto(elf.stack))
    return problem;
  elf.arch = archOf(*contents);
  elf.symbols = symbolsOf(*contents);
  return elf;
}

bool isUnlinkedObject(StringRef bytes) {
  return identify_magic(bytes) == file_magic::elf_relocatable;
}

Expected<std::optional<code::CoreCode>> readCoreCode(StringRef bytes) {
  Expected<ElfContents> contents = ElfContents::read(bytes);
  if (!contents)
    return contents.takeError();
  const std::optional<Arch> arch = archOf(*contents);
  if (!arch)
    return std::nullopt;
  if (isUnlinkedObject(bytes))
    return codeOfObject(*contents, *arch);
  Expected<CoreElf> elf = readCoreElf(bytes);
  if (!elf)
    return elf.takeError();
  return codeOfProgram(std::move(*elf), *arch);
}

std::string writeCoreElf(const code::CoreCode &code) {
  using Kind = code::Symbol::Kind;
  ElfBuilder file;
  const uint32_t text = file.add(".text", ELF::SHT_PROGBITS, toStringRef(code.text).str(),
                                 ELF::SHF_ALLOC | ELF::SHF_EXECINSTR);
  for (const code::CoreCode::Data &data : code.data)
    file.header(file.add(".data", ELF::SHT_PROGBITS, toStringRef(data.bytes).str(),
                         ELF::SHF_ALLOC | ELF::SHF_WRITE))
        .sh_addr = data.address;
  ElfBuilder::SymbolTable table;
  for (const code::Symbol &symbol : code.symbols)
    table.add(symbol.name,
              symbol.kind == Kind::Function ? ELF::STT_FUNC
              : symbol.kind == Kind::Data   ? ELF::STT_OBJECT
                                            : ELF::STT_NOTYPE,
              symbol.kind == Kind::Data ? uint32_t{ELF::SHN_ABS} : text, symbol.bytes,
              symbol.address);
  file.add(table, ELF::SHT_SYMTAB);
  return file.finish(kAieMachine, ELF::ELFOSABI_NONE, 0, static_cast<uint32_t>(code.arch));
}

Expected<std::vector<MemoryImage>> loadCoreElf(const CoreElf &elf, const Device &device,
                                               TileCoord tile) {
  const TileSpec &spec = device.spec(tile);
  SmallVector<Window, 4> windows = device.coreWindows(tile);
  std::vector<MemoryImage> images;
  for (const CoreElf::Segment &segment : elf.segments) {
    uint64_t end = uint64_t{segment.address} + segment.sizeBytes;
    std::string bytes = segment.bytes;
    if (segment.address < device.archSpec().coreWindowBase) {
      if (end > static_cast<uint64_t>(spec.programBytes))
        return makeError("its program takes {0} bytes, but program memory holds {1}; unroll or "
                         "inline less, or split the work between cores",
                         end, spec.programBytes);
      bytes.resize(alignTo(end, kWordBytes) - segment.address);
      images.push_back(
          {device.address(tile, spec.programOffset + segment.address), std::move(bytes)});
      continue;
    }
    const Window *window = find_if(windows, [&](const Window &candidate) {
      return segment.address >= candidate.addressBase &&
             end <= candidate.addressBase + spec.memoryBytes;
    });
    if (window == windows.end())
      return makeError("its {0} bytes of static data at {1:x} do not lie inside a memory that it "
                       "reaches; link the program for this tile, with less data",
                       segment.sizeBytes, segment.address);
    bytes.resize(segment.sizeBytes);
    images.push_back(
        {device.address(window->owner, segment.address - window->addressBase), std::move(bytes)});
  }
  return images;
}

} // namespace tessera
