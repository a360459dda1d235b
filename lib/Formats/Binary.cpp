#include "tessera/Formats/Binary.h"

#include "EarlyStream.h"
#include "tessera/Device/Fields.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Formats/ControlElf.h"
#include "tessera/Formats/CoreElf.h"
#include "tessera/Formats/Disassembler.h"
#include "tessera/Formats/Pdi.h"
#include "tessera/Formats/ProgramMemory.h"
#include "tessera/Formats/WordFile.h"
#include "tessera/Formats/Xclbin.h"
#include "tessera/Isa/Listing.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera {
namespace {

/// Control packets have no file header, but the first is a stream header with no source tile.
bool looksLikeControlPackets(ArrayRef<uint32_t> words) {
  uint32_t allowed = fields::packet_header::kId.mask() | fields::packet_header::kType.mask();
  return !words.empty() && words[0] == withOddParity(words[0] & allowed);
}

class Reader {
public:
  Error read(StringRef bytes) {
    if (bytes.empty())
      return makeError("the file is empty");
    if (looksLikeXclbin(bytes))
      return xclbin(bytes);
    if (looksLikePdi(bytes))
      return part("", readPdi(bytes));
    switch (elfKindOf(bytes)) {
    case ElfKind::Core:
      return coreElf(bytes);
    case ElfKind::Instructions:
      return instructionElf(bytes);
    case ElfKind::Full:
      return fullElf(bytes);
    case ElfKind::None:
      break;
    }
    Expected<std::vector<uint32_t>> words = wordsOfFile(bytes);
    if (!words)
      return words.takeError();
    if (looksLikeCdo(*words))
      return part("", readCdo(*words));
    if (looksLikeControlPackets(*words) && !looksLikeEarlyStream(*words))
      return part("", readControlPackets(*words));
    return part("", readInstructionStream(*words));
  }

  Binary binary;

private:
  template <typename... Args>
  void fact(const char *format, Args &&...args) {
    binary.facts.push_back(formatv(format, std::forward<Args>(args)...));
  }

  template <typename Content>
  Error part(std::string name, Expected<Content> content) {
    if (!content && !name.empty())
      return makeError("in {0}, {1}", name, toString(content.takeError()));
    if (!content)
      return content.takeError();
    binary.parts.push_back({std::move(name), std::move(*content)});
    return Error::success();
  }

  void extras(const std::optional<Provenance> &provenance, const std::optional<Payload> &payload) {
    if (provenance)
      fact("built by Tessera {0} with: {1}", provenance->version, provenance->flags);
    if (payload)
      fact("simulator payload of version {0}, {1} bytes", payload->version, payload->bytes.size());
  }

  Error xclbin(StringRef bytes) {
    Expected<Xclbin> file = readXclbin(bytes);
    if (!file)
      return file.takeError();
    fact("xclbin {0}", formatUuid(cantFail(readXclbinOutline(bytes)).uuid));
    extras(file->provenance, file->payload);
    const XclbinPartition &partition = file->partition;
    fact("partition of {0} columns, starting at column {1:$[ or ]}", partition.columns,
         make_range(partition.startColumns.begin(), partition.startColumns.end()));
    for (const XclbinKernel &kernel : file->kernels)
      fact("kernel {0}:{1}({2}) with id {3:x}", kernel.name, kernel.instance,
           join(map_range(kernel.arguments, [](const KernelArgument &one) { return one.name; }),
                ", "),
           kernel.id);
    for (const XclbinPdi &pdi : partition.pdis)
      if (Error problem = part(formatv("PDI {0} of kernel {1:@[x]}", formatUuid(pdi.uuid),
                                       make_range(pdi.kernelIds.begin(), pdi.kernelIds.end())),
                               readPdi(pdi.image)))
        return problem;
    return Error::success();
  }

  Error code(const std::string &name, ControlCode &code) {
    binary.parts.push_back({name, std::move(code.stream)});
    if (!code.packets)
      return Error::success();
    return part(formatv("argument {0} of {1}", code.packets->argument, name),
                readControlPackets(code.packets->words));
  }

