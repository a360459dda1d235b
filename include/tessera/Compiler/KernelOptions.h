// Where the simulator's cores get their external functions, and how those are compiled.
#pragma once

#include "tessera/Support/Jobs.h"

#include <map>
#include <string>
#include <vector>

namespace tessera {

struct KernelOptions {
  std::vector<std::string> sources; ///< Without any, a core's `x.o` comes from `x.cc` in `folder`.
  std::string folder;
  std::vector<std::string> flags; ///< For the preprocessor.
  bool stubs = false;             ///< External functions do nothing.
  std::string runtimeHeaders;     ///< As for host::Compiler::create.
  /// The paths of compiled kernels, by the names that the design links.
  std::map<std::string, std::string, std::less<>> objects;
  std::string cacheFolder; ///< As for host::Cache::open.
  bool sanitize = false;   ///< For a launch with sim::Options::sanitize.
  bool isPortable = false; ///< For host::portableProcessor, and not just for this one.
  unsigned jobs = 0;       ///< These two are as for runJobs.
  JobProgress progress;
};

} // namespace tessera
