// Launches a design without data or kernels, and judges what happens.
#pragma once

#include "tessera/Cores/Skeleton/Skeleton.h"
#include "tessera/Sim/Simulator.h"

namespace tessera::check {

using Skeletons = std::map<TileCoord, std::shared_ptr<const Skeleton>>;

/// One sequence, and all that its launch can load.
struct Subject {
  const Device *device = nullptr;
  std::map<uint32_t, sim::Image> images;
  uint32_t ownImage = 0;
  /// A core runs the skeleton that its stand-in names, or else that of its tile in the image.
  std::map<uint64_t, std::shared_ptr<const Skeleton>> programs;
  std::map<uint32_t, Skeletons> cores;
  InstructionStream stream;
  sim::Launch launch;
  /// Why a failure may not be real: the launch assumes something that the user has not said.
  std::optional<sim::Finding> assumption;
};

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
/// two with other timings.
llvm::Expected<Verdict> judge(const Subject &subject, const Effort &effort);

/// Fails, with the reason, unless the launch can be followed to its end and, with fast kernels and
/// with slow ones, leaves the streams empty after its last instruction and nothing more to send.
llvm::Error checkDrained(const Subject &subject, uint64_t workLimit);

} // namespace tessera::check
