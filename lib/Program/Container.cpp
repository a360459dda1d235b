#include "tessera/Program/Container.h"

#include "tessera/Formats/CoreElf.h"
#include "tessera/Formats/Pdi.h"
#include "tessera/Formats/ProgramMemory.h"
#include "tessera/Program/ReadProgram.h"
#include "tessera/Program/TraceRegions.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/ParseInteger.h"
#include "tessera/Support/ReadFileAs.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera {
namespace {

Error cannotLoad(StringRef name, Error cause) {
  return makeError("cannot load {0}: {1}", name, toString(std::move(cause)));
}

Expected<const XclbinPdi &> choosePdi(const Xclbin &xclbin, StringRef name, StringRef choice) {
  const SequenceName wanted = SequenceName::parse(choice);
  std::set<const XclbinPdi *> fitting;
  std::vector<StringRef> names;
  for (const XclbinKernel &kernel : xclbin.kernels)
    if (const XclbinPdi *pdi = xclbin.pdiOf(kernel)) {
      names.push_back(kernel.name);
      if (choice.empty() ||
          kernel.name == (wanted.device.empty() ? wanted.sequence : wanted.device))
        fitting.insert(pdi);
    }
  if (fitting.size() == 1)
    return **fitting.begin();
  if (names.empty() && choice.empty() && xclbin.partition.pdis.size() == 1)
    return xclbin.partition.pdis.front();
  if (names.empty())
    return makeError("{0} has no kernel with a PDI", name);
  return makeError("{0} has {1}; give --sequence one of {2}", name,
                   fitting.empty() ? "no kernel '" + choice.str() + "'" : "several kernels",
                   join(names, ", "));
}

Expected<Program> programOfXclbin(StringRef bytes, StringRef name, ControlCode code,
                                  StringRef choice) {
  Expected<Xclbin> xclbin = readXclbin(bytes);
  if (!xclbin)
    return cannotLoad(name, xclbin.takeError());
  Expected<const XclbinPdi &> pdi = choosePdi(*xclbin, name, choice);
  if (!pdi)
    return pdi.takeError();
  Expected<Program> program = readProgram(*xclbin, name);
  if (program)
    program->sequences = {sequenceFor(*program, std::move(code), imageOf(*xclbin, *pdi))};
  return program;
}

Expected<Program> programOfPdi(StringRef bytes, StringRef name, ControlCode code,
                               StringRef choice) {
  if (!choice.empty())
    return makeError("{0} is a PDI, which has no kernels or sequences to choose from", name);
  Program program;
  // A stream that loads one PDI means this one.
  const std::set<uint32_t> loaded = Sequence{.stream = code.stream}.loadedImages();
  const uint32_t id = loaded.size() == 1 ? *loaded.begin() : UINT32_MAX;
  if (Error problem = readPdi(bytes).moveInto(program.images[id].configuration))
    return cannotLoad(name, std::move(problem));
  program.device = deviceOfCode(program.images[id].configuration);
  program.sequences = {sequenceFor(program, std::move(code), id)};
  return program;
}

Expected<Program> programOfFullElf(StringRef bytes, StringRef name, StringRef choice) {
  Expected<FullElf> elf = readFullElf(bytes);
  if (!elf)
    return cannotLoad(name, elf.takeError());
  Expected<Program> program = readProgram(*elf, name);
  if (!program)
    return program;
  if (program->sequences.empty())
    return makeError("{0} has no sequence, so there is nothing to launch", name);
  Expected<const Sequence &> chosen = program->sequence(choice);
  if (!chosen)
    return chosen.takeError();
  program->sequences = {*chosen};
  return program;
}

Expected<Program> programOfAny(StringRef bytes, StringRef name, std::optional<ControlCode> code,
                               StringRef choice) {
  switch (elfKindOf(bytes)) {
  case ElfKind::Core:
    if (Error damage = readCoreElf(bytes).takeError())
      return makeError("{0} is no design and no container: {1}", name, toString(std::move(damage)));
    return makeError("{0} is the program of one core; run a design that names it as a core's "
                     "elf_file, or the xclbin that holds it",
                     name);
  case ElfKind::Instructions:
    return makeError("{0} holds only instructions; run its xclbin, with this file as --insts",
                     name);
  case ElfKind::Full:
    if (code)
      return makeError("{0} is a full ELF, which holds its own instructions; leave out --insts",
                       name);
    return programOfFullElf(bytes, name, choice);
  case ElfKind::None:
    break;
  }
  if (!code)
    return makeError("{0} holds no instructions; give the stream that was built with it as "
                     "--insts FILE",
                     name);
  return (looksLikePdi(bytes) ? programOfPdi : programOfXclbin)(bytes, name, std::move(*code),
                                                                choice);
}

/// False if the program loads no core with this code.
bool nameCoresThatRun(const code::CoreCode &code, Program &program) {
  // Loaders round each segment up to whole words, with whatever follows it in the file.
  const auto isSame = [&](const ProgramMemory &memory) {
    return memory.bytes.size() == alignTo(code.text.size(), kWordBytes) &&
           all_of(zip(code.text, memory.bytes), [](auto pair) {
             return std::get<0>(pair) == std::get<1>(pair) || std::get<0>(pair) == 0;
           });
  };
  bool isLoaded = false;
  for (DeviceImage &image : make_second_range(program.images))
    for (const ProgramMemory &memory : programsWritten(image.configuration, *program.device))
      if (isSame(memory)) {
        nameFunctions(code.symbols, memory.tile, image.names);
        isLoaded = true;
      }
  return isLoaded;
}

Error addSymbols(StringRef path, Program &program) {
  std::optional<code::CoreCode> code;
  if (Error error = readFileAs(path, readCoreCode, code))
    return error;
  if (!code || !nameCoresThatRun(*code, program))
    return makeError("no core runs the program in '{0}'; give --symbols an ELF of the same build",
                     path);
  return Error::success();
}

size_t scratchpadWordsOf(const InstructionStream &stream) {
  size_t words = 0;
  for (const Instruction &instruction : stream.instructions)
    if (const auto *create = std::get_if<CreateScratchpad>(&instruction))
      words = std::max<size_t>(words, divideCeil(create->sizeBytes, kWordBytes));
  return words;
}

/// A container knows no parameter's name or type, so each is a word of the scratchpad.
Error fillScratchpad(const std::map<std::string, std::string> &parameters, Sequence &sequence) {
  std::vector<uint32_t> &words = sequence.scratchpad;
  for (const auto &[name, text] : parameters) {
    unsigned index = 0;
    int64_t value = 0;
    if (!parseInteger(name, index) || index >= kScratchpadWords || !parseInteger(text, value) ||
        !(isInt<kWordBits>(value) || isUInt<kWordBits>(value)))
      return makeError("for a container, --param takes the index of a scratchpad word, from 0 to "
                       "{0}, and its 32 bits; not '{1}={2}'",
                       kScratchpadWords - 1, name, text);
    if (const size_t made = scratchpadWordsOf(sequence.stream); index >= made)
      return makeError("--param {0} would have no effect, since the instructions read {1} words "
                       "of the scratchpad",
                       index, made);
    words.resize(std::max<size_t>(words.size(), index + 1));
    words[index] = value;
  }
  return Error::success();
}

} // namespace

