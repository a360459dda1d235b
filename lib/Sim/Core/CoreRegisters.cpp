// A program's counter and registers, as the host, the trace unit and reports see them.
#include "CoreUnit.h"
#include "Tile.h"
#include "tessera/Device/Registers.h"

#include "llvm/Support/Endian.h"

namespace tessera::sim {

std::optional<uint32_t> CoreUnit::programCounter() const {
  const std::optional<uint32_t> next = program ? program->programCounter() : std::nullopt;
  if (!next)
    return std::nullopt;
  if (needsRestart)
    return 0;
  const auto later = std::ranges::upper_bound(trail, now(), {}, &Footstep::time);
  if (now() >= clock() || later == trail.begin())
    return next;
  const Footstep &last = *std::prev(later);
  const size_t further = std::min<size_t>((now() - last.time) / slowdown, last.following.size());
  return further ? last.following[further - 1] : last.programCounter;
}

std::string CoreUnit::describeAddress(std::optional<uint32_t> address) const {
  if (!address && program)
    address = program->programCounter();
  if (!address || needsRestart)
    return "";
  const NamedPart *named =
      array.reporter.names.find(NamedPart::Kind::Function, home.coord, static_cast<int>(*address));
  const std::string function = named ? named->name : program->functionAt(*address);
  return llvm::formatv(" (at address {0:x}{1})", *address,
                       function.empty() ? "" : ", in `" + function + "`");
}

std::vector<CoreRegister> CoreUnit::registers() const {
  return program && !needsRestart ? program->namedRegisters() : std::vector<CoreRegister>();
}

// The hardware shows register `wl1` as `Core_WL1_Part1` and `Core_WL1_Part2`, of 16 bytes each.
std::optional<uint32_t> CoreUnit::peekProgram(uint32_t offset) const {
  constexpr uint32_t kPartBytes = 16;
  const std::optional<uint32_t> counter = programCounter();
  const Register *view =
      counter ? registerAt(array.device.arch, TileKind::Core, offset - offset % kPartBytes)
              : nullptr;
  if (!view)
    return std::nullopt;
  if (offset == view->offset && view->name.equals_insensitive("core_pc"))
    return counter;

  const std::string fullName = view->name.lower();
  auto [name, partText] = llvm::StringRef(fullName).split("_part");
  uint32_t part = 1;
  if (!name.consume_front("core_") || (!partText.empty() && partText.getAsInteger(10, part)))
    return std::nullopt;
  const size_t first = (part - 1) * kPartBytes + offset % kPartBytes;
  for (const CoreRegister &candidate : registers())
    if (candidate.name == name && first < candidate.bytes.size()) {
      std::array<uint8_t, kWordBytes> word{};
      llvm::copy(candidate.bytes.drop_front(first).take_front(kWordBytes), word.begin());
      return llvm::support::endian::read32le(word.data());
    }
  return std::nullopt;
}

} // namespace tessera::sim
