#include "tessera/Pipelines/Registration.h"

#include "NamedPipelines.h"
#include "tessera/Dialect/Parse.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Core/Passes.h"
#include "tessera/Transforms/Fifo/Passes.h"
#include "tessera/Transforms/Layout/Passes.h"
#include "tessera/Transforms/Legacy/Passes.h"
#include "tessera/Transforms/Route/Passes.h"
#include "tessera/Transforms/Sequence/Passes.h"
#include "tessera/Transforms/Trace/Passes.h"

#include <mutex>

using namespace mlir;

namespace tessera {

void registerDialects(DialectRegistry &registry) { registerDesignDialects(registry); }

static void registerOnce() {
  // One line for each group.
  registerFifoPasses();
  registerCorePasses();
  registerLayoutPasses();
  registerLegacyPasses();
  registerTracePasses();
  registerRoutePasses();
  registerControlPasses();
  registerSequencePasses();
  registerNamedPipelines();
}

void registerPasses() {
  static std::once_flag once;
  std::call_once(once, registerOnce);
}

} // namespace tessera
