// Where the parts of Tessera lie, counted from the executable, in a build tree or an installed one.
#pragma once

#include <string>

namespace tessera {

/// The folder that holds bin, lib and share.
std::string installationPrefix();
std::string kernelHeadersFolder();
/// Holds the packages `aie` and `tessera`.
std::string pythonFolder();
/// A folder `peano` in the prefix or beside it, where MLIR-AIE looks. Empty if there is none.
std::string peanoBesideTessera();

} // namespace tessera
