#include "tessera/Compiler/SaveOutputs.h"

#include "OutputRecord.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::ArrayRef;
using llvm::StringRef;
namespace path = llvm::sys::path;

namespace tessera {

static bool holdsAlready(StringRef file, StringRef content) {
  const auto present = llvm::expectedToOptional(readFile(file));
  return present && (*present)->getBuffer() == content;
}

static bool looksLikeBinary(StringRef file) {
  const StringRef name = path::filename(file);
  return llvm::is_contained({".xclbin", ".pdi", ".elf"}, path::extension(name)) ||
         name.starts_with("insts_") || name.contains("_aie_cdo_");
}

llvm::Error saveOutputs(ArrayRef<OutputFile> files, ArrayRef<std::string> inputs) {
  const InputFiles guarded(inputs);
  llvm::SmallVector<const OutputFile *> changed;
  std::vector<std::string> paths;
  for (const OutputFile &file : files)
    if (!guarded.contains(file.path) || !holdsAlready(file.path, file.content)) {
      changed.push_back(&file);
      paths.push_back(file.path);
    }
  if (llvm::Error clash = guarded.checkOutputs(paths))
    return clash;
  OutputFiles together;
  for (const OutputFile &file : llvm::make_pointee_range(changed)) {
    if (StringRef folder = path::parent_path(file.path); !folder.empty())
      if (std::error_code problem = llvm::sys::fs::create_directories(folder))
        return makeError("cannot create the folder '{0}': {1}", folder, problem.message());
    together.add(file.path, file.content);
  }
  return together.commit();
}

BuildHistory BuildHistory::ofFolder(StringRef folder) {
  return {.record = (folder.empty() ? "." : folder.rtrim('/').str()) + "/.tessera-outputs",
          .ownsFolder = true};
}

std::string describeKept(ArrayRef<std::string> files) {
  return "this build did not write '" + llvm::join(files, "', '") + "'; delete what is outdated";
}

std::vector<std::string> removeOutdated(ArrayRef<OutputFile> saved, ArrayRef<std::string> inputs,
                                        const BuildHistory &history) {
  if (history.record.empty())
    return {};
  OutputRecord record(history.record);
  for (const OutputFile &file : saved)
    record.add(file.path, file.content, history.series);
  InputFiles current(inputs);
  std::vector<std::string> remaining = record.removeOutdated(
      history.ownsFolder && history.isWhole ? std::nullopt
                                            : std::optional<StringRef>(history.series),
      current);
  // Without its record, the next build only removes less.
  llvm::consumeError(record.save());
  if (!history.ownsFolder)
    return {};
  if (!record.wasFound()) {
    for (const OutputFile &file : saved)
      current.add(file.path);
    std::error_code problem;
    for (llvm::sys::fs::directory_iterator entry(path::parent_path(history.record), problem), end;
         entry != end && !problem; entry.increment(problem))
      if (looksLikeBinary(entry->path()) && !current.contains(entry->path()))
        remaining.push_back(entry->path());
  }
  llvm::sort(remaining);
  return remaining;
}

} // namespace tessera
