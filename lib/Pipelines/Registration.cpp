#include "tessera/Pipelines/Registration.h"

#include "tessera/Dialect/Parse.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Core/Passes.h"
#include "tessera/Transforms/Fifo/Passes.h"
#include "tessera/Transforms/Layout/Passes.h"
#include "tessera/Transforms/Legacy/Passes.h"
#include "tessera/Transforms/Route/Passes.h"
#include "tessera/Transforms/Sequence/Passes.h"
#include "tessera/Transforms/Trace/Passes.h"

using namespace mlir;

namespace tessera {

void registerDialects(DialectRegistry &registry) { registerDesignDialects(registry); }

void registerPasses() {
  // One line for each group.
  registerFifoPasses();
  registerCorePasses();
  registerLayoutPasses();
  registerLegacyPasses();
  registerTracePasses();
  registerUpstreamPasses();
  registerRoutePasses();
  registerControlPasses();
  registerSequencePasses();
}

} // namespace tessera
