// Which files earlier builds wrote, so that a build can remove those that it outdates, and never a
// file of anyone else's.
#pragma once

#include "tessera/Support/InputFiles.h"

#include <map>

namespace tessera {

class OutputRecord {
public:
  /// Empty if the file is missing, damaged or of another version.
  explicit OutputRecord(llvm::StringRef path);

  bool wasFound() const { return found; }

  /// Notes a file that this build writes. Builds of one `series` replace each other's files.
  void add(llvm::StringRef file, llvm::StringRef content, llvm::StringRef series);

  /// Removes the earlier files of a series, or of all, that still hold what was written. Returns
  /// the earlier files that remain, but for the inputs.
  std::vector<std::string> removeOutdated(std::optional<llvm::StringRef> series,
                                          const InputFiles &inputs);

  llvm::Error save() const;

private:
  struct Entry {
    std::string digest;
    std::string series;
    bool isNew = false;
  };

  std::string path;
  bool found = false;
  std::map<std::string, Entry> entries; ///< By the path from the record's folder.
};

} // namespace tessera
