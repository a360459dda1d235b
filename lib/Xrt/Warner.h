#pragma once

#include "Failure.h"
#include "tessera/Runtime/Environment.h"
#include "tessera/Support/WarningNames.h"

#include <mutex>
#include <set>

namespace tessera::runtime {

/// The warnings of one context. Buffers keep it, since they may outlive the context.
class Warner {
public:
  /// Prints a warning, unless one about the same subject was printed before. Throws a fatal one.
  void warnOnce(Warning warning, const std::string &subject, const llvm::Twine &message);
  bool isNew(const std::string &subject);

  const WarningPolicy policy = valueOf(WarningPolicy::fromEnvironment());

private:
  std::mutex mutex;
  std::set<std::string> subjects;
};

} // namespace tessera::runtime
