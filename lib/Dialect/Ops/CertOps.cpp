#include "tessera/Dialect/CertOps.h"

namespace tessera::aiex {

void AiexDialect::addCertOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/CertOps.cpp.inc"
      >();
}

} // namespace tessera::aiex

#define GET_OP_CLASSES
#include "tessera/Dialect/CertOps.cpp.inc"
