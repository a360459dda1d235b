#include "tessera/Program/ReadProgram.h"

#include "tessera/Formats/Pdi.h"
#include "tessera/Formats/ProgramMemory.h"
#include "tessera/Program/SimulatorSection.h"
#include "tessera/Support/Error.h"

namespace tessera {

/// `pdis` are in the container's order, each with the id that its image is to have.
static llvm::Expected<Program>
joinSectionAndPdis(const std::optional<Payload> &section,
                   llvm::ArrayRef<std::pair<uint32_t, llvm::StringRef>> pdis,
                   llvm::StringRef name) {
  llvm::Expected<Program> program = section ? readSimulatorSection(*section) : Program();
  if (!program)
    return makeError("cannot load {0}: {1}", name, llvm::toString(program.takeError()));
  std::map<uint32_t, DeviceImage> described = std::exchange(program->images, {});
  while (!section && described.size() < pdis.size())
    described[described.size()];
  if (described.size() != pdis.size())
    return makeError("{0} has {1} PDIs, but its simulator section describes {2}; build it again",
                     name, pdis.size(), described.size());
  for (auto [pdi, image] : llvm::zip_equal(pdis, llvm::make_second_range(described))) {
    if (llvm::Error error = readPdi(pdi.second).moveInto(image.configuration))
      return makeError("{0}: {1}", name, llvm::toString(std::move(error)));
    if (!program->device)
      program->device = deviceOfCode(image.configuration);
    program->images[pdi.first] = std::move(image);
  }
  return program;
}

llvm::Expected<Program> readProgram(const Xclbin &xclbin, llvm::StringRef name) {
  std::vector<std::pair<uint32_t, llvm::StringRef>> pdis;
  for (const XclbinPdi &pdi : xclbin.partition.pdis)
    pdis.emplace_back(imageOf(xclbin, pdi), pdi.image);
  return joinSectionAndPdis(xclbin.payload, pdis, name);
}

llvm::Expected<Program> readProgram(const FullElf &elf, llvm::StringRef name) {
  const std::vector<std::pair<uint32_t, llvm::StringRef>> pdis(elf.pdis.begin(), elf.pdis.end());
  llvm::Expected<Program> program = joinSectionAndPdis(elf.payload, pdis, name);
  if (!program)
    return program;
  for (const ElfKernel &kernel : elf.kernels)
    for (const ControlCode &code : kernel.sequences) {
      program->sequences.push_back(sequenceFor(*program, code, std::nullopt));
      program->sequences.back().name.device = kernel.name;
    }
  if (!program->device && !program->sequences.empty())
    program->device = widestOfGeneration(program->sequences.front().stream.generation);
  return program;
}

llvm::Error settleDevice(Program &program, const InstructionStream &stream, llvm::StringRef name) {
  const Device *needed = widestOfGeneration(stream.generation);
  if (!needed)
    return makeError("the instructions are for NPU generation {0}, which cannot be simulated",
                     stream.generation);
  if (!program.device)
    program.device = needed;
  if (program.device->arch != needed->arch)
    return makeError("{0} was built for {1}, but the instructions are for {2}; give those that "
                     "were built with it",
                     name, program.device->name, needed->name);
  return llvm::Error::success();
}

uint32_t imageOf(const Xclbin &xclbin, const XclbinPdi &pdi) {
  return UINT32_MAX - (&pdi - xclbin.partition.pdis.data());
}

Sequence sequenceFor(const Program &program, ControlCode code, std::optional<uint32_t> image) {
  Sequence sequence{{"", std::move(code.name)}, image, std::move(code.stream)};
  if (const auto known = program.placesByOutline.find(outlineOf(sequence.stream));
      known != program.placesByOutline.end())
    sequence.places = known->second;
  if (code.packets && code.packets->argument < kMaxArguments)
    sequence.arguments[code.packets->argument].content = std::move(code.packets->words);
  return sequence;
}

} // namespace tessera
