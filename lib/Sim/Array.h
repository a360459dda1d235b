// The whole array, and what outlives a reset of its tiles: time, memories and loaded files.
#pragma once

#include "Control/Sequencer.h"
#include "Diagnosis/Sanitizer.h"
#include "Scheduler/Skipper.h"
#include "Stream/Fabric.h"
#include "tessera/Device/Timing.h"
#include "tessera/Sim/Simulator.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Memory.h"

#include <random>
#include <set>

namespace tessera::sim {

class EventUnit;

class Array {
public:
  static llvm::Expected<std::unique_ptr<Array>> create(const Device &device,
                                                       const Options &options);
  Array(const Device &device, const Options &options, llvm::sys::OwningMemoryBlock mapping,
        std::vector<llvm::MutableArrayRef<uint8_t>> memories);
  ~Array();

  /// Puts everything but data memory in its state after power-on.
  void reset();
  /// Copies the words of all runs in progress, and cuts the timeline's open intervals.
  void flush();
  void addTo(State &state);
  /// `statistics`, with the scheduler's figures filled in.
  Statistics totals() const;
  void useNamesOf(std::shared_ptr<const Image> source);
  /// A core has started this stand-in. If writes or control packets brought it from another image,
  /// that image's design is what the array now holds, so reports take its names.
  void adoptNamesFor(TileCoord core, llvm::ArrayRef<uint32_t> standIn);
  /// The run is getting somewhere, so its stall limits start again.
  void noteProgress() {
    progressCycle = scheduler.now();
    progressStep = scheduler.steps();
  }

  /// A number below `limit` that the schedule seed decides; 0 without a seed.
  uint32_t vary(uint32_t limit) {
    return options.slowest ? limit - 1 : options.scheduleSeed ? random() % limit : 0;
  }
  /// In a run without data, stops if the hardware is about to act on an unknown word.
  bool stopsAt(uint32_t word, TileCoord tile, llvm::StringRef use);

  Tile &tile(TileCoord coord) const { return *tileList[device.indexOf(coord)]; }
  auto tiles() const { return llvm::make_pointee_range(tileList); }
  llvm::MutableArrayRef<uint8_t> memory(TileCoord coord) const {
    return memories[device.indexOf(coord)];
  }
  /// Stands for a mem tile in the column beside the device, which silicon may well have.
  llvm::MutableArrayRef<uint8_t> memoryBeside(TileCoord coord) const {
    return memories[device.tileCount() + 2 * (coord.row - 1) + (coord.col >= 0)];
  }

private:
  // Declared first, since programs that tiles hold may touch these as they are destroyed.
  llvm::sys::OwningMemoryBlock mapping;
  std::vector<llvm::MutableArrayRef<uint8_t>> memories;

public:
  const Device &device;
  const Timing &timing = timingOf(device.arch);
  const Options options;
  Scheduler scheduler;
  Reporter reporter{scheduler};
  Fabric fabric{*this}; ///< The first agent, so that links change before anything uses them.
  Sequencer sequencer{*this};
  std::optional<Sanitizer> sanitizer;
  std::optional<Skipper> skipper;
  Statistics statistics;
  uint64_t resets = 0;
  Cycle progressCycle = 0;
  uint64_t progressStep = 0;

  std::map<uint64_t, CoreLoader> programs;
  std::map<uint32_t, std::shared_ptr<const Image>> images;
  std::shared_ptr<const Image> image; ///< The last one loaded.
  llvm::ArrayRef<HostBuffer> hostBuffers;
  std::vector<EventUnit *> eventUnits;
  std::map<TileCoord, Finding> cutRoutes; ///< By the tile that was cut off.
  std::set<Laggard> racers;

private:
  std::mt19937 random{options.scheduleSeed.value_or(0)};
  std::shared_ptr<const Image> namedImage;
  std::vector<std::unique_ptr<Tile>> tileList;
};

} // namespace tessera::sim
