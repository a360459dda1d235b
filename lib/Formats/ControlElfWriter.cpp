#include "ControlElfLayout.h"
#include "ElfBuilder.h"
#include "Preemption.h"
#include "Records.h"
#include "Relocations.h"
#include "tessera/Formats/ControlElf.h"
#include "tessera/Formats/Xclbin.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::ELF;

namespace tessera {
namespace {
using namespace control_elf;

constexpr uint8_t kShimAddressRelocation = 5;
constexpr uint8_t kWholeAddressRelocation = 8;
constexpr uint32_t kUidNote = 4;
constexpr uint32_t kColumnsNote = 6;

std::string pdiName(uint32_t id) { return formatv("{0}.{1}", kPdiSection, id); }

/// The driver of npu1 would not launch an ELF with the sections for that.
bool isPreemptible(const InstructionStream &stream) {
  return stream.device()->arch == Arch::AIE2P &&
         any_of(stream.instructions, [](const Instruction &instruction) {
           return std::holds_alternative<Preempt>(instruction);
         });
}

class Writer {
public:
  /// `firstArgument` is the number under which hosts pass the first buffer.
  explicit Writer(uint32_t firstArgument) : firstArgument(firstArgument) {}

  /// Returns the new sections. `suffix` follows their names.
  Expected<std::vector<uint32_t>> addCode(const ControlCode &code, const std::string &suffix,
                                          uint32_t flags) {
    Expected<RelocatableStream> stream = makeRelocatable(code.stream);
    if (!stream)
      return stream.takeError();
    std::vector<uint32_t> added{elf.add(kCodeSection.str() + suffix, SHT_PROGBITS,
                                        bytesOfRecords<uint32_t>(stream->words).str(),
                                        flags | SHF_ALLOC | SHF_EXECINSTR)};
    if (code.packets)
      added.push_back(elf.add(kPacketSection.str() + suffix, SHT_PROGBITS,
                              bytesOfRecords<uint32_t>(code.packets->words).str(),
                              flags | SHF_ALLOC | SHF_WRITE));
    for (const Relocation &site : stream->relocations)
      relocate(added.front(), site, symbolOf(site, code));
    if (const Device *device = code.stream.device(); device && isPreemptible(code.stream))
      append_values(added, addCopy(kSaveSection + suffix, streamThatSavesMemTiles(*device), flags),
                    addCopy(kRestoreSection + suffix, streamThatRestoresMemTiles(*device), flags));
    return added;
  }

  uint32_t addNote(StringRef section, uint32_t type, StringRef value) {
    constexpr auto kOwner = std::to_array("XRT");
    Elf32_Nhdr header{kOwner.size(), static_cast<Elf32_Word>(value.size()), type};
    return elf.add(section.str(), SHT_NOTE,
                   (bytesOfRecord(header) + bytesOfRecord(kOwner) + value).str());
  }

  Expected<std::string> finish(uint8_t abiVersion, const std::optional<Provenance> &provenance) {
    uint32_t symbols = elf.add(targets, SHT_DYNSYM);
    uint32_t table = elf.add(".rela.dyn", SHT_RELA, bytesOfRecords<Elf32_Rela>(relocations).str());
    elf.header(table).sh_link = symbols;
    elf.header(table).sh_entsize = sizeof(Elf32_Rela);
    if (provenance)
      elf.add(kProvenanceSection.str(), SHT_PROGBITS, encodeProvenance(*provenance));
    uint32_t uid = addNote(kUidSection, kUidNote, bytesOfRecord(Uuid{}));
    if (elf.size() >= SHN_LORESERVE || !isUInt<24>(relocations.size()))
      return makeError("the ELF would have {0} sections and {1} relocations, past the format's "
                       "limits; build fewer sequences at once",
                       elf.size(), relocations.size());
    std::string bytes = elf.finish(kMachine, kOsAbi, abiVersion);
    overwrite(bytes, elf.header(uid).sh_offset + kNoteHeaderBytes, uuidOf(bytes));
    return bytes;
  }

  ElfBuilder elf;

private:
  /// A symbol's section is the one that is patched, so each relocation has its own.
  void relocate(uint32_t section, const Relocation &site, const std::string &symbol) {
    Elf32_Rela entry{site.offsetBytes, 0, static_cast<Elf32_Sword>(site.addend)};
    entry.setSymbolAndType(targets.add(symbol, STT_OBJECT, section, site.sizeBytes),
                           site.target == Relocation::Target::Argument ? kShimAddressRelocation
                                                                       : kWholeAddressRelocation);
    relocations.push_back(entry);
  }

