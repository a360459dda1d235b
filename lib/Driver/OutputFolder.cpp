#include "tessera/Driver/OutputFolder.h"

#include "tessera/Support/Error.h"

#include "llvm/Support/FileSystem.h"

using namespace mlir;

namespace tessera {

LogicalResult OutputFolder::add(Operation *origin, const Twine &name, std::string content) {
  std::string file = name.str();
  if (file.find_first_of(std::string_view("/\0", 2)) != std::string::npos)
    return origin->emitOpError() << "would be written to '" << file
                                 << "', which is no file name; rename its symbol";
  if (!names.insert(file).second)
    return origin->emitOpError() << "would be written to '" << file
                                 << "', as another op is; rename one of their symbols";
  files.add(path + "/" + file, std::move(content));
  return success();
}

LogicalResult OutputFolder::add(Operation *origin, const Twine &name, ArrayRef<uint32_t> words) {
  return add(origin, name, bytesOf(words).str());
}

llvm::Error OutputFolder::commit() const {
  if (std::error_code problem = llvm::sys::fs::create_directories(path))
    return makeError("cannot create the folder '{0}': {1}", path, problem.message());
  return files.commit();
}

} // namespace tessera
