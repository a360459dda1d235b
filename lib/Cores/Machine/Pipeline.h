// The registers, and the bundles on their way. Nothing here interlocks, and nothing knows of jumps.
#pragma once

#include "Plan.h"

namespace tessera::machine {

class Pipeline {
public:
  Pipeline(const RegisterFile &file, Surroundings &core);

  void reset();
  /// The plan must last for kPipelineDepth cycles. `age` is the number of cycles since its issue.
  void enter(Plan &plan, unsigned age = 0);
  /// Lands the results that are due, takes the steps, and leaves what they ask for in the request.
  void beginCycle();
  /// Returns false if the array holds the core. Nothing has then changed, so call it again.
  [[nodiscard]] bool finishCycle();

  // For translations, which do the work of whole cycles themselves.

  /// The first flight is that of the bundle which issues next.
  void findBases(Bases &bases) const;
  void skip(unsigned cycles) { now += cycles; }
  /// Forgets the bundles on their way, but not their flights, so that they can be entered anew.
  void forget();

  uint64_t cycle() const { return now; }
  bool isEmpty() const { return now >= emptyFrom; }
  llvm::MutableArrayRef<uint8_t> registers() {
    return {state.get()->file.data(), file.afterReset.size()};
  }

private:
  static constexpr unsigned kDepth = kPipelineDepth;

  struct Due {
    Stage *stage;
    uint8_t *flight;
  };
  /// The oldest bundle comes first.
  struct Agenda {
    llvm::ArrayRef<Due> all() const { return {entries.data(), count}; }

    size_t count = 0;
    std::array<Due, kDepth> entries;
  };
  struct alignas(64) State {
    std::array<uint8_t, 4096> file;
    std::array<std::array<uint8_t, kFlightBytes>, kDepth> flights;
  };

  void takeBypass(const Move &source, uint8_t *flight) const;
  void ask(const Transfer &transfer, const Due &due);
  void askBus(const Transfer &transfer, uint32_t address, const Due &due);
  bool dropWhatWouldWait();

  const RegisterFile &file;
  Surroundings &core;
  std::unique_ptr<State> state = std::make_unique<State>();
  std::array<Agenda, kDepth> agendas;
  uint64_t now = 0, emptyFrom = 0;

  llvm::SmallVector<sim::DataAccess, 8> accesses;
  sim::BusAccess bus;
  uint8_t *busData = nullptr;
};

} // namespace tessera::machine
