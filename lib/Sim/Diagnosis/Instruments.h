// All that watches one array. This is where the modes of Options become probes.
#pragma once

#include "Diagnosis/Clues.h"
#include "Diagnosis/HangWatch.h"
#include "Diagnosis/Leftovers.h"
#include "Diagnosis/Racers.h"
#include "Diagnosis/Sanitizer.h"
#include "Diagnosis/UnknownData.h"
#include "Scheduler/Skipper.h"
#include "Untimed/Puller.h"

namespace tessera::sim {

class Instruments {
public:
  /// Attaches itself to the array, which must not run once it is gone.
  Instruments(Array &array, const Options &options);
  Instruments(const Instruments &) = delete;
  Instruments &operator=(const Instruments &) = delete;

  /// What the array's cores are to load for a program.
  CoreLoader loaderFor(CoreLoader program) {
    return puller ? puller->divert(std::move(program)) : std::move(program);
  }

  Racers racers;
  std::optional<Skipper> skipper;

private:
  Leftovers leftovers;
  Clues clues;
  HangWatch hangWatch;
  std::optional<Sanitizer> sanitizer;
  std::optional<UnknownData> unknownData;
  std::optional<Puller> puller;
};

} // namespace tessera::sim
