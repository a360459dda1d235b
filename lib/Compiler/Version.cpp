#include "tessera/Compiler/Version.h"

namespace tessera {

llvm::StringRef tesseraVersion() { return TESSERA_VERSION; }

} // namespace tessera
