// The file that TESSERA_TRACE asks for.
#pragma once

#include "tessera/Program/Program.h"
#include "tessera/Trace/Recorder.h"

#include <mutex>

namespace tessera::runtime {

/// The timeline of one array. It is whole once this object or the process has ended.
class TimelineFile {
public:
  /// The process's later arrays get `NAME.2.json` and so on. Throws if the file cannot be written.
  /// `launching` is held during each launch.
  TimelineFile(llvm::StringRef requestedPath, const Program &program, std::mutex &launching);
  ~TimelineFile();

  sim::TimelineObserver &observer() { return recorder; }
  /// Saves at every power of two, so that a host that crashes leaves at least half its launches.
  void endLaunch();

private:
  static void saveAllAtExit();
  void save();

  std::string path;
  const Program &program;
  std::mutex &launching;
  trace::Recorder recorder;
  uint64_t launches = 0;
  uint64_t savedLaunches = 0;
};

} // namespace tessera::runtime
