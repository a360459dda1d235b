// The names of warnings, and what the user wants done about each.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <string>

namespace tessera {

/// WarningNames.h has the enumerators, so that a new one rebuilds only the code that warns.
enum class Warning : uint8_t;

llvm::StringRef warningName(Warning warning);
std::optional<Warning> warningNamed(llvm::StringRef name);

enum class WarningLevel : uint8_t { Ignored, Shown, Fatal };

/// What follows a message: " [-Wleftover]", or " [-Werror=leftover]".
std::string warningTag(Warning warning, WarningLevel level);

class WarningPolicy {
public:
  /// What TESSERA_WERROR and then TESSERA_WARNINGS ask for.
  static llvm::Expected<WarningPolicy> fromEnvironment();

  /// Takes one flag, such as "-Wno-leftover". Of two flags on one warning, the later counts.
  llvm::Error apply(llvm::StringRef flag);
  WarningLevel levelOf(Warning warning) const;

private:
  std::map<Warning, bool> shown, fatal;
  bool allFatal = false;
};

/// Applies a policy to the warnings of one piece of work, and remembers whether any was fatal.
class WarningGate {
public:
  explicit WarningGate(WarningPolicy policy = {}) : policy(std::move(policy)) {}

  /// Call it for a warning that is about to be given.
  WarningLevel admit(Warning warning);
  bool hasFailed() const { return failed; }

  const WarningPolicy policy;

private:
  bool failed = false;
};

} // namespace tessera
