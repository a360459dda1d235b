#include "RegisterFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Endian.h"

namespace tessera::machine {
namespace {

void addLeaves(const code::InstructionSet &set, code::RegisterId id,
               std::vector<code::RegisterId> &leaves) {
  if (set.registers[id].parts.empty())
    leaves.push_back(id);
  for (const code::RegisterId part : set.registers[id].parts)
    addLeaves(set, part, leaves);
}

void append(RegisterFile::Span next, llvm::SmallVectorImpl<RegisterFile::Span> &spans) {
  if (!spans.empty() && spans.back().offset + spans.back().bytes == next.offset)
    spans.back().bytes += next.bytes;
  else
    spans.push_back(next);
}

/// The table gives control registers as a compiler sees them. These are their fields in Core_CR.
int usedBitsOf(const code::Register &scalar) {
  const llvm::StringRef name = scalar.name;
  if (name == "crSat" || name == "srSS0")
    return 2;
  if (name == "crRnd")
    return 4;
  if (name.ends_with("Mask") || name.starts_with("srF2") || name.starts_with("srFP"))
    return 5;
  if (name.size() == 2 && name[0] == 's' && name != "sp")
    return 6;
  if (name.starts_with("cr") || name.starts_with("sr") || name.contains("Sign"))
    return 1;
  return std::min(scalar.bits, 32);
}

uint32_t resetValueOf(llvm::StringRef name) {
  return name == "le" ? 0xFFFFF : name.ends_with("CDEn") || name.ends_with("Sign1");
}

} // namespace

RegisterFile::RegisterFile(const code::InstructionSet &set)
    : set(set), spans(set.registers.size()) {
  std::vector<std::vector<code::RegisterId>> leaves(set.registers.size());
  auto largestFirst = llvm::to_vector(llvm::seq<code::RegisterId>(set.registers.size()));
  for (const code::RegisterId id : largestFirst) {
    addLeaves(set, id, leaves[id]);
    scalarBits.push_back(usedBitsOf(set.registers[id]));
  }
  const auto bitsOfRegister = [&](code::RegisterId id) { return set.registers[id].bits; };
  std::ranges::sort(largestFirst, {}, [&](auto id) { return std::pair(-bitsOfRegister(id), id); });

  for (const code::RegisterId id : largestFirst)
    if (llvm::all_equal(llvm::map_range(leaves[id], bitsOfRegister)))
      for (const code::RegisterId leaf : leaves[id])
        if (spans[leaf].empty()) {
          const size_t offset = afterReset.size(), bytes = std::max(bitsOfRegister(leaf), 32) / 8;
          spans[leaf].push_back({static_cast<uint16_t>(offset), static_cast<uint16_t>(bytes)});
          afterReset.resize(offset + bytes);
          llvm::support::endian::write32le(&afterReset[offset],
                                           resetValueOf(set.registers[leaf].name));
        }

  for (const code::RegisterId id : largestFirst)
    if (spans[id].empty())
      for (const code::RegisterId leaf : leaves[id])
        append(spans[leaf][0], spans[id]);
}

const RegisterFile &RegisterFile::of(const code::InstructionSet &set) {
  if (set.arch == Arch::AIE2) {
    static const RegisterFile aie2(set);
    return aie2;
  }
  static const RegisterFile aie2p(set);
  return aie2p;
}

} // namespace tessera::machine
