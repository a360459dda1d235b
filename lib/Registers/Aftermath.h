// What a run leaves behind, and whether writes alone can undo it.
#pragma once

#include "tessera/Registers/Reconfigure.h"
#include "tessera/Registers/RegisterImage.h"

#include <deque>

namespace tessera {

struct Aftermath {
  Aftermath(const Device &device, const Configuration &configuration, const RunEffects &effects);

  /// Fails, with the reason, if only a reset is known to clear something. Control routes are
  /// allowed where they are those of `overlay`, and the run sent nothing along them.
  llvm::Error checkUndoable(const RegisterImage &overlay) const;

  const Device &device;
  RegisterImage configured;
  std::set<uint32_t> changed; ///< By the sequence, or by what the configuration set in motion.
  /// Each channel's tasks from the sequence that no `sync` has accounted for: whether each issues a
  /// token.
  std::map<std::pair<TileCoord, DmaChannel>, std::deque<bool>> outstanding;

private:
  void follow(const Instruction &instruction);
  void addIterationCounters();
  llvm::Error checkRegister(uint32_t address, const RegisterImage &overlay) const;
  llvm::Error checkStaticTask(const Write &task) const;
};

} // namespace tessera
