#include "tessera/Program/Processor.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace tessera::host {
namespace {

#ifdef __x86_64__
/// The highest comes first.
constexpr llvm::StringLiteral kProcessors[] = {"x86-64-v4", "x86-64-v3", "x86-64-v2", "x86-64",
                                               kNativeProcessor};

bool isUsedUnasked(llvm::StringRef feature) {
  constexpr llvm::StringLiteral kFamilies[] = {"avx", "bmi", "fma", "sse", "ssse"};
  constexpr llvm::StringLiteral kOthers[] = {"adx",  "ccmp",      "cf",    "cx16", "egpr", "f16c",
                                             "gfni", "lzcnt",     "movbe", "ndd",  "nf",   "popcnt",
                                             "ppx",  "push2pop2", "sahf",  "tbm",  "xop",  "zu"};
  // Tessera turns the first two off, and only an intrinsic reaches the third.
  constexpr llvm::StringLiteral kExceptions[] = {"avx512bf16", "avxneconvert",
                                                 "avx512vp2intersect"};
  const auto isOf = [&](llvm::StringRef family) { return feature.starts_with(family); };
  return llvm::is_contained(kOthers, feature) ||
         (llvm::any_of(kFamilies, isOf) && !llvm::is_contained(kExceptions, feature));
}
#else
constexpr llvm::StringLiteral kProcessors[] = {kNativeProcessor};

bool isUsedUnasked(llvm::StringRef) { return true; }
#endif

std::vector<std::string> lackedHere(llvm::ArrayRef<std::string> features) {
  std::vector<std::string> needed, lacked;
  addFeatures(needed, features);
  std::ranges::set_difference(needed, featuresOf(kNativeProcessor), std::back_inserter(lacked));
  return lacked;
}

llvm::StringRef highestLevelHere() {
  return *llvm::find_if(
      kProcessors, [](llvm::StringRef level) { return lackedHere(featuresOf(level)).empty(); });
}

} // namespace

llvm::Expected<std::string> portableProcessor() {
  const llvm::StringRef chosen(std::getenv("TESSERA_PROCESSOR"));
  // With AVX-512 at hand, a compiler uses it in any code, and few machines could load the result.
  if (const llvm::StringRef level = highestLevelHere(); chosen.empty())
    return level == "x86-64-v4" ? "x86-64-v3" : level.str();
  if (!llvm::is_contained(kProcessors, chosen))
    return makeError("TESSERA_PROCESSOR is '{0}', but must be one of {1}", chosen,
                     llvm::join(llvm::ArrayRef(kProcessors), ", "));
  return chosen.str();
}

std::vector<std::string> featuresOf(llvm::StringRef processor) {
  std::vector<std::string> all, features;
  if (processor == kNativeProcessor) {
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      if (feature.second)
        all.push_back(feature.first().str());
  } else {
    llvm::SmallVector<llvm::StringRef> names;
    llvm::X86::getFeaturesForCPU(processor, names);
    for (const llvm::StringRef name : names)
      all.push_back(name.str());
  }
  addFeatures(features, all);
  return features;
}

void addFeatures(std::vector<std::string> &features, llvm::ArrayRef<std::string> more) {
  llvm::copy_if(more, std::back_inserter(features), isUsedUnasked);
  llvm::sort(features);
  features.erase(llvm::unique(features), features.end());
}

llvm::Error checkProcessorHas(llvm::ArrayRef<std::string> features) {
  const std::vector<std::string> lacked = lackedHere(features);
  if (lacked.empty())
    return llvm::Error::success();
  return makeError("was built on a processor with {0}, which this one lacks; build it and its "
                   "kernels again here, or there with TESSERA_PROCESSOR={1}",
                   llvm::join(lacked, ", "), highestLevelHere());
}

} // namespace tessera::host
