#include "Reporter.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::sim {

constexpr int kWarningsPerKind = 8;

std::string counted(uint64_t count, llvm::StringRef noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string describeLine(const SourcePlace &place) {
  return place.line ? " (line " + std::to_string(place.line) + ")" : "";
}

void Reporter::fault(Finding finding) {
  if (!firstFault)
    firstFault = std::move(finding);
  scheduler.abort();
}

void Reporter::warn(Finding finding) {
  auto sameKind = [&](const Finding &other) { return other.kind == finding.kind; };
  if (llvm::count_if(warnings, sameKind) < kWarningsPerKind &&
      !llvm::is_contained(warnings, finding))
    warnings.push_back(std::move(finding));
}

const NamedPart *Reporter::find(Unit unit) const {
  if (!unit.channel)
    return names.find(NamedPart::Kind::Core, unit.tile);
  bool receives = unit.channel->direction == DmaDirection::S2MM;
  return names.find(receives ? NamedPart::Kind::S2MM : NamedPart::Kind::MM2S, unit.tile,
                    unit.channel->index);
}

std::string Reporter::describe(Unit unit) const {
  std::string text = unit.channel ? llvm::formatv("{0} of tile {1}", *unit.channel, unit.tile).str()
                                  : llvm::formatv("core {0}", unit.tile).str();
  if (const NamedPart *part = find(unit); part && !part->name.empty())
    text += " (`" + part->name + "`)";
  return text;
}

std::string Reporter::describe(LockRef lock) const {
  const NamedPart *part = names.find(NamedPart::Kind::Lock, lock.tile, lock.id);
  if (part && !part->name.empty())
    return llvm::formatv("lock `{0}` of tile {1}", part->name, lock.tile);
  return llvm::formatv("lock {0} of tile {1}", lock.id, lock.tile);
}

SourcePlace Reporter::placeOf(Unit unit) const {
  const NamedPart *part = find(unit);
  return part ? part->place : SourcePlace{};
}

SourcePlace Reporter::placeOf(NamedPart::Kind kind, TileCoord tile, int index) const {
  const NamedPart *part = names.find(kind, tile, index);
  return part ? part->place : SourcePlace{};
}

std::optional<FifoLock> Reporter::fifoOf(LockRef lock) const {
  const NamedPart *part = names.find(NamedPart::Kind::Lock, lock.tile, lock.id);
  if (!part || part->fifo.empty())
    return std::nullopt;
  return FifoLock{part->fifo, part->countsFree};
}

std::string Reporter::shortName(Unit unit) const {
  const NamedPart *part = find(unit);
  return part && !part->name.empty() ? "`" + part->name + "`" : describe(unit);
}

} // namespace tessera::sim
