#include "tessera/Dialect/RetiredOps.h"

namespace tessera::aie {

void AieDialect::addLegacyOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/RetiredOps.cpp.inc"
      >();
}

} // namespace tessera::aie

#define GET_OP_CLASSES
#include "tessera/Dialect/RetiredOps.cpp.inc"
