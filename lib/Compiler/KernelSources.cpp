#include "KernelSources.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace mlir;

namespace tessera {
namespace {
namespace path = llvm::sys::path;

/// The object files that the design names for a core.
llvm::SetVector<StringRef> linkedFilesOf(SimulatedCore &core) {
  llvm::SetVector<StringRef> files;
  for (func::FuncOp function : core.externals)
    if (auto file = function->getAttrOfType<StringAttr>("link_with"))
      files.insert(file);
  if (core.op.getLinkWith())
    files.insert(*core.op.getLinkWith());
  for (ArrayAttr list : {core.op.getLinkFilesAttr(), core.op.getLinkMergeFilesAttr()})
    if (list)
      files.insert_range(list.getAsValueRange<StringAttr>());
  return files;
}

/// The names that the source of `x.o`, or of `x.cc.o`, may have. The first is the usual one.
SmallVector<std::string> sourceNamesFor(StringRef object) {
  const StringRef stem = object.drop_back(path::extension(object).size());
  SmallVector<std::string> names;
  for (const StringRef extension : {".cc", ".cpp", ".c"}) {
    if (stem.ends_with(extension))
      return {stem.str()};
    names.push_back((stem + extension).str());
  }
  return names;
}

std::string besideDesign(StringRef name, const KernelOptions &options) {
  llvm::SmallString<128> beside(path::is_absolute(name) ? "" : options.folder);
  path::append(beside, name);
  return beside.str().str();
}

/// How many parts the paths have in common at their ends.
size_t likenessOf(llvm::SmallString<128> one, llvm::SmallString<128> other) {
  for (llvm::SmallString<128> *each : {&one, &other}) {
    (void)llvm::sys::fs::make_absolute(*each);
    path::remove_dots(*each, /*remove_dot_dot=*/true);
  }
  size_t parts = 0;
  for (auto left = path::rbegin(one), right = path::rbegin(other);
       left != path::rend(one) && right != path::rend(other) && *left == *right; ++left, ++right)
    ++parts;
  return parts;
}

/// Of the files that the user gave, those that are named most like the object or its source.
std::vector<std::string> closestSourcesFor(StringRef object, const KernelOptions &options) {
  SmallVector<std::string> names = sourceNamesFor(object);
  names.push_back(object.str());
  std::vector<std::string> closest;
  size_t best = 1;
  for (const std::string &given : options.sources) {
    size_t likeness = 0;
    for (const std::string &name : names)
      likeness =
          std::max(likeness, likenessOf(StringRef(given), StringRef(besideDesign(name, options))));
    if (likeness > best)
      closest.clear();
    best = std::max(best, likeness);
    if (likeness == best && llvm::none_of(closest, [&](const std::string &other) {
          return llvm::sys::fs::equivalent(given, other);
        }))
      closest.push_back(given);
  }
  return closest;
}

} // namespace

KernelSources kernelSourcesOf(SimulatedCore &core, const KernelOptions &options) {
  if (options.stubs || core.externals.empty())
    return {};
  KernelSources result;
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> files;
  for (const StringRef object : linkedFilesOf(core)) {
    if (const auto compiled = options.objects.find(object); compiled != options.objects.end()) {
      files.insert(compiled->second);
    } else if (!options.sources.empty()) {
      // Two kernels may define one name, each for its own cores.
      files.insert_range(result.rivals.emplace_back(closestSourcesFor(object, options)));
    } else {
      for (const std::string &name : sourceNamesFor(object))
        if (const std::string beside = besideDesign(name, options); llvm::sys::fs::exists(beside)) {
          files.insert(beside);
          break;
        }
    }
  }
  files.insert_range(options.sources);
  result.files = files.takeVector();
  return result;
}

std::string usualSourceOf(SimulatedCore &core) {
  const llvm::SetVector<StringRef> files = linkedFilesOf(core);
  return files.empty() ? "" : sourceNamesFor(files.front()).front();
}

} // namespace tessera
