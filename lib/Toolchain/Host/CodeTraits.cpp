#include "tessera/Toolchain/Host/CodeTraits.h"

#include "WatchAccesses.h"
#include "tessera/Program/Processor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <set>

namespace tessera::host {

// A linker may join the sections of several objects, so each is a line: one of these words, which
// are the format's version too, and then the features.
constexpr llvm::StringLiteral kWatchedLine = "watched1", kPlainLine = "plain1";

void CodeTraits::addObject(llvm::StringRef section) {
  do {
    const auto [line, rest] = section.split('\n');
    const auto [kind, list] = line.split(' ');
    std::vector<std::string> used;
    if (kind == kWatchedLine || kind == kPlainLine)
      for (const llvm::StringRef feature : llvm::split(list, ' '))
        used.push_back(feature.str());
    else
      used = featuresOf(kNativeProcessor);
    addFeatures(features, used);
    isWatched &= kind == kWatchedLine;
    section = rest.ltrim('\0');
  } while (!section.empty());
}

void finishKernel(llvm::Module &module, llvm::StringRef processor, bool sanitize) {
  if (sanitize)
    watchAccesses(module);
  // The user's flags and attributes may ask for more.
  std::set<llvm::StringRef> lists;
  for (const llvm::Function &function : module)
    lists.insert(function.getFnAttribute("target-features").getValueAsString());
  std::vector<std::string> features = featuresOf(processor), asked;
  for (const llvm::StringRef list : lists)
    for (llvm::StringRef feature : llvm::split(list, ','))
      if (feature.consume_front("+"))
        asked.push_back(feature.str());
  addFeatures(features, asked);
  const std::string line =
      (sanitize ? kWatchedLine : kPlainLine).str() + " " + llvm::join(features, " ") + "\n";
  llvm::embedBufferInModule(module, {line, ""}, kTraitsSection);
}

} // namespace tessera::host