bool isContainer(StringRef bytes) {
  return looksLikeXclbin(bytes) || looksLikePdi(bytes) || elfKindOf(bytes) != ElfKind::None;
}

Expected<Program> readContainer(StringRef bytes, StringRef name, ContainerRequest request) {
  Expected<Program> program = programOfAny(bytes, name, std::move(request.code), request.sequence);
  if (!program)
    return program;
  Sequence &sequence = program->sequences.front();
  if (Error problem = settleDevice(*program, sequence.stream, name))
    return problem;
  for (const std::string &path : request.symbols)
    if (Error problem = addSymbols(path, *program))
      return problem;
  if (Error problem = fillScratchpad(request.parameters, sequence))
    return problem;
  std::set<uint32_t> used = sequence.loadedImages();
  if (sequence.image)
    used.insert(*sequence.image);
  for (const auto &[id, image] : program->images)
    if (used.contains(id) && sequence.traceRegions.empty())
      sequence.traceRegions =
          traceRegionsIn(*program->device, image.configuration, sequence.stream);
  return program;
}

void nameFunctions(ArrayRef<code::Symbol> symbols, TileCoord tile, sim::DesignNames &names) {
  // Which function holds an address can change only where a symbol starts or ends.
  constexpr uint32_t kBeyondAnyProgram = 0x100000;
  std::set<uint32_t> edges{kBeyondAnyProgram};
  for (const code::Symbol &symbol : symbols)
    if (symbol.kind != code::Symbol::Kind::Data)
      edges.insert({symbol.address, symbol.address + symbol.bytes});
  for (const auto [start, end] : zip(edges, drop_begin(edges)))
    if (const code::Symbol *function = code::functionAt(symbols, start))
      names.parts.push_back({sim::NamedPart::Kind::Function,
                             tile,
                             static_cast<int>(start),
                             function->name,
                             {},
                             static_cast<int>(end - start)});
}

} // namespace tessera
