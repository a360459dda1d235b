#include "tessera/Support/Error.h"
#include "tessera/Support/WarningNames.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <cstdlib>

using llvm::StringRef;

namespace tessera {
namespace {

struct WarningRow {
  Warning warning;
  llvm::StringLiteral name;
  bool isDefault;
};

constexpr WarningRow kWarningRows[] = {
#define TESSERA_WARNING(id, name, isDefault) {Warning::id, name, isDefault},
#include "tessera/Support/Warnings.def"
#undef TESSERA_WARNING
};

const WarningRow &rowOfWarning(Warning warning) {
  return kWarningRows[static_cast<size_t>(warning)];
}

StringRef nearestWarningName(StringRef typed) {
  // Part of a name is nearer to it than to any shorter name.
  const auto distance = [&](const WarningRow &row) {
    return std::pair(!row.name.contains_insensitive(typed),
                     typed.edit_distance_insensitive(row.name));
  };
  return std::ranges::min_element(kWarningRows, {}, distance)->name;
}

} // namespace

StringRef warningName(Warning warning) { return rowOfWarning(warning).name; }

std::optional<Warning> warningNamed(StringRef name) {
  const auto *row = std::ranges::find(kWarningRows, name, &WarningRow::name);
  return row == std::end(kWarningRows) ? std::nullopt : std::optional(row->warning);
}

std::string warningTag(Warning warning, WarningLevel level) {
  return llvm::formatv(" [-W{0}{1}]", level == WarningLevel::Fatal ? "error=" : "",
                       warningName(warning));
}

llvm::Expected<WarningPolicy> WarningPolicy::fromEnvironment() {
  WarningPolicy policy;
  const StringRef strict(std::getenv("TESSERA_WERROR"));
  policy.allFatal = !strict.empty() && strict != "0";
  llvm::SmallVector<StringRef> flags;
  llvm::SplitString(std::getenv("TESSERA_WARNINGS"), flags);
  for (const StringRef flag : flags)
    if (llvm::Error error = policy.apply(flag))
      return makeError("in TESSERA_WARNINGS, {0}", llvm::toString(std::move(error)));
  return policy;
}

llvm::Error WarningPolicy::apply(StringRef flag) {
  StringRef name = flag;
  if (!name.consume_front("-W") && !name.consume_front("--W"))
    return makeError("'{0}' is no flag for warnings; write -Wno-NAME, -WNAME or -Werror=NAME",
                     flag);
  if (name == "all") {
    for (const WarningRow &row : kWarningRows)
      shown[row.warning] = true;
    return llvm::Error::success();
  }
  const bool failsAll = llvm::is_contained({"error", "error=true", "error=1"}, name);
  if (failsAll || llvm::is_contained({"no-error", "error=false", "error=0"}, name)) {
    allFatal = failsAll;
    return llvm::Error::success();
  }

  const bool isOn = !name.consume_front("no-");
  const bool isAboutFailing = name.consume_front("error=");
  const std::optional<Warning> warning = warningNamed(name);
  if (!warning)
    return makeError("{0} names no warning; did you mean {1}{2}?", flag,
                     flag.drop_back(name.size()), nearestWarningName(name));
  if (isAboutFailing)
    fatal[*warning] = isOn;
  if (isOn || !isAboutFailing)
    shown[*warning] = isOn;
  return llvm::Error::success();
}

WarningLevel WarningPolicy::levelOf(Warning warning) const {
  if (!(shown.contains(warning) ? shown.at(warning) : rowOfWarning(warning).isDefault))
    return WarningLevel::Ignored;
  const bool isFatal = fatal.contains(warning) ? fatal.at(warning) : allFatal;
  return isFatal ? WarningLevel::Fatal : WarningLevel::Shown;
}

WarningLevel WarningGate::admit(Warning warning) {
  const WarningLevel level = policy.levelOf(warning);
  failed |= level == WarningLevel::Fatal;
  return level;
}

} // namespace tessera
