// Puts the files of a compilation on disk.
#pragma once

#include "tessera/Compiler/Outputs.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tessera {

/// Writes the files together or not at all, and creates their folders. Refuses to change an input.
llvm::Error saveOutputs(llvm::ArrayRef<OutputFile> files, llvm::ArrayRef<std::string> inputs = {});

/// Where earlier builds noted what they wrote.
struct BuildHistory {
  std::string record; ///< The file that lists their outputs. If empty, nothing is ever removed.
  /// A build outdates the outputs of earlier ones with the same series.
  std::string series;
  bool ownsFolder = false; ///< The record's folder is meant for one design's outputs.
  bool isWhole = true;     ///< The build is of every device and sequence.

  /// For a folder that is meant for one design's outputs.
  static BuildHistory ofFolder(llvm::StringRef folder);
};

/// Records the saved files, and removes those that they outdate. Returns the files that look
/// outdated too, but may be the user's.
std::vector<std::string> removeOutdated(llvm::ArrayRef<OutputFile> saved,
                                        llvm::ArrayRef<std::string> inputs,
                                        const BuildHistory &history);
/// A note on what that has returned.
std::string describeKept(llvm::ArrayRef<std::string> files);

} // namespace tessera
