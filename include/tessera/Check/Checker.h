// Launches a design without data or kernels, and judges what happens.
#pragma once

#include "tessera/Cores/Skeleton/Skeleton.h"
#include "tessera/Program/Program.h"
#include "tessera/Sim/Outcome.h"

namespace tessera::check {

using Skeletons = std::map<TileCoord, std::shared_ptr<const Skeleton>>;

struct Verdict {
  /// An error is a hang or a fault. Its warnings hold the lesser findings.
  sim::Outcome outcome;
  /// What kept the first launch from being followed to its end.
  std::optional<sim::Finding> undecided;
  /// What was left out after a first launch that ended, and why.
  std::string unchecked;
  sim::SourcePlace place; ///< Of that reason, if it has one.

  void print(llvm::raw_ostream &os) const;
  llvm::json::Object toJson() const;
};

/// Work is counted in steps, so that a verdict is the same on every host.
struct Effort {
  static constexpr uint64_t kDefaultWork = 200'000'000;

  uint64_t firstLaunch = kDefaultWork; ///< Only that one gives errors.
  /// The launches that can only warn must fit within this, together with the first.
  uint64_t total = kDefaultWork;
  bool skipsRepeats = true;
};

/// Follows launches in which kernels take no time, until they repeat or fail, and then the first
/// two with other timings. The program's cores are skeletons. `assumption` is why a failure may not
/// be real: the launch takes something for granted that the user has not said.
llvm::Expected<Verdict> judge(const Program &program, const Sequence &sequence,
                              const Effort &effort,
                              const std::optional<sim::Finding> &assumption = std::nullopt);

/// Fails, with the reason, unless the launch can be followed to its end and, with fast kernels and
/// with slow ones, leaves the streams empty after its last instruction and nothing more to send.
llvm::Error checkDrained(const Program &program, const Sequence &sequence, uint64_t workLimit);

} // namespace tessera::check