  /// Of the mem tiles, to or from the driver's buffer.
  uint32_t addCopy(const Twine &name, const InstructionStream &copy, uint32_t flags) {
    RelocatableStream stream = cantFail(makeRelocatable(copy));
    const uint32_t section =
        elf.add(name.str(), SHT_PROGBITS, bytesOfRecords<uint32_t>(stream.words).str(),
                flags | SHF_ALLOC | SHF_EXECINSTR);
    for (Relocation &site : stream.relocations) {
      site.sizeBytes = copy.cols * copy.device()->spec(TileKind::Mem).memoryBytes;
      relocate(section, site, kSavedMemorySymbol.str());
    }
    return section;
  }

  std::string symbolOf(const Relocation &site, const ControlCode &code) const {
    if (site.target == Relocation::Target::Pdi)
      return pdiName(site.index);
    if (site.target == Relocation::Target::Scratchpad)
      return kScratchpadSymbol.str();
    if (code.packets && code.packets->argument == site.index)
      return kPacketSymbol.str();
    return utostr(uint64_t{firstArgument} + site.index);
  }

  uint32_t firstArgument;
  ElfBuilder::SymbolTable targets;
  std::vector<Elf32_Rela> relocations;
};

Expected<ControlCode> withPdiSizes(ControlCode code, const std::map<uint32_t, std::string> &pdis) {
  for (Instruction &instruction : code.stream.instructions) {
    auto *load = std::get_if<LoadPdi>(&instruction);
    if (!load)
      continue;
    auto pdi = pdis.find(load->id);
    if (pdi == pdis.end())
      return makeError("the stream loads PDI {0}, which is not in the ELF; build a full ELF that "
                       "has every device",
                       load->id);
    load->sizeBytes = pdi->second.size();
  }
  return code;
}

std::string mangle(const ElfKernel &kernel) {
  std::string name = "_Z" + utostr(kernel.name.size()) + kernel.name;
  for (int index = 0; index < kernel.buffers; ++index)
    name += kMangledBuffer;
  return name;
}

} // namespace

Expected<std::string> writeInstructionElf(const InstructionElf &elf) {
  if (auto code = withPdiSizes(elf.code, {}); !code)
    return code.takeError();
  Writer writer(XclbinKernel::kLeadingArguments);
  if (auto sections = writer.addCode(elf.code, "", 0); !sections)
    return sections.takeError();
  return writer.finish(kInstructionAbiVersion, elf.provenance);
}

Expected<std::string> writeFullElf(const FullElf &elf) {
  Writer writer(/*firstArgument=*/0);
  for (const auto &[id, image] : elf.pdis)
    writer.elf.add(pdiName(id), SHT_PROGBITS, image, SHF_ALLOC);

  ElfBuilder::SymbolTable names;
  std::vector<uint32_t> groups;
  for (const ElfKernel &kernel : elf.kernels) {
    if (kernel.name.empty() || isDigit(kernel.name.front()))
      return makeError(
          "'{0}' cannot name a kernel in an ELF; start the device's name with a letter",
          kernel.name);
    uint32_t signature = names.add(mangle(kernel), STT_FUNC, SHN_UNDEF);
    for (const ControlCode &sequence : kernel.sequences) {
      std::string suffix = "." + utostr(groups.size());
      Expected<ControlCode> code = withPdiSizes(sequence, elf.pdis);
      auto members = code ? writer.addCode(*code, suffix, SHF_GROUP) : code.takeError();
      if (!members)
        return makeError("in the sequence '{0}:{1}', {2}", kernel.name, sequence.name,
                         toString(members.takeError()));
      members->insert(members->begin(), GRP_COMDAT);
      groups.push_back(
          writer.elf.add(".group" + suffix, SHT_GROUP, bytesOfRecords<uint32_t>(*members).str()));
      // In place of a section, a sequence's symbol names its kernel's symbol.
      writer.elf.header(groups.back()).sh_info = names.add(sequence.name, STT_OBJECT, signature);
    }
  }
  uint32_t symbols = writer.elf.add(names, SHT_SYMTAB);
  for (uint32_t group : groups) {
    writer.elf.header(group).sh_link = symbols;
    writer.elf.header(group).sh_entsize = sizeof(uint32_t);
  }
  writer.addNote(kColumnsSection, kColumnsNote, bytesOfRecord<uint32_t>(elf.columns));
  if (elf.payload)
    writer.elf.add(kPayloadSection.str(), SHT_PROGBITS, encodePayload(*elf.payload));
  return writer.finish(kFullAbiVersion, elf.provenance);
}

} // namespace tessera
