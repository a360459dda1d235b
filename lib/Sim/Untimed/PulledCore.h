// A core in a run without time. Its program may use locks, and nothing else that others see.
#pragma once

#include "Untimed/Handovers.h"

namespace tessera::sim {

class PulledCore final : public Part, private CoreServices {
public:
  PulledCore(Allowance &allowance, Handovers &locks, Array &array, TileCoord coord,
             const CoreLoader &loader);

  void addTo(State &state) override;

private:
  /// Goes on to its next release, and from there as far as it can without pulling anything.
  bool step() override;

  const Device &device() const override;
  TileCoord tile() const override { return coord; }
  llvm::MutableArrayRef<uint8_t> memory(TileCoord owner) override;
  void spend(Cycle cycles) override { time += cycles; }
  void spendOnVectors(Cycle cycles) override { time += cycles; }
  Cycle clock() const override { return time; }
  void event(int) override {}
  bool acquire(int lockId, int value) override;
  bool release(int lockId, int value) override;
  bool putStream(Beat) override { return allowance.revoke(); }
  bool getStream(Beat &) override { return allowance.revoke(); }
  bool putCascade(const CascadeWord &) override { return allowance.revoke(); }
  bool getCascade(CascadeWord &) override { return allowance.revoke(); }
  bool readRegister(uint32_t, uint32_t &) override { return allowance.revoke(); }
  bool writeRegister(uint32_t, uint32_t) override { return allowance.revoke(); }
  void fault(std::string) override { allowance.revoke(); }

  Array &array;
  const TileCoord coord;
  std::vector<Handover *> taken, given; ///< By the core's ids.
  Cycle time = 0;                       ///< Only tells the program when to yield.
  bool hasReleased = false;             ///< In this step.
  bool isBlocked = false;
  std::unique_ptr<CoreProgram> program; ///< Null once it has ended.
};

} // namespace tessera::sim
