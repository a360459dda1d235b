#include "HotCode.h"

namespace tessera::machine {

Junction &HotCode::junctionAt(const History &history) {
  const auto [entry, isNew] = junctions.try_emplace(history, history);
  size += isNew;
  return entry->second;
}

Translation *HotCode::translate(Junction &junction, Heading heading) {
  // Each arrival searches the list, so a junction with ever new ways keeps only its first.
  constexpr size_t kMostWays = 2 * sim::Stretch::kMostCycles;
  junction.arrivals = 0;
  if (junction.translations.size() == kMostWays)
    return nullptr;
  Path path(plans, junction.history, heading);
  Unrolled unrolled(plans, junction.history, path);
  dropCopies(unrolled.actions);
  Translation &made = *junction.translations.emplace_back(std::make_unique<Translation>(
      std::move(path), Routine(unrolled.actions), std::move(unrolled.programCounters),
      std::move(unrolled.events), std::move(unrolled.accesses),
      &junctionAt(unrolled.historyAfter)));
  size += made.routine.size();
  return made.path.addresses.empty() ? nullptr : &made;
}

void HotCode::clear() {
  junctions.clear();
  size = 0;
}

} // namespace tessera::machine
