#include "ControlElfLayout.h"
#include "Records.h"
#include "Relocations.h"
#include "tessera/Formats/ControlElf.h"
#include "tessera/Formats/ElfReader.h"
#include "tessera/Support/Error.h"

using namespace llvm;
using namespace llvm::ELF;

namespace tessera {
namespace {
using namespace control_elf;
using Section = ElfContents::Section;

Error corrupt(const Twine &what) {
  return makeError("the ELF file {0}; it is corrupt", what.str());
}

StringRef bytesOfSection(const ElfContents &elf, StringRef name) {
  const Section *section = elf.section(name);
  return section ? section->bytes : "";
}

/// Another tool's UID is a digest of something else.
Error checkUid(const ElfContents &elf, StringRef bytes) {
  if (!elf.section(kProvenanceSection))
    return Error::success();
  StringRef uid = bytesOfSection(elf, kUidSection).substr(kNoteHeaderBytes);
  if (uid.size() != sizeof(Uuid))
    return corrupt("has lost its UID");
  std::string cleared = bytes.str();
  overwrite(cleared, uid.data() - bytes.data(), Uuid{});
  if (uid != bytesOfRecord(uuidOf(cleared)))
    return corrupt("does not match its UID");
  return Error::success();
}

Expected<ElfContents> open(StringRef bytes, ElfKind kind, StringRef kindName) {
  Expected<ElfContents> elf = ElfContents::read(bytes);
  if (!elf)
    return elf;
  if (elfKindOf(bytes) != kind)
    return makeError("the ELF file is not {0}: it has OS/ABI {1:x} and ABI version {2:x}", kindName,
                     elf->header.e_ident[EI_OSABI], elf->header.e_ident[EI_ABIVERSION]);
  if (Error problem = checkUid(*elf, bytes))
    return problem;
  return elf;
}

/// The argument of the patch whose relocation names the packets.
Expected<uint32_t> packetArgument(const ElfContents &elf, const Section &code,
                                  const InstructionStream &stream) {
  Expected<RelocatableStream> sites = makeRelocatable(stream);
  if (!sites)
    return sites.takeError();
  for (const Section &table : elf.sections)
    for (const auto &entry : table.relocations) {
      const ElfContents::Symbol *symbol = elf.symbol(table, entry.getSymbol(false));
      if (!symbol || !symbol->name.starts_with(kPacketSymbol) ||
          elf.section(symbol->st_shndx) != &code)
        continue;
      for (const Relocation &site : sites->relocations)
        if (site.offsetBytes == entry.r_offset)
          return site.index;
    }
  return corrupt("has control packets that no instruction sends");
}

Expected<ControlCode> readCode(const ElfContents &elf, ArrayRef<const Section *> sections) {
  auto find = [&](StringRef name) -> const Section * {
    auto found = find_if(sections, [&](const Section *entry) {
      return entry && entry->name.starts_with(name) && !entry->bytes.empty();
    });
    return found == sections.end() ? nullptr : *found;
  };
  const Section *text = find(kCodeSection);
  if (!text)
    return corrupt("lacks a " + kCodeSection + " section");
  auto words = toWords(text->bytes, text->name);
  if (!words)
    return words.takeError();
  ControlCode code;
  if (Error problem = readInstructionStream(*words).moveInto(code.stream))
    return problem;
  if (const Section *data = find(kPacketSection)) {
    code.packets = PacketBuffer{0};
    if (Error problem = toWords(data->bytes, data->name).moveInto(code.packets->words))
      return problem;
    if (Error problem = packetArgument(elf, *text, code.stream).moveInto(code.packets->argument))
      return problem;
  }
  return code;
}

Expected<ElfKernel> demangle(StringRef symbol) {
  StringRef rest = symbol;
  uint32_t length = 0;
  if (rest.consume_front("_Z") && !rest.consumeInteger(10, length) && length <= rest.size()) {
    StringRef arguments = rest.substr(length);
    size_t buffers = arguments.count(kMangledBuffer);
    if (buffers * kMangledBuffer.size() == arguments.size())
      return ElfKernel{rest.take_front(length).str(), static_cast<int>(buffers)};
  }
  return makeError("the ELF file's kernel '{0}' is not a function of buffers alone", symbol);
}

Error addSequence(const ElfContents &elf, const Section &group, std::vector<ElfKernel> &kernels) {
  const ElfContents::Symbol *name = elf.symbol(group, group.sh_info);
  const ElfContents::Symbol *signature = name ? elf.symbol(group, name->st_shndx) : nullptr;
  if (!signature)
    return corrupt("has a sequence without a kernel");
  Expected<ElfKernel> kernel = demangle(signature->name);
  if (!kernel)
    return kernel.takeError();
  auto members = toWords(group.bytes.substr(sizeof(uint32_t)), group.name);
  if (!members)
    return members.takeError();
  std::vector<const Section *> sections;
  for (uint32_t member : *members)
    sections.push_back(elf.section(member));
  Expected<ControlCode> code = readCode(elf, sections);
  if (!code)
    return code.takeError();
  code->name = name->name;
  auto known = find_if(kernels, [&](const ElfKernel &other) { return other.name == kernel->name; });
  ElfKernel &owner = known != kernels.end() ? *known : kernels.emplace_back(std::move(*kernel));
  owner.sequences.push_back(std::move(*code));
  return Error::success();
}

} // namespace

ElfKind elfKindOf(StringRef bytes) {
  if (!bytes.starts_with(ElfMagic))
    return ElfKind::None;
  if (bytes.size() < EI_NIDENT)
    return ElfKind::Core;
  auto osAbi = static_cast<uint8_t>(bytes[EI_OSABI]);
  if (osAbi == kOsAbi)
    return static_cast<uint8_t>(bytes[EI_ABIVERSION]) < kFullAbiVersion ? ElfKind::Instructions
                                                                        : ElfKind::Full;
  return osAbi == kEarlierFullOsAbi ? ElfKind::Full : ElfKind::Core;
}

Expected<InstructionElf> readInstructionElf(StringRef bytes) {
  Expected<ElfContents> elf = open(bytes, ElfKind::Instructions, "an instruction ELF");
  if (!elf)
    return elf.takeError();
  auto code = readCode(*elf, {elf->section(kCodeSection), elf->section(kPacketSection)});
  if (!code)
    return code.takeError();
  return InstructionElf{std::move(*code),
                        decodeProvenance(bytesOfSection(*elf, kProvenanceSection))};
}

Expected<FullElf> readFullElf(StringRef bytes) {
  Expected<ElfContents> elf = open(bytes, ElfKind::Full, "a full ELF");
  if (!elf)
    return elf.takeError();
  RecordReader note(bytesOfSection(*elf, kColumnsSection));
  FullElf full{.columns = note.at<int>(kNoteHeaderBytes),
               .provenance = decodeProvenance(bytesOfSection(*elf, kProvenanceSection)),
               .payload = decodePayload(bytesOfSection(*elf, kPayloadSection))};
  if (note.isBroken())
    return corrupt("does not say how many columns it needs");
  for (const Section &section : elf->sections) {
    auto [stem, number] = section.name.rsplit('.');
    if (uint32_t id = 0; stem == kPdiSection && !number.getAsInteger(10, id))
      full.pdis[id] = section.bytes;
    else if (section.sh_type == SHT_GROUP)
      if (Error problem = addSequence(*elf, section, full.kernels))
        return problem;
  }
  return full;
}

} // namespace tessera
