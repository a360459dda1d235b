#include "Warner.h"

#include "Printing.h"

namespace tessera::runtime {

void Warner::warnOnce(Warning warning, const std::string &subject, const llvm::Twine &message) {
  const WarningLevel level = policy.levelOf(warning);
  const std::string text = message.str() + warningTag(warning, level);
  if (level == WarningLevel::Fatal)
    fail("{0}", text);
  if (level == WarningLevel::Shown && isNew(subject))
    print("tessera: warning: " + text + "\n");
}

bool Warner::isNew(const std::string &subject) {
  const std::scoped_lock lock(mutex);
  return subjects.insert(subject).second;
}

} // namespace tessera::runtime
