#include "tessera/Program/SequenceName.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"

namespace tessera {

SequenceName SequenceName::parse(llvm::StringRef text) {
  if (!text.contains(':'))
    return {"", text.str()};
  const auto [device, sequence] = text.split(':');
  return {device.str(), sequence.str()};
}

std::vector<size_t> bestMatches(llvm::ArrayRef<SequenceName> names, const SequenceName &wanted) {
  std::vector<size_t> fitting, ofMain;
  for (const auto [index, name] : llvm::enumerate(names)) {
    if ((!wanted.device.empty() && wanted.device != name.device) ||
        (!wanted.sequence.empty() && wanted.sequence != name.sequence))
      continue;
    fitting.push_back(index);
    if (name.device == kMainDevice)
      ofMain.push_back(index);
  }
  return ofMain.empty() ? fitting : ofMain;
}

llvm::Expected<size_t> chooseSequence(llvm::ArrayRef<SequenceName> names, llvm::StringRef choice) {
  if (names.empty())
    return makeError("the design has no aie.runtime_sequence, so there is nothing to launch");
  const std::vector<size_t> matches = bestMatches(names, SequenceName::parse(choice));
  if (matches.size() == 1)
    return matches.front();
  std::vector<std::string> all;
  for (const SequenceName &name : names)
    all.push_back(name.str());
  return makeError("the design has {0}; give --sequence one of {1}",
                   matches.empty() ? "no sequence '" + choice.str() + "'" : "several sequences",
                   llvm::join(all, ", "));
}

} // namespace tessera
