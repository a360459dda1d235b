#include "tessera/Dialect/LegacyOps.h"

namespace tessera::aiex {

void AiexDialect::addLegacyOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/LegacyOps.cpp.inc"
      >();
}

} // namespace tessera::aiex

#define GET_OP_CLASSES
#include "tessera/Dialect/LegacyOps.cpp.inc"
