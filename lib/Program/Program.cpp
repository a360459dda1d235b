#include "tessera/Program/Program.h"

#include "tessera/Support/Files.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

namespace tessera {

std::optional<uint64_t> Sequence::declaredBytes(unsigned argument) const {
  const auto declared = arguments.find(argument);
  // The host makes room for a trace beyond the type.
  const bool isTraced = llvm::any_of(traceRegions, [&](const TraceRegion &region) {
    return argument == region.argument || argument == region.patchedAs;
  });
  return declared == arguments.end() || isTraced ? std::nullopt : declared->second.bytes;
}

std::set<uint32_t> Sequence::loadedImages() const {
  std::set<uint32_t> ids;
  for (const Instruction &instruction : stream.instructions)
    if (const auto *load = std::get_if<LoadPdi>(&instruction))
      ids.insert(load->id);
  return ids;
}

llvm::Expected<const Sequence &> Program::sequence(llvm::StringRef choice) const {
  llvm::Expected<size_t> chosen = chooseSequence(
      llvm::map_to_vector<1>(sequences, [](const Sequence &each) { return each.name; }), choice);
  if (!chosen)
    return chosen.takeError();
  return sequences[*chosen];
}

uint64_t outlineOf(const InstructionStream &stream) {
  std::vector<uint32_t> words;
  for (const Instruction &instruction : stream.instructions) {
    words.push_back(instruction.index());
    std::visit(
        [&](const auto &op) {
          if constexpr (requires { requires std::same_as<decltype(op.address), uint32_t>; })
            words.push_back(op.address);
        },
        instruction);
  }
  return llvm::xxh3_64bits(bytesOf(words));
}

} // namespace tessera
