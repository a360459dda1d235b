#include "HeldObjects.h"

#include "llvm/Support/FormatVariadic.h"

namespace tessera::host {

/// The buffers of a ring that the body never touches have no number, and share this place.
static size_t placeOfBuffer(int number, size_t count) {
  return number < 0 ? count - 1 : number + 1;
}

HeldObjects::HeldObjects(const CoreBinding &binding)
    : binding(binding), holders(binding.bufferNames.size() + 2) {
  reset();
}

void HeldObjects::reset() {
  positions.assign(binding.rings.size(), {});
  releaseSites.assign(holders.size(), SIZE_MAX);
  llvm::fill(holders, 1);
  for (const ObjectRing &ring : binding.rings)
    for (const int number : ring.buffers)
      holders[placeOfBuffer(number, holders.size())] = 0;
}

void HeldObjects::acquired(int lock, int value) {
  for (auto [ring, position] : llvm::zip(binding.rings, positions)) {
    if (ring.acquiredLock != lock)
      continue;
    for (int64_t left = -int64_t{value}; left >= ring.weight; left -= ring.weight, ++position.held)
      if (position.held >= 0)
        ++holders[placeOfBuffer(
            ring.buffers[(position.oldest + position.held) % ring.buffers.size()], holders.size())];
  }
}

void HeldObjects::released(int lock, int value, size_t site) {
  for (auto [ring, position] : llvm::zip(binding.rings, positions)) {
    if (ring.releasedLock != lock)
      continue;
    for (int left = value; left >= ring.weight; left -= ring.weight, --position.held) {
      if (position.held > 0) {
        const size_t place = placeOfBuffer(ring.buffers[position.oldest], holders.size());
        --holders[place];
        releaseSites[place] = site;
      }
      if (++position.oldest == ring.buffers.size())
        position.oldest = 0;
    }
  }
}

std::string HeldObjects::describe(const StrayAccess &access) const {
  const int number = access.buffer - 1;
  std::string array = "a stack array";
  if (number >= 0 || access.name)
    array = "`" + (number >= 0 ? binding.bufferNames[number] : access.name) + "`";
  const auto ring = llvm::find_if(binding.rings, [&](const ObjectRing &candidate) {
    return number >= 0 && llvm::is_contained(candidate.buffers, number);
  });
  if (ring != binding.rings.end())
    array += ", an object of fifo `" + ring->fifo + "`";
  const std::string verb = access.kernel   ? llvm::formatv("gives `{0}`", access.kernel).str()
                           : access.writes ? "writes"
                                           : "reads";
  if (holders[access.buffer] > 0)
    return llvm::formatv(
        "{0} {1} byte {2}, outside {3}, which has {4} bytes; check its indices and "
        "loop bounds",
        verb,
        access.kernel
            ? "a pointer to"
            : llvm::formatv("{0} byte{1} at", access.bytes, access.bytes == 1 ? "" : "s").str(),
        access.offset, array, access.size);
  const size_t site = releaseSites[access.buffer];
  std::string cause = "it has not acquired it yet";
  if (site < binding.sites.size())
    cause = "it released it" + (binding.sites[site].line > 0
                                    ? " on line " + std::to_string(binding.sites[site].line)
                                    : std::string());
  return llvm::formatv(
      "{0} {1} that it does not hold: {2}; use an object only after its acquire and "
      "before its release",
      verb, array, cause);
}

} // namespace tessera::host
