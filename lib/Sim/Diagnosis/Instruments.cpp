#include "Diagnosis/Instruments.h"

#include "Array.h"

namespace tessera::sim {

Instruments::Instruments(Array &array, const Options &options)
    : leftovers(array, racers, options.findsLeftovers),
      clues(array, /*knowsTraceLengths=*/!options.countsOnly), hangWatch(array, clues) {
  array.sequencer.watchdog = &hangWatch;
  array.scheduler.limitWork(options.workLimit);
  array.launchProbes.add(leftovers);
  array.launchProbes.add(racers);
  array.launchProbes.add(clues);
  if (options.sanitize) {
    array.launchProbes.add(sanitizer.emplace(array));
    array.writeProbes.add(*sanitizer);
    array.accessProbes.add(*sanitizer);
  }
  if (options.countsOnly) {
    array.substitute = &unknownData.emplace(array);
    array.launchProbes.add(*unknownData);
    array.writeProbes.add(*unknownData);
    // Only the programs of such a run can tell of a stale read.
    array.writeProbes.add(clues);
  }
  if (options.skipsRepeats) {
    array.launchProbes.add(skipper.emplace(array));
    array.writeProbes.add(*skipper);
  }
  // After `leftovers`, which must see the end of a sequence before the array drains.
  if (options.untimed) {
    array.sequencer.watchdog = &puller.emplace(array, skipper ? &*skipper : nullptr);
    array.launchProbes.add(*puller);
    array.writeProbes.add(*puller);
  }
}

} // namespace tessera::sim
