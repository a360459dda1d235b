// Finds the paths that a core takes often, and keeps their translations.
#pragma once

#include "Path.h"
#include "Routine.h"

#include <map>

namespace tessera::machine {

struct Translation;

/// A state of the pipeline just after a jump, a trip of the loop, or a translation.
struct Junction {
  History history;
  unsigned arrivals = 0; ///< Those that found no translation, since the last was made.
  std::vector<std::unique_ptr<Translation>> translations;
};

struct Translation {
  sim::Stretch stretch() const { return {programCounters, events, accesses}; }

  Path path;
  Routine routine;
  std::vector<uint16_t> programCounters;
  std::vector<sim::CoreEvents> events;
  std::vector<sim::Stretch::Access> accesses;
  Junction *end;
};

class HotCode {
public:
  /// The plans must last as long as the translations.
  HotCode(const Plans &plans, unsigned hotAfter) : plans(plans), hotAfter(hotAfter) {}

  Junction &junctionAt(const History &history);
  /// Null while the way is not hot, and if its first cycle needs the core or a port.
  Translation *translationFrom(Junction &junction, Heading heading) {
    for (const std::unique_ptr<Translation> &known : junction.translations)
      if (known->path.serves(heading))
        return known->path.addresses.empty() ? nullptr : known.get();
    return ++junction.arrivals > hotAfter ? translate(junction, heading) : nullptr;
  }

  /// A program whose paths never repeat would otherwise fill the host's memory.
  bool isFull() const { return size > kMostEntries; }
  void clear();

private:
  static constexpr size_t kMostEntries = 100'000;

  Translation *translate(Junction &junction, Heading heading);

  const Plans &plans;
  const unsigned hotAfter;
  std::map<History, Junction> junctions;
  size_t size = 0; ///< In junctions, translations and their operations.
};

} // namespace tessera::machine
