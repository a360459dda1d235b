// The whole array, and what outlives a reset of its tiles: time, memories and loaded files.
#pragma once

#include "Control/Sequencer.h"
#include "Dma/DataSubstitute.h"
#include "Dma/ShimPacing.h"
#include "Probes.h"
#include "Reporter.h"
#include "Stream/Fabric.h"
#include "Variation.h"
#include "tessera/Device/Timing.h"
#include "tessera/Sim/Simulator.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Memory.h"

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
  /// Copies those of the channels that reach a tile's memory, and leaves the timeline alone.
  void flushAround(TileCoord owner);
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

  /// See DataSubstitute::stopsAt.
  bool stopsAt(uint32_t word, TileCoord tile, llvm::StringRef use) const {
    return substitute && substitute->stopsAt(word, tile, use);
  }
  /// Refuses an address that is misaligned or off the device.
  llvm::Error checkAddress(uint32_t address) const;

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
  Variation variation{options};
  ShimPacing shimPacing{timing.shim};
  Scheduler scheduler;
  Reporter reporter{scheduler};
  Fabric fabric{*this}; ///< The first agent, so that links change before anything uses them.
  Sequencer sequencer{*this};
  Probes<LaunchProbe> launchProbes;
  Probes<WriteProbe> writeProbes;
  Probes<AccessProbe> accessProbes;
  DataSubstitute *substitute = nullptr; ///< Null in a run with data.
  /// Channels then only read their descriptors, and something else takes them through each.
  bool channelsArePulled = false;
  Statistics statistics;
  uint64_t resets = 0;
  Cycle progressCycle = 0;
  uint64_t progressStep = 0;

  std::map<uint64_t, CoreLoader> programs;
  std::function<llvm::Expected<CoreLoader>(uint64_t)> findProgram; ///< May be empty.
  std::map<uint32_t, std::shared_ptr<const Image>> images;
  std::shared_ptr<const Image> image; ///< The last one loaded.
  llvm::ArrayRef<HostBuffer> hostBuffers;
  std::vector<EventUnit *> eventUnits;

private:
  std::shared_ptr<const Image> namedImage;
  std::vector<std::unique_ptr<Tile>> tileList;
};

} // namespace tessera::sim
