// AMD's LLVM back end for the cores, driven as subprocesses and cached by content.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Support/Cache.h"
#include "tessera/Support/Tools.h"

#include <optional>

namespace tessera {

struct PeanoOptions {
  std::string folder; ///< If empty, PEANO_INSTALL_DIR; without that, `usualFolder`.
  std::string usualFolder;
  int optLevel = 2;
  std::string cacheFolder; ///< As for Cache::open.
  ToolMode mode;
};

/// May be used from several threads at once.
class Peano {
public:
  /// An error says where Peano was looked for. A dry run does without it.
  static llvm::Expected<std::string> locate(const PeanoOptions &options);
  static llvm::Expected<Peano> open(const PeanoOptions &options);

  /// Makes one object file from LLVM IR. `stem` names the files in messages.
  llvm::Expected<std::string> compile(const ArchSpec &arch, llvm::StringRef stem,
                                      llvm::StringRef module) const;

  struct LinkInputs {
    std::string object;
    std::string script;
    /// The files that the script names, as found in the current folder or `searchFolders`.
    std::vector<std::string> kernelPaths;
    std::vector<std::string> searchFolders;
  };
  llvm::Expected<std::string> link(const ArchSpec &arch, llvm::StringRef stem,
                                   const LinkInputs &inputs) const;

private:
  Peano(PeanoOptions options, std::optional<host::Cache> cache);
  std::string tool(llvm::StringRef name) const;
  llvm::Expected<std::string> cached(const host::CacheKey &key,
                                     llvm::function_ref<llvm::Expected<std::string>()> make) const;

  PeanoOptions options;
  std::optional<host::Cache> cache; ///< None in a dry run.
  host::CacheKey toolKey;
};

} // namespace tessera