  Error instructionElf(StringRef bytes) {
    Expected<InstructionElf> file = readInstructionElf(bytes);
    if (!file)
      return file.takeError();
    fact("instruction ELF");
    extras(file->provenance, std::nullopt);
    return code("the sequence", file->code);
  }

  Error fullElf(StringRef bytes) {
    Expected<FullElf> file = readFullElf(bytes);
    if (!file)
      return file.takeError();
    fact("full ELF for {0} columns", file->columns);
    extras(file->provenance, file->payload);
    for (const auto &[id, image] : file->pdis)
      if (Error problem = part("PDI " + utostr(id), readPdi(image)))
        return problem;
    for (ElfKernel &kernel : file->kernels) {
      fact("kernel {0} with {1} buffers", kernel.name, kernel.buffers);
      for (ControlCode &sequence : kernel.sequences)
        if (Error problem = code("sequence " + kernel.name + ":" + sequence.name, sequence))
          return problem;
    }
    return Error::success();
  }

  Error coreElf(StringRef bytes) {
    if (Error problem = readCoreCode(bytes).moveInto(binary.code))
      return problem;
    if (binary.code && isUnlinkedObject(bytes)) {
      fact("object that is not linked: an address that the linker fills in shows as 0");
      return Error::success();
    }
    Expected<CoreElf> file = readCoreElf(bytes);
    if (!file)
      return file.takeError();
    fact("core ELF");
    for (const CoreElf::Segment &segment : file->segments)
      fact("segment of {0} bytes at {1:x}", segment.sizeBytes, segment.address);
    if (file->stack)
      fact("stack of {0} bytes for {1}", file->stack->bytes, join(file->stack->chain, " > "));
    return Error::success();
  }
};

/// Control packets do not say which column they are for.
std::vector<ProgramMemory> programsIn(const BinaryPart &part, const Device &device) {
  if (const auto *steps = std::get_if<Configuration>(&part.content))
    return programsWritten(*steps, device);
  if (const auto *stream = std::get_if<InstructionStream>(&part.content))
    return programsWritten(stream->instructions, device);
  return {};
}

void printPrograms(ArrayRef<ProgramMemory> programs, Arch arch, raw_ostream &os) {
  for (const ProgramMemory &program : programs) {
    os << formatv("\n; program of core {0}", program.tile);
    const ProgramMemory *first =
        find_if(programs, [&](const ProgramMemory &other) { return other.bytes == program.bytes; });
    if (program.isStandIn()) {
      os << ": a stand-in for the simulator's host code\n";
    } else if (first != &program) {
      os << formatv(": the same as that of {0}\n", first->tile);
    } else {
      os << formatv(", {0} bytes\n", program.bytes.size());
      code::printListing({arch, program.bytes, {}, code::inferFunctions(arch, program.bytes)}, os);
    }
  }
}

} // namespace

const Device *Binary::device() const {
  for (const BinaryPart &part : parts)
    if (const auto *stream = std::get_if<InstructionStream>(&part.content))
      return stream->device();
  for (const BinaryPart &part : parts)
    if (const auto *steps = std::get_if<Configuration>(&part.content))
      if (const Device *device = deviceOfCode(*steps))
        return device;
  return nullptr;
}

Expected<Binary> readBinary(StringRef bytes) {
  Reader reader;
  if (Error problem = reader.read(bytes))
    return problem;
  return std::move(reader.binary);
}

void disassemble(const Binary &binary, const Device &device, raw_ostream &os) {
  auto comment = [&](StringRef text) {
    for (StringRef line : split(text, '\n'))
      os << "; " << line << '\n';
  };
  llvm::for_each(binary.facts, comment);
  if (binary.code)
    code::printListing(*binary.code, os);
  for (const BinaryPart &part : binary.parts) {
    if (!part.name.empty()) {
      os << '\n';
      comment(part.name);
    }
    std::visit([&](const auto &content) { disassemble(content, device, os); }, part.content);
    if (device.arch == Arch::AIE2 || device.arch == Arch::AIE2P)
      printPrograms(programsIn(part, device), device.arch, os);
  }
}

} // namespace tessera
