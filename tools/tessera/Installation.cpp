#include "Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tessera {

std::string installationPrefix() {
  const std::string program = sys::fs::getMainExecutable(nullptr, nullptr);
  return sys::path::parent_path(sys::path::parent_path(program)).str();
}

std::string kernelHeadersFolder() {
  SmallString<128> folder(installationPrefix());
  sys::path::append(folder, "share/tessera/include");
  return folder.str().str();
}

std::string pythonFolder() { return installationPrefix() + "/lib/tessera/python"; }

std::string peanoBesideTessera() {
  const std::string prefix = installationPrefix();
  for (const StringRef parent : {StringRef(prefix), sys::path::parent_path(prefix)})
    if (std::string candidate = (parent + "/peano").str(); sys::fs::is_directory(candidate))
      return candidate;
  return "";
}

} // namespace tessera
