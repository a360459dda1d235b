// The Chrome trace format, which Perfetto opens: a JSON array of records.
#pragma once

#include "tessera/Trace/Timeline.h"

#include "llvm/Support/Error.h"

#include <vector>

namespace tessera::trace {

/// Writes `B` and `E` records with one `pid` per unit, the slot as `tid`, and `ts` in cycles.
class ChromeTraceWriter final : public TimelineSink {
public:
  explicit ChromeTraceWriter(llvm::raw_ostream &os) : os(os) { os << "["; }
  /// Closes the array.
  void finish() { os << "\n]\n"; }

  void addUnit(const UnitInfo &unit) override;
  void addTrack(const TrackInfo &track) override;
  void begin(int track, Cycle time, std::optional<uint32_t> programCounter) override;
  void end(int track, Cycle time) override;

private:
  llvm::raw_ostream &os;
  int unitCount = 0;
  std::vector<std::string> recordStarts; ///< By track: a record's text up to its phase.
};

/// Replays a timeline that Tessera or MLIR-AIE wrote.
llvm::Error readChromeTrace(llvm::StringRef json, TimelineSink &sink);
/// The same from a file, a record at a time.
llvm::Error readChromeTraceFile(llvm::StringRef path, TimelineSink &sink);

} // namespace tessera::trace
