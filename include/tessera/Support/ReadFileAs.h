#pragma once

#include "tessera/Support/Files.h"

namespace tessera {

/// Sets `content` to what `reader` makes of the file's bytes. An error names the path.
template <typename Reader, typename Content>
llvm::Error readFileAs(llvm::StringRef path, Reader reader, Content &content) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  if (llvm::Error error = reader((*file)->getBuffer()).moveInto(content))
    return llvm::createFileError(path, std::move(error));
  return llvm::Error::success();
}

} // namespace tessera
