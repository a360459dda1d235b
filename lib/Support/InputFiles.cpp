#include "tessera/Support/InputFiles.h"

#include "Destination.h"
#include "tessera/Support/Error.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace tessera {

void InputFiles::add(ArrayRef<std::string> paths) {
  for (const std::string &path : paths) {
    sys::fs::file_status status;
    const std::error_code problem = path == "-" ? sys::fs::status(sys::fs::getStdinHandle(), status)
                                                : sys::fs::status(path, status);
    if (!problem && sys::fs::is_regular_file(status))
      names.try_emplace(status.getUniqueID(), path == "-" ? "<stdin>" : path);
  }
}

bool InputFiles::contains(StringRef path) const {
  sys::fs::UniqueID id;
  return !sys::fs::getUniqueID(path, id) && names.contains(id);
}

Error InputFiles::checkOutputs(ArrayRef<std::string> outputs) const {
  std::map<std::string, StringRef> taken;
  for (const std::string &output : outputs) {
    const std::optional<std::string> file = fileBehind(output);
    if (!file)
      continue;
    if (sys::fs::UniqueID id; !sys::fs::getUniqueID(output, id) && names.contains(id))
      return makeError("the output '{0}' would overwrite the input '{1}'; give it another name or "
                       "folder",
                       output, names.at(id));
    if (const auto [other, isNew] = taken.try_emplace(*file, output); !isNew)
      return makeError("the outputs '{0}' and '{1}' are one file; give each its own name",
                       other->second, output);
  }
  return Error::success();
}

} // namespace tessera
