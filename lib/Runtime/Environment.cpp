#include "tessera/Runtime/Environment.h"

#include "tessera/Support/Error.h"

namespace tessera {

static llvm::Expected<bool> switchNamed(const char *variable) {
  const llvm::StringRef text(std::getenv(variable));
  if (!llvm::is_contained({"", "0", "1"}, text))
    return makeError("{0} is '{1}', but must be 0 or 1", variable, text);
  return text == "1";
}

llvm::Expected<bool> sanitizesByEnvironment() { return switchNamed("TESSERA_SANITIZE"); }

llvm::Expected<sim::Options> optionsByEnvironment() {
  sim::Options options;
  if (llvm::Error error = sanitizesByEnvironment().moveInto(options.sanitize))
    return error;
  if (llvm::Error error = switchNamed("TESSERA_ARBITRATE_BANKS").moveInto(options.arbitratesBanks))
    return error;
  if (llvm::Error error = sim::readCycleLimit(options))
    return error;
  const llvm::StringRef seed(std::getenv("TESSERA_SCHEDULE_SEED"));
  if (!seed.empty() && seed.getAsInteger(10, options.scheduleSeed.emplace()))
    return makeError("TESSERA_SCHEDULE_SEED is '{0}', but must be a number from 0 to {1}", seed,
                     UINT32_MAX);
  return options;
}

llvm::Expected<std::string> timelinePathByEnvironment() {
  const llvm::StringRef path(std::getenv("TESSERA_TRACE"));
  // This also keeps the timeline from replacing a container or a source.
  if (!path.empty() && !path.ends_with(".json"))
    return makeError("TESSERA_TRACE is '{0}', but must name a file that ends in .json", path);
  return path.str();
}

} // namespace tessera
