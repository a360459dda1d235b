#include "tessera/Driver/Registration.h"

#include "tessera/Dialect/Parse.h"

using namespace mlir;

namespace tessera {

void registerDialects(DialectRegistry &registry) { registerDesignDialects(registry); }

void registerPasses() {
  // One line for each group.
  registerUpstreamPasses();
}

} // namespace tessera
