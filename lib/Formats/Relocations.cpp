#include "Relocations.h"

#include "tessera/Support/Error.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr uint32_t kStreamHeaderWords = 4;
/// In both `load_pdi` and `create_scratchpad`.
constexpr uint32_t kAddressFieldBytes = 8;
// A shim descriptor's address lies in its words 1 and 2.
constexpr uint32_t kLowAddressBits = 0xFFFFFFFC;
constexpr uint32_t kHighAddressBits = 0x0000FFFF;
constexpr uint64_t kAddendBits = 0x7FFFFFFF;

class Relocator {
public:
  Error add(const Instruction &instruction) {
    auto start = static_cast<uint32_t>(result.words.size() * kWordBytes);
    encodeInstruction(instruction, result.words);
    if (const auto *block = std::get_if<BlockWrite>(&instruction))
      remember(*block);
    else if (const auto *load = std::get_if<LoadPdi>(&instruction))
      result.relocations.push_back({Relocation::Target::Pdi, load->id, start + kAddressFieldBytes});
    else if (const auto *pad = std::get_if<CreateScratchpad>(&instruction))
      result.relocations.push_back(
          {Relocation::Target::Scratchpad, 0, start + kAddressFieldBytes, 0, pad->sizeBytes});
    else if (const auto *patch = std::get_if<AddressPatch>(&instruction))
      return relocate(*patch);
    return Error::success();
  }

  RelocatableStream result{std::vector<uint32_t>(kStreamHeaderWords)};

private:
  /// One block may hold several descriptors.
  void remember(const BlockWrite &block) {
    size_t first = result.words.size() - block.words.size();
    for (size_t word = 1; word + 1 < block.words.size(); ++word)
      unpatched[block.address + word * kWordBytes] = first + word;
  }

  Error relocate(const AddressPatch &patch) {
    auto found = unpatched.find(patch.address);
    if (found == unpatched.end())
      return makeError("an ELF cannot hold the patch of register {0:x} with argument {1}, since no "
                       "block write of that descriptor comes first; write the whole descriptor "
                       "before each patch, or use a raw instruction file",
                       patch.address, patch.argument);
    if (!isUInt<48>(patch.offsetBytes))
      return makeError("the offset {0:x} into argument {1} is past the 48 bits of an address",
                       patch.offsetBytes, patch.argument);
    size_t word = found->second;
    unpatched.erase(found);
    // A relocation adds to the descriptor's address, so that holds what its addend cannot.
    const uint64_t addend = patch.offsetBytes & kAddendBits;
    const uint64_t rest = patch.offsetBytes - addend;
    result.words[word] = (result.words[word] & ~kLowAddressBits) | Lo_32(rest);
    result.words[word + 1] = (result.words[word + 1] & ~kHighAddressBits) | Hi_32(rest);
    result.relocations.push_back({Relocation::Target::Argument, patch.argument,
                                  static_cast<uint32_t>((word - 1) * kWordBytes),
                                  static_cast<uint32_t>(addend)});
    return Error::success();
  }

  /// For each register, the word of the stream that last wrote it.
  DenseMap<uint64_t, size_t> unpatched;
};

} // namespace

Expected<RelocatableStream> makeRelocatable(const InstructionStream &stream) {
  Relocator relocator;
  for (const Instruction &instruction : stream.instructions)
    if (Error problem = relocator.add(instruction))
      return problem;
  std::copy_n(writeInstructionStream(stream).begin(), kStreamHeaderWords,
              relocator.result.words.begin());
  return std::move(relocator.result);
}

} // namespace tessera
